//! The modified butterfly rule of Zorin, Schröder and Sweldens, for any valence.
//!
//! Every stencil is summed relative to a vertex of its edge, so that a mesh far from the origin
//! loses no more precision than its positions already have.

use std::f32::consts::TAU;

use glam::Vec3;
use rayon::prelude::*;

use super::Mesh;
use super::topology::{next, previous};

/// Neighbours of a vertex inside a regular mesh.
const REGULAR: usize = 6;
/// A vertex with more neighbours is treated like one on the border, to bound the work on an edge.
const MOST_NEIGHBOURS: usize = 256;
/// A border that turns by more than 60° has a corner there, which stays sharp.
const CORNER_COSINE: f32 = 0.5;

/// The new vertex of each edge.
pub(super) fn new_vertices(mesh: &Mesh) -> impl IndexedParallelIterator<Item = Vec3> {
    let sides = mesh.topology.a_side_of_each_edge().into_par_iter();
    sides.map_init(<[Vec<Vec3>; 2]>::default, |rings, side| {
        match mesh.topology.twin(side) {
            Some(twin) => inside(mesh, [side, twin], rings),
            None => on_border(mesh, side),
        }
    })
}

fn inside(mesh: &Mesh, sides: [u32; 2], [ring_a, ring_b]: &mut [Vec<Vec3>; 2]) -> Vec3 {
    let [a, b] = sides.map(|side| mesh.positions[mesh.topology.start(side)]);
    match (ring(mesh, sides[0], ring_a), ring(mesh, sides[1], ring_b)) {
        (Some(near), Some(far)) => match (near.len() == REGULAR, far.len() == REGULAR) {
            (true, true) => {
                let wing = |ring: &[Vec3]| (ring[1] - ring[2]) + (ring[5] - ring[4]);
                a.midpoint(b) + (wing(near) + wing(far)) / 16.0
            }
            (false, true) => a + from_one_end(near),
            (true, false) => b + from_one_end(far),
            (false, false) => a.midpoint(b) + from_one_end(near).midpoint(from_one_end(far)),
        },
        (Some(near), None) => a + from_one_end(near),
        (None, Some(far)) => b + from_one_end(far),
        (None, None) => a.midpoint(b),
    }
}

/// The offsets from a side's start to its neighbours, the side's end first. `None` on the border.
fn ring<'a>(mesh: &Mesh, first: u32, buffer: &'a mut Vec<Vec3>) -> Option<&'a [Vec3]> {
    let centre = mesh.positions[mesh.topology.start(first)];
    let mut side = first;
    buffer.clear();
    while buffer.len() < MOST_NEIGHBOURS {
        buffer.push(mesh.positions[mesh.topology.end(side)] - centre);
        side = mesh.topology.twin(previous(side))?;
        if side == first {
            return (buffer.len() >= 3).then_some(buffer);
        }
    }
    None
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

/// The four-point rule along the border. Beside a corner it is the parabola through three points.
fn on_border(mesh: &Mesh, side: u32) -> Vec3 {
    let topology = &mesh.topology;
    let (a, b) = (
        mesh.positions[topology.start(side)],
        mesh.positions[topology.end(side)],
    );
    let neighbour = |turn: fn(u32) -> u32| {
        let fan = std::iter::successors(Some(turn(side)), |&at| topology.twin(at).map(turn));
        fan.take(MOST_NEIGHBOURS)
            .find(|&at| topology.twin(at).is_none())
    };
    let bend = |from: Vec3, to: Vec3| {
        (from.dot(to) > CORNER_COSINE * from.length() * to.length()).then_some(to - from)
    };
    let at_a =
        neighbour(previous).and_then(|at| bend(a - mesh.positions[topology.start(at)], b - a));
    let at_b = neighbour(next).and_then(|at| bend(b - a, mesh.positions[topology.end(at)] - b));
    let bends = at_a.or(at_b).unwrap_or_default() + at_b.or(at_a).unwrap_or_default();
    // A long neighbouring edge must not push the new vertex along this one, past its ends.
    let direction = (b - a).normalize_or_zero();
    let (along, limit) = (bends.dot(direction), 4.0 * a.distance(b));
    a.midpoint(b) - (bends - direction * (along - along.clamp(-limit, limit))) / 16.0
}
