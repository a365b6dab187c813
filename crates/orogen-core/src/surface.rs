//! A mesh with its vertex attributes.

use glam::{Vec2, Vec3};

/// An indexed triangle list, ready to export. Each attribute is empty or has one value a vertex.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Surface {
    /// Metres.
    pub positions: Vec<Vec3>,
    /// Unit vectors.
    pub normals: Vec<Vec3>,
    /// Unit vectors along +u, with glTF's handedness in the fourth component.
    pub tangents: Vec<[f32; 4]>,
    /// The sets of texture coordinates.
    pub uvs: Vec<Vec<Vec2>>,
    /// Vertex numbers, counter-clockwise when seen from outside.
    pub triangles: Vec<[u32; 3]>,
}

impl Surface {
    /// Appends a copy of a vertex and returns its number.
    pub fn duplicate(&mut self, vertex: u32) -> u32 {
        fn copy<T: Copy>(attribute: &mut Vec<T>, vertex: u32) {
            attribute.extend(attribute.get(vertex as usize).copied());
        }
        copy(&mut self.positions, vertex);
        copy(&mut self.normals, vertex);
        copy(&mut self.tangents, vertex);
        self.uvs.iter_mut().for_each(|set| copy(set, vertex));
        self.positions.len() as u32 - 1
    }

    /// A surface whose vertices are the listed ones of this surface, joined by `triangles`.
    pub fn select(&self, vertices: &[u32], triangles: Vec<[u32; 3]>) -> Self {
        fn gather<T: Copy>(attribute: &[T], vertices: &[u32]) -> Vec<T> {
            let listed = if attribute.is_empty() { &[] } else { vertices };
            listed.iter().map(|&vertex| attribute[vertex as usize]).collect()
        }
        Self {
            positions: gather(&self.positions, vertices),
            normals: gather(&self.normals, vertices),
            tangents: gather(&self.tangents, vertices),
            uvs: self.uvs.iter().map(|set| gather(set, vertices)).collect(),
            triangles,
        }
    }

    /// The corners of the box around all positions.
    pub fn bounds(&self) -> (Vec3, Vec3) {
        let empty = (Vec3::INFINITY, Vec3::NEG_INFINITY);
        self.positions.iter().fold(empty, |(min, max), &at| (min.min(at), max.max(at)))
    }
}
