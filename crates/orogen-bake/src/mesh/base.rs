//! The base mesh of each source.

use orogen_core::mesh::{Corner, Mesh};
use orogen_import::mesh::{self, ImportedMesh, MeshFile, Up};
use orogen_recipe::{Base, Place, Problem};

use crate::inputs::Inputs;

/// The base mesh, and warnings about its faces.
pub(super) fn load(base: &Base, inputs: &Inputs) -> Result<(Mesh, Vec<Problem>), Problem> {
    let at = Place::root().field("base");
    let mut moved = None;
    let faces = match base {
        Base::Inline {
            vertices,
            triangles,
            uvs,
        } => {
            let corner = |vertex: u32| Corner {
                position: vertices[vertex as usize].into(),
                uv: uvs.get(vertex as usize).map(|&uv| uv.into()),
            };
            triangles
                .iter()
                .map(|&(a, b, c)| [a, b, c].map(corner))
                .collect()
        }
        Base::File(file) => {
            let at = at.field("path");
            let read = |bytes: &[u8]| mesh::read(file, bytes, &|path| inputs.bytes(path));
            let model = inputs.decode(&file.path, &at, read)?;
            moved = recentred(file, &model, &at);
            model.faces
        }
    };
    let mesh = Mesh::weld(&faces);
    if mesh.triangles().is_empty() {
        let help = "give it at least one triangle with three different corners";
        return Err(at.error("the base mesh has no faces", help));
    }
    let dropped = faces.len() - mesh.triangles().len();
    let warnings = [
        moved,
        collapsed_faces(dropped, &at),
        tangled_edges(&mesh, &at),
    ];
    Ok((mesh, warnings.into_iter().flatten().collect()))
}

fn recentred(file: &MeshFile, model: &ImportedMesh, at: &Place) -> Option<Problem> {
    let message = format!("`{}`: {}", file.path, model.conversion()?);
    let has_far_heights = file.up == Up::Y && model.origin?.y != 0.0;
    let help = if has_far_heights {
        "if its Y is a northing and its Z the height, add `up: Z`"
    } else {
        "add that back wherever you need its place on the map"
    };
    Some(at.warning(message, help))
}

fn collapsed_faces(count: usize, at: &Place) -> Option<Problem> {
    let message =
        format!("left out {count} of the base mesh's faces, which have two corners in one place");
    (count > 0).then(|| at.warning(message, "merge its vertices by distance before exporting"))
}

fn tangled_edges(mesh: &Mesh, at: &Place) -> Option<Problem> {
    let tangles = mesh.tangles();
    let first = tangles.first()?;
    let count = tangles.len();
    Some(at.warning(
        format!(
            "{count} of the base mesh's edges, one at {first}, are non-manifold and are treated \
             as borders"
        ),
        "give each edge at most two faces, which face the same way",
    ))
}
