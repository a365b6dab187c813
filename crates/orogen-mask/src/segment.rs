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
    #[inline(always)]
    pub fn nearest(self, at: Vec2) -> (f32, f32) {
        let [start, end] = self.0;
        let length_squared = start.distance_squared(end).max(f32::MIN_POSITIVE);
        let share = ((at - start).dot(end - start) / length_squared).clamp(0.0, 1.0);
        // Unlike glam's root, this one vectorises.
        let distance = (at - start).distance_squared(share * (end - start)).sqrt();
        (share, distance)
    }

    /// The distance to a point.
    #[inline(always)]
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
    #[inline]
    pub fn surroundings(self, reach: f32) -> Rect {
        Rect::around(self.0).grown(reach)
    }
}
