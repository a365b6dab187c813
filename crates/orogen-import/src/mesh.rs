//! Mesh files.

mod gltf;
mod limit;
mod obj;
mod origin;
mod transform;

use glam::{DVec3, Vec3};
use orogen_core::FARTHEST;
use orogen_core::mesh::Corner;
use orogen_schema::Describe;
use serde::{Deserialize, Serialize};

pub use crate::gltf::Companion;
use crate::{Fault, check_present, extension};

/// The extensions of mesh files.
pub const FORMATS: &[&str] = &["obj", "gltf", "glb"];

/// A mesh file and how to read it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields)]
pub struct MeshFile {
    /// The file, relative to the recipe.
    #[schema(path())]
    pub path: String,
    /// The axis that points up in the file.
    #[serde(default)]
    pub up: Up,
}

/// An upward axis.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, Describe)]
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

/// Whether a path names a mesh, by its extension.
pub fn is_mesh(path: &str) -> bool {
    FORMATS.contains(&&*extension(path))
}

/// What a mesh file holds, with Y up.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ImportedMesh {
    /// Its triangles.
    pub faces: Vec<[Corner; 3]>,
    /// The point, in the file's own axes, that was moved to the origin because it lay far away.
    pub origin: Option<DVec3>,
}

impl ImportedMesh {
    /// The lowest and the highest corner of the box around it.
    pub fn bounds(&self) -> (Vec3, Vec3) {
        origin::bounds(&self.faces)
    }

    /// How far it was moved, as a clause.
    pub fn conversion(&self) -> Option<String> {
        let DVec3 { x, y, z } = self.origin?;
        Some(format!(
            "it lies far from the origin, so ({x}, {y}, {z}) was subtracted from its coordinates"
        ))
    }
}

/// The triangles in a file.
pub fn read(file: &MeshFile, bytes: &[u8], companion: Companion) -> Result<ImportedMesh, Fault> {
    check_present(bytes)?;
    let decode = |origin: Option<DVec3>| match &*extension(&file.path) {
        "obj" => obj::decode(bytes, origin),
        "glb" | "gltf" => gltf::decode(&file.path, bytes, companion, origin),
        other => Err(Fault::new(
            format!("`.{other}` is not a mesh format"),
            "use an .obj, .gltf or .glb file",
        )),
    };
    let mut faces = decode(None)?;
    let vertical_axis = match file.up {
        Up::Y => 1,
        Up::Z => 2,
    };
    let origin = origin::choose(&faces, vertical_axis);
    if origin.is_some() {
        faces = decode(origin)?;
    }
    if file.up == Up::Z {
        for Corner { position: at, .. } in faces.as_flattened_mut() {
            *at = Vec3::new(at.x, at.z, -at.y);
        }
    }
    for corner in faces.as_flattened() {
        check_range(corner)?;
    }
    Ok(ImportedMesh { faces, origin })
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
