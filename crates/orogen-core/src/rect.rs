//! Rectangles of ground.

use glam::Vec2;

/// A rectangle along the axes, in metres. In each vector `y` is the world's Z.
#[derive(Clone, Copy, Debug, PartialEq)]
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

    /// The smallest rectangle around some points.
    pub fn around(points: impl IntoIterator<Item = Vec2>) -> Self {
        let nowhere = Self {
            min: Vec2::INFINITY,
            max: Vec2::NEG_INFINITY,
        };
        points.into_iter().fold(nowhere, |rect, at| Self {
            min: rect.min.min(at),
            max: rect.max.max(at),
        })
    }

    /// This rectangle with at least `margin` more on each side, whatever the rounding of distances.
    pub fn grown(self, margin: f32) -> Self {
        let margin = 1.001 * margin + 1e-5 * self.min.abs().max(self.max.abs()).max_element();
        Self {
            min: self.min - margin,
            max: self.max + margin,
        }
    }

    /// Whether the two have a point in common.
    pub fn meets(self, other: Self) -> bool {
        self.min.cmple(other.max).all() && other.min.cmple(self.max).all()
    }
}
