//! Wavefront OBJ. Materials and normals are not read.

use glam::{Vec2, Vec3};
use orogen_core::mesh::Corner;

use crate::{Fault, text};

pub(super) fn decode(bytes: &[u8]) -> Result<Vec<[Corner; 3]>, Fault> {
    let options = tobj::LoadOptions {
        triangulate: true,
        ignore_points: true,
        ignore_lines: true,
        ..Default::default()
    };
    let (models, _) =
        tobj::load_obj_buf(&mut text(bytes).as_bytes(), &options, |_| Ok(Default::default()))
            .map_err(|error| Fault::damaged("OBJ", error))?;
    let mut faces = Vec::new();
    for tobj::Model { mesh, .. } in &models {
        let corner = |index: usize| Corner {
            position: Vec3::from_slice(&mesh.positions[3 * mesh.indices[index] as usize..]),
            // OBJ's v runs up the texture, and glTF's runs down.
            uv: mesh.texcoord_indices.get(index).map(|&uv| {
                Vec2::new(
                    mesh.texcoords[2 * uv as usize],
                    1.0 - mesh.texcoords[2 * uv as usize + 1],
                )
            }),
        };
        faces.extend(
            (0..mesh.indices.len() / 3).map(|face| [0, 1, 2].map(|i| corner(3 * face + i))),
        );
    }
    Ok(faces)
}
