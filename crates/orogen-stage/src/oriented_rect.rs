//! Rectangles of ground that are turned.

use bytemuck::{Pod, Zeroable};
use glam::Vec2;
use orogen_core::Rect;
use orogen_mask::Segment;
use serde::Serialize;

/// A rectangle at any angle, in metres. In each vector `y` is the world's Z.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable, Serialize)]
#[repr(C)]
pub struct OrientedRect {
    /// Its middle.
    pub center: Vec2,
    /// The unit vector along its own X.
    pub axis: Vec2,
    /// Half its sides, along its own X and Z.
    pub half_size: Vec2,
}

impl OrientedRect {
    /// A `local` rectangle whose origin is put `at` a point, with its X along a unit `axis`.
    pub fn new(local: Rect, at: Vec2, axis: Vec2) -> Self {
        Self {
            center: at + axis.rotate(local.center()),
            axis,
            half_size: (local.max - local.min) / 2.0,
        }
    }

    /// The point at these shares, from -1 to 1, of the way from its middle to its sides.
    pub fn point(self, shares: Vec2) -> Vec2 {
        self.center + self.axis.rotate(shares * self.half_size)
    }

    /// Its corners, in order around it.
    pub fn corners(self) -> [Vec2; 4] {
        [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].map(|shares| self.point(shares.into()))
    }

    /// The ends of each side.
    pub fn sides(self) -> [[Vec2; 2]; 4] {
        let [a, b, c, d] = self.corners();
        [[a, b], [b, c], [c, d], [d, a]]
    }

    /// The rectangle along the world's axes that holds it.
    pub fn bounds(self) -> Rect {
        Rect::around(self.corners())
    }

    /// The same rectangle with `margin` more on each side.
    #[must_use]
    pub fn grown(self, margin: f32) -> Self {
        Self {
            half_size: self.half_size + margin,
            ..self
        }
    }

    /// The metres from its outline to a point, which are negative inside.
    #[inline]
    pub fn distance(self, at: Vec2) -> f32 {
        let offset = at - self.center;
        let local = Vec2::new(self.axis.dot(offset), self.axis.perp_dot(offset));
        let past_the_sides = local.abs() - self.half_size;
        past_the_sides.max(Vec2::ZERO).length() + past_the_sides.max_element().min(0.0)
    }

    /// The metres to a line, which are 0 if it meets the line.
    pub fn distance_to_line(self, line: Segment) -> f32 {
        let [start, end] = line.0;
        let flat = Self {
            center: start.midpoint(end),
            axis: (end - start).normalize_or(Vec2::X),
            half_size: Vec2::new(start.distance(end) / 2.0, 0.0),
        };
        if self.overlaps(flat) {
            return 0.0;
        }
        let from_corners = self.corners().map(|corner| line.distance(corner));
        let from_ends = self.distance(start).min(self.distance(end));
        from_corners.into_iter().fold(from_ends, f32::min)
    }

    /// Whether the two share more than their outlines: none of their four axes separates them.
    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        let apart = other.center - self.center;
        let axes = [self.axis, self.axis.perp(), other.axis, other.axis.perp()];
        axes.into_iter()
            .all(|axis| apart.dot(axis).abs() < self.reach_along(axis) + other.reach_along(axis))
    }

    /// The metres from its middle to its farthest corner, measured along a unit vector.
    #[inline]
    fn reach_along(self, axis: Vec2) -> f32 {
        let shares = Vec2::new(self.axis.dot(axis), self.axis.perp_dot(axis));
        self.half_size.dot(shares.abs())
    }
}

#[cfg(test)]
mod tests {
    use std::f32::consts::SQRT_2;

    use super::*;

    /// A square with its corners on the axes, a metre from `center`.
    fn diamond(center: Vec2) -> OrientedRect {
        OrientedRect {
            center,
            axis: Vec2::ONE.normalize(),
            half_size: Vec2::splat(SQRT_2 / 2.0),
        }
    }

    #[test]
    fn distances_are_to_the_nearest_side_or_corner() {
        let diamond = diamond(Vec2::ZERO);
        let to_line = |ends: [[f32; 2]; 2]| diamond.distance_to_line(Segment(ends.map(Vec2::from)));
        for (found, expected) in [
            (diamond.distance(Vec2::new(3.0, 0.0)), 2.0),
            (diamond.distance(Vec2::ONE), SQRT_2 / 2.0),
            (diamond.distance(Vec2::ZERO), -SQRT_2 / 2.0),
            (to_line([[3.0, -9.0], [3.0, 9.0]]), 2.0),
            (to_line([[1.0, 1.0], [9.0, 9.0]]), SQRT_2 / 2.0),
            (to_line([[0.5, -9.0], [0.5, 9.0]]), 0.0),
        ] {
            assert!((found - expected).abs() < 1e-5, "{found} for {expected}");
        }
    }

    #[test]
    fn rectangles_whose_bounds_meet_need_not_overlap() {
        assert!(diamond(Vec2::ZERO).overlaps(diamond(Vec2::splat(0.9))));
        assert!(!diamond(Vec2::ZERO).overlaps(diamond(Vec2::splat(1.1))));
    }
}
