//! Base meshes.

mod gltf;
mod obj;

use glam::Vec3;
use orogen_core::mesh::Corner;
use serde::{Deserialize, Serialize};

use crate::{Fault, check_present, extension};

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

/// The most triangles of a base mesh.
const MOST_TRIANGLES: usize = 1 << 23;

/// Gives the contents of one of a file's [`companions`].
pub type Companion<'a> = &'a dyn Fn(&str) -> &'a [u8];

/// The other files that a mesh file needs, by paths that start as its own does.
pub fn companions(path: &str, bytes: impl FnOnce() -> Option<Vec<u8>>) -> Vec<String> {
    let bytes = matches!(&*extension(path), "glb" | "gltf")
        .then(bytes)
        .flatten();
    bytes
        .map(|bytes| gltf::companions(path, &bytes))
        .unwrap_or_default()
}

fn check_count(triangles: usize) -> Result<(), Fault> {
    if triangles > MOST_TRIANGLES {
        return Err(Fault::new(
            format!("it has more than {MOST_TRIANGLES} triangles"),
            "export a coarser mesh",
        ));
    }
    Ok(())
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
    let usable = |corner: &Corner| {
        let numbers = corner
            .position
            .to_array()
            .into_iter()
            .chain(corner.uv.unwrap_or_default().to_array());
        numbers
            .map(f32::abs)
            .all(|number| number <= orogen_core::FARTHEST)
    };
    if let Some(corner) = faces.iter().flatten().find(|corner| !usable(corner)) {
        let message = format!(
            "its vertex at {} has a coordinate that is out of range",
            corner.position
        );
        return Err(Fault::new(
            message,
            "keep the mesh within 10,000 km of the origin",
        ));
    }
    Ok(faces)
}
