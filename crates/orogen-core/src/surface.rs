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
            attribute.extend(attribute.get(vertex as usize).copied());
        }
        copy(&mut self.positions, vertex);
        copy(&mut self.normals, vertex);
        copy(&mut self.tangents, vertex);
        copy(&mut self.colors, vertex);
        self.uvs.iter_mut().for_each(|set| copy(set, vertex));
        self.positions.len() as u32 - 1
    }

    /// A surface whose vertices are the listed ones of this surface, joined by `triangles`.
    pub fn select(&self, vertices: &[u32], triangles: Vec<[u32; 3]>) -> Self {
        fn gather<T: Copy>(attribute: &[T], vertices: &[u32]) -> Vec<T> {
            let listed = if attribute.is_empty() { &[] } else { vertices };
            listed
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
        let empty = (Vec3::INFINITY, Vec3::NEG_INFINITY);
        // Eight boxes at a time, as plain floats, which vectorises.
        let (blocks, rest) = self.positions.as_chunks::<8>();
        let (mut lows, mut highs) = ([empty.0; 8], [empty.1; 8]);
        for block in blocks {
            let ends = cast_slice_mut::<_, f32>(&mut lows)
                .iter_mut()
                .zip(cast_slice_mut::<_, f32>(&mut highs));
            for ((low, high), &value) in ends.zip(cast_slice::<_, f32>(block)) {
                *low = if value < *low { value } else { *low };
                *high = if value > *high { value } else { *high };
            }
        }
        let boxes = lows
            .into_iter()
            .zip(highs)
            .chain(rest.iter().map(|&at| (at, at)));
        boxes.fold(empty, |(min, max), (low, high)| {
            (min.min(low), max.max(high))
        })
    }
}
