//! Triangles over a grid's samples.

use std::collections::HashMap;

use glam::UVec2;
use orogen_work::{Cancel, Cancelled};

use crate::cutout::Cutout;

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

/// A mesh of some heights.
pub(crate) struct Approximation {
    pub(crate) mesh: Triangulation,
    /// The largest vertical distance to a sample, in metres.
    pub(crate) error: f32,
}

impl Triangulation {
    #[inline(always)]
    pub(crate) fn corners(&self, [a, b, c]: [u32; 3]) -> [UVec2; 3] {
        let at = |vertex: u32| self.vertices[vertex as usize];
        [at(a), at(b), at(c)]
    }

    /// Orders the triangles for the vertex cache, and the vertices by their first use.
    pub(crate) fn optimised(mut self, cancel: Cancel) -> Result<Self, Cancelled> {
        if self.triangles.is_empty() {
            return Ok(self);
        }
        let indices = self.triangles.as_flattened_mut();
        meshopt::optimize_vertex_cache_fifo_in_place(indices, self.vertices.len(), CACHE);
        cancel.check()?;
        self.vertices = meshopt::optimize_vertex_fetch(indices, &self.vertices);
        Ok(self)
    }

    /// Leaves out the faces in `holes`, and the vertices of those alone. None may cross a rim.
    pub(crate) fn without(self, holes: Cutout) -> Self {
        let mut kept = Self::default();
        let mut numbers = vec![None; self.vertices.len()];
        for &triangle in &self.triangles {
            if holes.swallows(self.corners(triangle)) {
                continue;
            }
            let triangle = triangle.map(|vertex| {
                let at = self.vertices[vertex as usize];
                *numbers[vertex as usize].get_or_insert_with(|| kept.add(at))
            });
            kept.triangles.push(triangle);
        }
        kept
    }

    /// One mesh from parts that share the vertices for which `is_shared` holds.
    pub(crate) fn join(
        parts: Vec<Self>,
        is_shared: impl Fn(UVec2) -> bool,
        cancel: Cancel,
    ) -> Result<Self, Cancelled> {
        let vertices = parts.iter().map(|part| part.vertices.len()).sum();
        let triangles = parts.iter().map(|part| part.triangles.len()).sum();
        let mut whole = Self {
            vertices: Vec::with_capacity(vertices),
            triangles: Vec::with_capacity(triangles),
            is_complete: false,
        };
        let mut shared = HashMap::new();
        for part in parts {
            cancel.check()?;
            let mut numbers = Vec::with_capacity(part.vertices.len());
            for at in part.vertices {
                let number = if is_shared(at) {
                    *shared.entry(at).or_insert_with(|| whole.add(at))
                } else {
                    whole.add(at)
                };
                numbers.push(number);
            }
            let renumber = |triangle: &[u32; 3]| triangle.map(|vertex| numbers[vertex as usize]);
            whole.triangles.extend(part.triangles.iter().map(renumber));
        }
        Ok(whole)
    }

    pub(crate) fn add(&mut self, at: UVec2) -> u32 {
        self.vertices.push(at);
        self.vertices.len() as u32 - 1
    }
}
