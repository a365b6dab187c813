//! Base meshes.

mod obj;

use orogen_core::mesh::Corner;
use serde::{Deserialize, Serialize};

use crate::{Fault, extension};

/// A mesh file and how to read it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MeshFile {
    /// The file, relative to the recipe.
    pub path: String,
}

/// The triangles in a file.
pub fn read(file: &MeshFile, bytes: &[u8]) -> Result<Vec<[Corner; 3]>, Fault> {
    let faces = match &*extension(&file.path) {
        "obj" => obj::decode(bytes)?,
        other => {
            return Err(Fault::new(
                format!("`.{other}` is not a mesh format"),
                "use an `.obj` file",
            ));
        }
    };
    let usable = |corner: &Corner| {
        let numbers =
            corner.position.to_array().into_iter().chain(corner.uv.unwrap_or_default().to_array());
        numbers.map(f32::abs).all(|number| number <= orogen_core::FARTHEST)
    };
    if let Some(corner) = faces.iter().flatten().find(|corner| !usable(corner)) {
        let message =
            format!("its vertex at {} has a coordinate that is out of range", corner.position);
        return Err(Fault::new(message, "keep the mesh within 10,000 km of the origin"));
    }
    Ok(faces)
}
