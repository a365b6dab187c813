//! From loose faces to a connected mesh.

use std::collections::HashMap;
use std::hash::Hash;

use super::{Corner, Mesh, Texture, Topology};

impl Mesh {
    /// Joins faces wherever their corners have the same position, since modelling tools split
    /// vertices at seams and hard edges. Faces with two corners at one position are left out.
    ///
    /// If any corner has texture coordinates the mesh does, and the other corners take (0, 0).
    pub fn weld(faces: &[[Corner; 3]]) -> Self {
        let has_area =
            |face: &&[Corner; 3]| (0..3).all(|i| face[i].position != face[(i + 1) % 3].position);
        let faces: Vec<[Corner; 3]> = faces.iter().filter(has_area).copied().collect();
        // Adding zero turns -0 into 0.
        let place = |corner: &Corner| (corner.position + 0.0).to_array().map(f32::to_bits);
        let uv = |corner: &Corner| corner.uv.unwrap_or_default();

        let (vertices, triangles) = number(&faces, place);
        let texture = faces
            .iter()
            .flatten()
            .any(|corner| corner.uv.is_some())
            .then(|| {
                let key =
                    |corner: &Corner| (place(corner), uv(corner).to_array().map(f32::to_bits));
                let (vertices, triangles) = number(&faces, key);
                Texture {
                    uvs: vertices.iter().map(uv).collect(),
                    topology: Topology::new(triangles),
                }
            });
        let positions = vertices.iter().map(|corner| corner.position).collect();
        Self {
            positions,
            topology: Topology::new(triangles),
            texture,
        }
    }
}

/// The first corner with each key, and the faces as numbers of those.
fn number<K: Hash + Eq>(
    faces: &[[Corner; 3]],
    key: impl Fn(&Corner) -> K,
) -> (Vec<Corner>, Vec<[u32; 3]>) {
    let (mut vertices, mut numbers) = (Vec::new(), HashMap::new());
    let mut number = |corner: Corner| {
        *numbers.entry(key(&corner)).or_insert_with(|| {
            vertices.push(corner);
            vertices.len() as u32 - 1
        })
    };
    let triangles = faces.iter().map(|face| face.map(&mut number)).collect();
    (vertices, triangles)
}
