//! The space inside a tunnel, which is cut out of the rock.

use glam::Vec2;
use serde::Serialize;

use crate::segment::Segment;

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
    /// Whether each end is one of the tunnel.
    pub is_end: [bool; 2],
}

impl Bore {
    /// The metres by which the rock stands back from each side, so that no voxel reaches into it.
    pub const GAP: f32 = 0.8;

    /// The height of the floor's plane at a point.
    pub fn floor(&self, at: Vec2) -> f32 {
        let [from, to] = self.ends;
        let [first, last] = self.levels;
        let length_squared = from.distance_squared(to).max(f32::MIN_POSITIVE);
        let share = (at - from).dot(to - from) / length_squared;
        first + (last - first) * share + self.cross_fall * Segment(self.ends).offset(at)
    }
}
