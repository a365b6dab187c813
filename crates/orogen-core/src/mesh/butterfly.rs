//! The modified butterfly rule of Zorin, Schröder and Sweldens, for any valence.
//!
//! Every stencil is summed relative to a vertex of its edge, so that a mesh far from the origin
//! loses no more precision than its positions already have.

use std::f32::consts::TAU;

use glam::Vec3;
use rayon::prelude::*;

use super::topology::{Topology, next, previous};

/// Neighbours of a vertex inside a regular mesh.
const REGULAR: usize = 6;
/// A vertex with more neighbours is treated like one on the border, to bound the work on an edge.
const MOST_NEIGHBOURS: usize = 256;
/// A border that turns by more than 60° has a corner there, which stays sharp.
const CORNER_COSINE: f32 = 0.5;

/// The mesh that the rule is applied to.
#[derive(Clone, Copy)]
pub(super) struct Butterfly<'a> {
    pub(super) positions: &'a [Vec3],
    pub(super) topology: &'a Topology,
}

impl Butterfly<'_> {
    /// The new vertex of each edge.
    pub(super) fn new_vertices(self) -> impl IndexedParallelIterator<Item = Vec3> {
        let sides = self.topology.a_side_of_each_edge().into_par_iter();
        sides.map_init(<[Vec<Vec3>; 2]>::default, move |buffers, side| {
            match self.topology.twin(side) {
                Some(twin) => self.inside(side, twin, buffers),
                None => self.on_border(side),
            }
        })
    }

    fn inside(self, side: u32, twin: u32, [buffer_a, buffer_b]: &mut [Vec<Vec3>; 2]) -> Vec3 {
        let a = self.start(side);
        let b = self.start(twin);
        match (self.ring(side, buffer_a), self.ring(twin, buffer_b)) {
            (Some(around_a), Some(around_b)) => from_both_ends(a, around_a, b, around_b),
            (Some(around_a), None) => a + from_one_end(around_a),
            (None, Some(around_b)) => b + from_one_end(around_b),
            (None, None) => a.midpoint(b),
        }
    }

    /// The offsets from a side's start to its neighbours, its end first. `None` on the border.
    fn ring(self, first: u32, buffer: &mut Vec<Vec3>) -> Option<&[Vec3]> {
        let centre = self.start(first);
        let mut side = first;
        buffer.clear();
        while buffer.len() < MOST_NEIGHBOURS {
            buffer.push(self.end(side) - centre);
            side = self.topology.twin(previous(side))?;
            if side == first {
                return (buffer.len() >= 3).then_some(buffer);
            }
        }
        None
    }

    /// The four-point rule along the border. Beside a corner, the parabola through three points.
    fn on_border(self, side: u32) -> Vec3 {
        let a = self.start(side);
        let b = self.end(side);
        let before = self.along_border(side, previous);
        let after = self.along_border(side, next);
        let at_a = before.and_then(|before| bend(a - self.start(before), b - a));
        let at_b = after.and_then(|after| bend(b - a, self.end(after) - b));
        let bends = at_a.or(at_b).unwrap_or_default() + at_b.or(at_a).unwrap_or_default();

        // A long neighbouring edge must not push the new vertex along this one, past its ends.
        let direction = (b - a).normalize_or_zero();
        let along = bends.dot(direction);
        let limit = 4.0 * a.distance(b);
        let excess = along - along.clamp(-limit, limit);
        a.midpoint(b) - (bends - direction * excess) / 16.0
    }

    /// The border's side that comes before or after `side`, as `turn` is [`previous`] or [`next`].
    fn along_border(self, side: u32, turn: fn(u32) -> u32) -> Option<u32> {
        let mut side = turn(side);
        for _ in 0..MOST_NEIGHBOURS {
            match self.topology.twin(side) {
                Some(twin) => side = turn(twin),
                None => return Some(side),
            }
        }
        None
    }

    #[inline]
    fn start(self, side: u32) -> Vec3 {
        self.positions[self.topology.start(side)]
    }

    #[inline]
    fn end(self, side: u32) -> Vec3 {
        self.positions[self.topology.end(side)]
    }
}

/// The new vertex between `a` and `b`, from the ring around each.
#[inline]
fn from_both_ends(a: Vec3, around_a: &[Vec3], b: Vec3, around_b: &[Vec3]) -> Vec3 {
    let wing = |ring: &[Vec3]| (ring[1] - ring[2]) + (ring[5] - ring[4]);
    match (around_a.len(), around_b.len()) {
        (REGULAR, REGULAR) => a.midpoint(b) + (wing(around_a) + wing(around_b)) / 16.0,
        (_, REGULAR) => a + from_one_end(around_a),
        (REGULAR, _) => b + from_one_end(around_b),
        _ => a.midpoint(b) + from_one_end(around_a).midpoint(from_one_end(around_b)),
    }
}

/// The new vertex's offset from the centre of `ring`.
fn from_one_end(ring: &[Vec3]) -> Vec3 {
    match *ring {
        [p0, p1, p2] => (5.0 * p0 - p1 - p2) / 12.0,
        [p0, _, p2, _] => (3.0 * p0 - p2) / 8.0,
        _ => {
            let valence = ring.len() as f32;
            let weighted = ring.iter().enumerate().map(|(j, &offset)| {
                let angle = TAU * j as f32 / valence;
                offset * (0.25 + libm::cosf(angle) + 0.5 * libm::cosf(2.0 * angle))
            });
            weighted.sum::<Vec3>() / valence
        }
    }
}

/// How the border changes from one edge to the next. `None` at a corner.
fn bend(from: Vec3, to: Vec3) -> Option<Vec3> {
    let is_smooth = from.dot(to) > CORNER_COSINE * from.length() * to.length();
    is_smooth.then_some(to - from)
}
