//! Rectangles of ground.

use glam::Vec2;
use serde::Serialize;

/// A rectangle along the axes, in metres. In each vector `y` is the world's Z.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Rect {
    /// The north-west corner.
    pub min: Vec2,
    /// The south-east corner.
    pub max: Vec2,
}

impl Rect {
    /// All the ground there is.
    pub const EVERYWHERE: Self = Self {
        min: Vec2::NEG_INFINITY,
        max: Vec2::INFINITY,
    };

    /// No ground at all.
    pub const NOWHERE: Self = Self {
        min: Vec2::INFINITY,
        max: Vec2::NEG_INFINITY,
    };

    /// The smallest rectangle around some points.
    #[inline]
    pub fn around(points: impl IntoIterator<Item = Vec2>) -> Self {
        let rects = points.into_iter().map(|at| Self { min: at, max: at });
        rects.fold(Self::NOWHERE, Self::union)
    }

    /// This rectangle with at least `margin` more on each side, however distances are rounded.
    #[inline]
    pub fn grown(self, margin: f32) -> Self {
        if self.is_empty() {
            return self;
        }
        let farthest = self.min.abs().max(self.max.abs()).max_element();
        let margin = 1.001 * margin + 1e-5 * farthest;
        Self {
            min: self.min - margin,
            max: self.max + margin,
        }
    }

    /// Whether it holds no point.
    #[inline]
    pub fn is_empty(self) -> bool {
        !self.min.cmple(self.max).all()
    }

    /// Whether it holds a point.
    #[inline]
    pub fn contains(self, at: Vec2) -> bool {
        self.min.cmple(at).all() && at.cmple(self.max).all()
    }

    /// Whether the two have a point in common.
    #[inline]
    pub fn meets(self, other: Self) -> bool {
        !self.intersection(other).is_empty()
    }

    /// The ground that both hold.
    #[inline]
    pub fn intersection(self, other: Self) -> Self {
        Self {
            min: self.min.max(other.min),
            max: self.max.min(other.max),
        }
    }

    /// The smallest rectangle that holds both.
    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self {
            min: self.min.min(other.min),
            max: self.max.max(other.max),
        }
    }

    /// The point in the middle.
    #[inline]
    pub fn center(self) -> Vec2 {
        self.min.midpoint(self.max)
    }
}
