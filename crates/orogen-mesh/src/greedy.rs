//! Garland and Heckbert's greedy insertion: the sample farthest from the mesh becomes its next vertex.
//!
//! Every face is measured against every sample under it, so the error reached is a true bound.

use glam::UVec2;
use orogen_core::{Heights, Window};

use crate::border::Border;
use crate::delaunay::Delaunay;
use crate::{Triangulation, raster, regular};

/// Errors that agree but for so many low bits count as equal: 16 ranks for each doubling.
const IGNORED_BITS: u32 = 19;

/// Refines the inside of `border` until it is within `tolerance` or has `budget` triangles.
/// Returns the mesh and its error.
pub(crate) fn mesh(
    heights: &Heights,
    border: &Border,
    tolerance: f32,
    budget: usize,
) -> (Triangulation, f32) {
    let samples = heights.window().size();
    let mut delaunay = Delaunay::new(regular::mesh(samples, samples.max_element(), border));
    let mut queue = Queue {
        heights,
        tolerance,
        worst: Vec::new(),
        ranks: Vec::new(),
    };
    (0..delaunay.mesh.triangles.len() as u32)
        .for_each(|face| queue.measure(face, delaunay.corners(face)));
    while delaunay.mesh.triangles.len() + 2 <= budget
        && let Some((face, sample)) = queue.pop()
    {
        delaunay.insert(face, sample, |face, corners| queue.measure(face, corners));
    }
    let error = queue
        .worst
        .iter()
        .map(|&(_, error)| error)
        .fold(border.error(), f32::max);
    (delaunay.mesh.optimised(), error)
}

/// Faces by their error. Buckets cost less than a heap, and their slight disorder costs few triangles.
struct Queue<'a> {
    heights: &'a Heights,
    tolerance: f32,
    /// Each face's farthest sample and its distance.
    worst: Vec<(UVec2, f32)>,
    /// The faces that had each rank when they were measured.
    ranks: Vec<Vec<u32>>,
}

impl Queue<'_> {
    #[inline]
    fn measure(&mut self, face: u32, corners: [UVec2; 3]) {
        let inside = Window {
            start: UVec2::ONE,
            end: self.heights.window().end - 1,
        };
        let (sample, error) = raster::farthest(self.heights, corners, inside);
        self.worst
            .resize(self.worst.len().max(face as usize + 1), (UVec2::ZERO, 0.0));
        self.worst[face as usize] = (sample, error);
        if let Some(rank) = self.rank(error) {
            self.ranks
                .resize_with(self.ranks.len().max(rank + 1), Vec::new);
            self.ranks[rank].push(face);
        }
    }

    #[inline]
    fn pop(&mut self) -> Option<(u32, UVec2)> {
        loop {
            let Some(face) = self.ranks.last_mut()?.pop() else {
                self.ranks.pop();
                continue;
            };
            let (sample, error) = self.worst[face as usize];
            if self.rank(error) == Some(self.ranks.len() - 1) {
                return Some((face, sample));
            }
        }
    }

    #[inline]
    fn rank(&self, error: f32) -> Option<usize> {
        (error > self.tolerance)
            .then(|| ((error.to_bits() - self.tolerance.abs().to_bits()) >> IGNORED_BITS) as usize)
    }
}
