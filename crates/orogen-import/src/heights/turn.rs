//! The mirrorings and quarter turns that bring stored rows upright.

use glam::{BVec2, UVec2, Vec2Swizzles};
use orogen_core::{Heights, Window};

#[derive(Clone, Copy)]
pub(super) struct Turn {
    /// The stored columns and rows.
    pub(super) stored_size: UVec2,
    /// Whether the stored columns, and the stored rows, run backwards.
    pub(super) reversed: BVec2,
    /// Whether stored rows are upright columns.
    pub(super) is_transposed: bool,
}

impl Turn {
    /// What a value of TIFF's and Exif's `Orientation` tag asks for.
    pub(super) fn of_orientation(stored_size: UVec2, orientation: u32) -> Self {
        Self {
            stored_size,
            reversed: BVec2::new(
                matches!(orientation, 2 | 3 | 7 | 8),
                matches!(orientation, 3 | 4 | 6 | 7),
            ),
            is_transposed: matches!(orientation, 5..=8),
        }
    }

    /// The upright columns and rows.
    pub(super) fn size(self) -> UVec2 {
        self.swapped(self.stored_size)
    }

    /// Where an upright part is stored.
    pub(super) fn stored(self, part: Window) -> Window {
        let first = self.stored_sample(part.start);
        let last = self.stored_sample(part.end - 1);
        Window {
            start: first.min(last),
            end: first.max(last) + 1,
        }
    }

    /// An upright part, from the values of its stored window.
    pub(super) fn upright(self, stored: Heights, part: Window) -> Heights {
        if self.conversion().is_none() {
            return stored;
        }
        Heights::from_fn(part, |at| stored.at(self.stored_sample(at)))
    }

    /// Where an upright sample is stored.
    pub(super) fn stored_sample(self, at: UVec2) -> UVec2 {
        let at = self.swapped(at);
        UVec2::select(self.reversed, self.stored_size - 1 - at, at)
    }

    /// What it does, as a clause.
    pub(super) fn conversion(self) -> Option<&'static str> {
        match (self.is_transposed, [self.reversed.x, self.reversed.y]) {
            (true, _) => Some("it was turned upright"),
            (false, [true, true]) => Some("it was turned to put north first"),
            (false, [false, true]) => Some("its rows were reversed to put north first"),
            (false, [true, false]) => Some("its columns were reversed to put west first"),
            (false, [false, false]) => None,
        }
    }

    fn swapped(self, pair: UVec2) -> UVec2 {
        if self.is_transposed { pair.yx() } else { pair }
    }
}
