//! The space inside a tunnel, which the ground must not cross.

use glam::{UVec2, Vec2};
use orogen_core::{Heights, Lattice, Rect, Window};
use serde::Serialize;

use crate::segment::Segment;

/// Ground that lies no more than so many metres over the floor does not block it.
const KERB: f32 = 0.05;

/// A straight piece of a tunnel, as a box.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Bore {
    /// The ends of its centre line.
    pub ends: [Vec2; 2],
    /// The height of its floor at each end.
    pub levels: [f32; 2],
    /// How much its floor rises for each metre of [`Segment::offset`].
    pub cross_fall: f32,
    /// Metres.
    pub width: f32,
    /// From the floor to the roof, in metres.
    pub height: f32,
    /// How far it goes on past each end, in metres.
    pub overlaps: [f32; 2],
}

impl Bore {
    /// A rectangle that holds it.
    pub(crate) fn reach(&self) -> Rect {
        let [before, after] = self.overlaps;
        Segment(self.ends).surroundings(self.width / 2.0 + before.max(after))
    }

    /// Whether the ground of a cell passes through it.
    pub(crate) fn is_blocked_by(&self, cell: UVec2, heights: &Heights, lattice: Lattice) -> bool {
        let centre = lattice.position(cell).midpoint(lattice.position(cell + 1));
        if !self.meets_cell(centre, lattice.spacing()) {
            return false;
        }
        let mut is_over_floor = false;
        let mut is_under_roof = false;
        for corner in Window::square(cell, 2).samples() {
            let above = heights.at(corner) - self.floor(lattice.position(corner));
            is_over_floor |= above > KERB;
            is_under_roof |= above < self.height;
        }
        is_over_floor && is_under_roof
    }

    /// Whether the two overlap from above: none of their four axes separates them.
    fn meets_cell(&self, centre: Vec2, size: Vec2) -> bool {
        let [from, to] = self.ends;
        let along = (to - from).normalize_or(Vec2::X);
        let across = along.perp();
        let first = from - self.overlaps[0] * along;
        let last = to + self.overlaps[1] * along;
        let length = first.distance(last);
        let apart = centre - first.midpoint(last);
        [along, across, Vec2::X, Vec2::Y].into_iter().all(|axis| {
            let of_bore = length * along.dot(axis).abs() + self.width * across.dot(axis).abs();
            let of_cell = size.dot(axis.abs());
            2.0 * apart.dot(axis).abs() < of_bore + of_cell
        })
    }

    /// The height of the floor's plane at a point.
    fn floor(&self, at: Vec2) -> f32 {
        let [from, to] = self.ends;
        let [first, last] = self.levels;
        let length_squared = from.distance_squared(to).max(f32::MIN_POSITIVE);
        let share = (at - from).dot(to - from) / length_squared;
        first + (last - first) * share + self.cross_fall * Segment(self.ends).offset(at)
    }
}
