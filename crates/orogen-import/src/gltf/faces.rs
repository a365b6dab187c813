//! The triangles of a primitive, from a list, a strip or a fan.

use gltf::Primitive;
use gltf::mesh::Mode;

use super::{GltfFile, damaged};
use crate::Fault;

impl GltfFile<'_> {
    /// The triangles of a primitive that has so many `vertices`. Points and lines have none.
    pub fn triangles(
        &self,
        primitive: &Primitive,
        vertices: usize,
    ) -> Result<Vec<[u32; 3]>, Fault> {
        let indices = match primitive.indices() {
            Some(accessor) => self.indices(&accessor)?,
            None => (0..vertices as u32).collect(),
        };
        if indices.iter().any(|&index| index as usize >= vertices) {
            return Err(damaged("a face names a vertex that is not there"));
        }
        Ok(assembled(primitive.mode(), &indices))
    }
}

fn assembled(mode: Mode, indices: &[u32]) -> Vec<[u32; 3]> {
    let lasts = 2..indices.len();
    let in_fan = |last: usize| [indices[0], indices[last - 1], indices[last]];
    // Every second triangle of a strip runs the other way round.
    let in_strip = |last: usize| {
        let [a, b, c] = [last - 2, last - 1, last].map(|at| indices[at]);
        if last.is_multiple_of(2) {
            [a, b, c]
        } else {
            [a, c, b]
        }
    };
    match mode {
        Mode::Triangles => indices.as_chunks().0.to_vec(),
        Mode::TriangleStrip => lasts.map(in_strip).collect(),
        Mode::TriangleFan => lasts.map(in_fan).collect(),
        Mode::Points | Mode::Lines | Mode::LineLoop | Mode::LineStrip => Vec::new(),
    }
}
