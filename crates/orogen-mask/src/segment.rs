//! A straight line, and the distance to it.

use bytemuck::{Pod, Zeroable};
use glam::Vec2;
use orogen_core::Rect;
use serde::Serialize;

/// A straight line between two points.
#[derive(Clone, Copy, Debug, Pod, Zeroable, Serialize)]
#[repr(transparent)]
#[serde(transparent)]
pub struct Segment(pub [Vec2; 2]);

impl Segment {
    /// The share of the way along it that is nearest to a point, and the distance from there.
    #[inline]
    pub fn nearest(self, at: Vec2) -> (f32, f32) {
        let [start, end] = self.0;
        let length_squared = start.distance_squared(end).max(f32::MIN_POSITIVE);
        let share = ((at - start).dot(end - start) / length_squared).clamp(0.0, 1.0);
        (share, (at - start).distance(share * (end - start)))
    }

    /// The distance to a point.
    #[inline]
    pub fn distance(self, at: Vec2) -> f32 {
        self.nearest(at).1
    }

    /// How far a point lies to the right of its line, or to the left if that is negative.
    #[inline]
    pub fn offset(self, at: Vec2) -> f32 {
        let [start, end] = self.0;
        (end - start).normalize_or_zero().perp_dot(at - start)
    }

    /// A rectangle that holds the ground within `reach` metres.
    pub fn surroundings(self, reach: f32) -> Rect {
        Rect::around(self.0).grown(reach)
    }
}
