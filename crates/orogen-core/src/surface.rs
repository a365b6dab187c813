//! A mesh with its vertex attributes.

use bytemuck::{cast_slice, cast_slice_mut};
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
    /// Linear RGBA.
    pub colors: Vec<[u16; 4]>,
    /// Vertex numbers, counter-clockwise when seen from outside.
    pub triangles: Vec<[u32; 3]>,
}

impl Surface {
    /// Appends a copy of a vertex and returns its number.
    pub fn duplicate(&mut self, vertex: u32) -> u32 {
        fn copy<T: Copy>(attribute: &mut Vec<T>, vertex: u32) {
            if let Some(&value) = attribute.get(vertex as usize) {
                attribute.push(value);
            }
        }
        copy(&mut self.positions, vertex);
        copy(&mut self.normals, vertex);
        copy(&mut self.tangents, vertex);
        copy(&mut self.colors, vertex);
        for set in &mut self.uvs {
            copy(set, vertex);
        }
        self.positions.len() as u32 - 1
    }

    /// A surface whose vertices are the listed ones of this surface, joined by `triangles`.
    pub fn select(&self, vertices: &[u32], triangles: Vec<[u32; 3]>) -> Self {
        fn gather<T: Copy>(attribute: &[T], vertices: &[u32]) -> Vec<T> {
            if attribute.is_empty() {
                return Vec::new();
            }
            vertices
                .iter()
                .map(|&vertex| attribute[vertex as usize])
                .collect()
        }
        Self {
            positions: gather(&self.positions, vertices),
            normals: gather(&self.normals, vertices),
            tangents: gather(&self.tangents, vertices),
            colors: gather(&self.colors, vertices),
            uvs: self.uvs.iter().map(|set| gather(set, vertices)).collect(),
            triangles,
        }
    }

    /// The corners of the box around all positions.
    pub fn bounds(&self) -> (Vec3, Vec3) {
        // Eight boxes at a time, as plain floats, which vectorises.
        let (blocks, rest) = self.positions.as_chunks::<8>();
        let mut lows = [Vec3::INFINITY; 8];
        let mut highs = [Vec3::NEG_INFINITY; 8];
        for block in blocks {
            let lows: &mut [f32] = cast_slice_mut(&mut lows);
            let highs: &mut [f32] = cast_slice_mut(&mut highs);
            let values: &[f32] = cast_slice(block);
            for ((low, high), &value) in lows.iter_mut().zip(highs).zip(values) {
                *low = if value < *low { value } else { *low };
                *high = if value > *high { value } else { *high };
            }
        }
        let min = lows
            .iter()
            .chain(rest)
            .copied()
            .fold(Vec3::INFINITY, Vec3::min);
        let max = highs
            .iter()
            .chain(rest)
            .copied()
            .fold(Vec3::NEG_INFINITY, Vec3::max);
        (min, max)
    }
}
