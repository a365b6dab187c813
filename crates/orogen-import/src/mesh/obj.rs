//! Wavefront OBJ. Only positions, texture coordinates and faces are read.

use glam::{Vec2, Vec3};
use orogen_core::mesh::Corner;

use super::check_count;
use crate::{Fault, lines, text};

pub(super) fn decode(bytes: &[u8]) -> Result<Vec<[Corner; 3]>, Fault> {
    let options = tobj::LoadOptions {
        ignore_points: true,
        ignore_lines: true,
        ..Default::default()
    };
    let loaded = tobj::load_obj_buf(&mut geometry(&text(bytes)).as_bytes(), &options, |_| {
        Ok(Default::default())
    });
    let mut faces = Vec::new();
    for tobj::Model { mesh, .. } in loaded.map_err(|error| Fault::damaged("OBJ", error))?.0 {
        let corner = |index: usize| Corner {
            position: Vec3::from_slice(&mesh.positions[3 * mesh.indices[index] as usize..]),
            // OBJ's v runs up the texture, and glTF's runs down.
            uv: mesh
                .texcoord_indices
                .get(index)
                .and_then(|&uv| mesh.texcoords.as_chunks().0.get(uv as usize))
                .map(|&[u, v]| Vec2::new(u, 1.0 - v)),
        };
        // A mesh of nothing but triangles lists no sizes.
        let mut sizes = mesh.face_arities.iter().map(|&size| size as usize);
        let mut corners = (0..mesh.indices.len()).map(corner).peekable();
        while corners.peek().is_some() {
            let polygon: Vec<Corner> = corners.by_ref().take(sizes.next().unwrap_or(3)).collect();
            faces.extend(
                triangulate(&polygon)
                    .into_iter()
                    .map(|face| face.map(|index| polygon[index])),
            );
            check_count(faces.len())?;
        }
    }
    Ok(faces)
}

/// The statements that shape the mesh, in lower case and with decimal points.
fn geometry(text: &str) -> String {
    let joined = lines(text)
        .collect::<Vec<_>>()
        .join("\n")
        .replace("\\\n", " ")
        .to_lowercase()
        .replace(',', ".");
    let statements = joined.lines().filter_map(|line| line.split('#').next());
    let wanted = statements.filter(|line| {
        matches!(
            line.split_whitespace().next(),
            Some("v" | "vt" | "vn" | "f")
        )
    });
    wanted.flat_map(|line| [line, "\n"]).collect()
}

/// A fan where the polygon is convex, and ear clipping where a fan would spill outside it.
fn triangulate(polygon: &[Corner]) -> Vec<[usize; 3]> {
    let area = |[a, b, c]: [usize; 3]| {
        (polygon[b].position - polygon[a].position).cross(polygon[c].position - polygon[a].position)
    };
    let fan: Vec<[usize; 3]> = (2..polygon.len()).map(|last| [0, last - 1, last]).collect();
    let Some(normal) = fan.iter().copied().map(area).sum::<Vec3>().try_normalize() else {
        return fan;
    };
    if fan.iter().all(|&face| area(face).dot(normal) > 0.0) {
        return fan;
    }
    let (u, v) = normal.any_orthonormal_pair();
    let flat = polygon.iter().map(|corner| {
        [u, v].map(|axis| f64::from(axis.dot(corner.position - polygon[0].position)))
    });
    let mut ears: Vec<usize> = Vec::new();
    earcut::Earcut::new().earcut(flat, &[], &mut ears);
    ears.as_chunks()
        .0
        .iter()
        .map(|&[a, b, c]| {
            if area([a, b, c]).dot(normal) < 0.0 {
                [a, c, b]
            } else {
                [a, b, c]
            }
        })
        .collect()
}
