//! Triangles over a grid's samples.

use std::collections::HashMap;

use glam::UVec2;

/// The post-transform cache that triangles are ordered for, in vertices.
const CACHE: u32 = 16;

/// Triangles over some of a patch's samples.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Triangulation {
    /// The samples used, counted from the patch's first.
    pub vertices: Vec<UVec2>,
    /// Numbers in `vertices`, counter-clockwise from above.
    pub triangles: Vec<[u32; 3]>,
    /// Whether `vertices` holds every sample, row by row.
    pub(crate) is_complete: bool,
}

impl Triangulation {
    /// The corners of each triangle.
    pub(crate) fn faces(&self) -> impl Iterator<Item = [UVec2; 3]> {
        self.triangles
            .iter()
            .map(|triangle| triangle.map(|vertex| self.vertices[vertex as usize]))
    }

    /// Orders the triangles for the vertex cache, and the vertices by their first use.
    pub(crate) fn optimised(mut self) -> Self {
        let indices = self.triangles.as_flattened_mut();
        meshopt::optimize_vertex_cache_fifo_in_place(indices, self.vertices.len(), CACHE);
        self.vertices = meshopt::optimize_vertex_fetch(indices, &self.vertices);
        self
    }

    /// One mesh from parts that share the vertices for which `is_shared` holds.
    pub(crate) fn join(parts: Vec<Self>, is_shared: impl Fn(UVec2) -> bool) -> Self {
        let (mut whole, mut shared) = (Self::default(), HashMap::new());
        whole
            .vertices
            .reserve(parts.iter().map(|part| part.vertices.len()).sum());
        whole
            .triangles
            .reserve(parts.iter().map(|part| part.triangles.len()).sum());
        for part in parts {
            let number = |&at: &UVec2| {
                let mut add = || whole.add(at);
                if is_shared(at) {
                    *shared.entry(at).or_insert_with(add)
                } else {
                    add()
                }
            };
            let numbers: Vec<u32> = part.vertices.iter().map(number).collect();
            whole.triangles.extend(
                part.triangles
                    .iter()
                    .map(|triangle| triangle.map(|vertex| numbers[vertex as usize])),
            );
        }
        whole
    }

    pub(crate) fn add(&mut self, at: UVec2) -> u32 {
        self.vertices.push(at);
        self.vertices.len() as u32 - 1
    }
}
