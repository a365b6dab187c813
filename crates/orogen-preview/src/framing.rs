//! What a picture shows, and how a sheet of several is laid out.

use orogen_bake::sketch::{Focus, Request, View};

/// Pixels between the pictures of a sheet.
pub(crate) const GUTTER: u32 = 4;
/// The most placements of one scatter rule in all the pictures of a sheet.
const MOST_PLACEMENTS: u32 = 8_000_000;
/// The most cells along a side of all its grids, were they laid out as the pictures are.
const MOST_CELLS: u32 = 4096;

/// What to draw, and how large.
#[derive(Clone, Copy, Debug)]
pub struct Framing {
    /// The kind of picture.
    pub view: View,
    /// The ground that it is of.
    pub focus: Focus,
    /// The pixels across the whole picture or sheet.
    pub width: u32,
    /// The compass bearing that the camera stands at, in degrees.
    pub bearing: f32,
    /// The degrees that it stands above the horizon.
    pub elevation: f32,
}

impl Framing {
    /// What a sketch must hold, as one of `count`, to show the `mask` or material of this name.
    pub fn request(self, count: usize, mask: Option<String>) -> Request {
        Request {
            cells: (3 * self.panel_width(count) / 5).next_power_of_two(),
            most_cells: MOST_CELLS / columns(count).next_power_of_two(),
            view: self.view,
            focus: self.focus,
            mask,
            most_placements: MOST_PLACEMENTS / count.max(1) as u32,
        }
    }

    pub(crate) fn panel_width(self, count: usize) -> u32 {
        let pitch = (self.width + GUTTER) / columns(count);
        pitch.saturating_sub(GUTTER).max(32)
    }
}

/// The pictures in each row of a sheet of `count`.
pub(crate) fn columns(count: usize) -> u32 {
    (count as f32).sqrt().ceil().max(1.0) as u32
}
