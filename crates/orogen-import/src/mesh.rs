//! Base meshes.

mod gltf;
mod limit;
mod obj;

use glam::Vec3;
use orogen_core::FARTHEST;
use orogen_core::mesh::Corner;
use serde::{Deserialize, Serialize};

use crate::{Fault, check_present, extension};
pub use gltf::Companion;

/// A mesh file and how to read it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MeshFile {
    /// The file, relative to the recipe.
    pub path: String,
    /// The axis that points up in the file.
    #[serde(default)]
    pub up: Up,
}

/// An upward axis.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Up {
    /// As in glTF and in Orogen.
    #[default]
    Y,
    /// As in Blender and most CAD, with +Y to the north.
    Z,
}

/// The other files that a mesh file needs, by paths that start as its own does.
pub fn companions(path: &str, bytes: impl FnOnce() -> Option<Vec<u8>>) -> Vec<String> {
    if !matches!(&*extension(path), "glb" | "gltf") {
        return Vec::new();
    }
    match bytes() {
        Some(bytes) => gltf::companions(path, &bytes),
        None => Vec::new(),
    }
}

/// The triangles in a file.
pub fn read(
    file: &MeshFile,
    bytes: &[u8],
    companion: Companion,
) -> Result<Vec<[Corner; 3]>, Fault> {
    check_present(bytes)?;
    let mut faces = match &*extension(&file.path) {
        "obj" => obj::decode(bytes)?,
        "glb" | "gltf" => gltf::decode(&file.path, bytes, companion)?,
        other => {
            return Err(Fault::new(
                format!("`.{other}` is not a mesh format"),
                "use an .obj, .gltf or .glb file",
            ));
        }
    };
    if file.up == Up::Z {
        for Corner { position: at, .. } in faces.as_flattened_mut() {
            *at = Vec3::new(at.x, at.z, -at.y);
        }
    }
    for corner in faces.as_flattened() {
        check_range(corner)?;
    }
    Ok(faces)
}

fn check_range(corner: &Corner) -> Result<(), Fault> {
    let [x, y, z] = corner.position.to_array();
    let [u, v] = corner.uv.unwrap_or_default().to_array();
    if [x, y, z, u, v]
        .iter()
        .all(|number| number.abs() <= FARTHEST)
    {
        return Ok(());
    }
    let position = corner.position;
    Err(Fault::new(
        format!("its vertex at {position} has a coordinate that is out of range"),
        "keep the mesh within 10,000 km of the origin",
    ))
}
