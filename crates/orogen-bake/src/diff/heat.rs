//! A coarse map of how far the ground moved.

use glam::{UVec2, Vec2};
use orogen_core::{Heights, Rect, Window};

/// The most cells along a side of the map.
pub(super) const MOST_CELLS: u32 = 512;

/// The compared ground, cut into equal cells.
#[derive(Clone, Debug)]
pub struct Heat {
    /// The ground that it covers. A profile's has no depth.
    pub rect: Rect,
    /// The largest change in each cell, in metres; negative where the ground sank.
    pub changes: Heights,
}

impl Heat {
    pub(super) fn new(rect: Rect, cells: UVec2) -> Self {
        Self {
            rect,
            changes: Heights::filled(Window::whole(cells), 0.0),
        }
    }

    /// The cell that holds a point, or the nearest.
    pub fn cell(&self, at: Vec2) -> UVec2 {
        let cells = self.changes.window().size();
        let extent = (self.rect.max - self.rect.min).max(Vec2::splat(f32::MIN_POSITIVE));
        let fraction = (at - self.rect.min) / extent;
        (fraction * cells.as_vec2()).as_uvec2().min(cells - 1)
    }
}

/// Gives a cell the `change`, if that is larger than the one it has.
pub(super) fn warm(changes: &mut Heights, cell: UVec2, change: f32) {
    let index = changes.window().index(cell);
    let kept = &mut changes.values_mut()[index];
    if change.abs() > kept.abs() {
        *kept = change;
    }
}
