//! What a picture shows, and how a sheet of several is laid out.

/// Pixels between the pictures of a sheet.
pub(crate) const GUTTER: u32 = 4;

/// How a grid or a mesh is shown. A profile is always plotted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum View {
    /// Lit, with shadows, from above the horizon.
    Perspective,
    /// From straight above: for a grid, shaded relief with contours.
    Map,
}

/// What to draw, and how large.
#[derive(Clone, Copy, Debug)]
pub struct Framing {
    /// The kind of picture.
    pub view: View,
    /// The pixels across the whole picture or sheet.
    pub width: u32,
    /// The compass bearing that the camera stands at, in degrees.
    pub bearing: f32,
}

impl Framing {
    /// The cells a side that a sketch needs, as one of `count`.
    pub fn cells(self, count: usize) -> u32 {
        (3 * self.panel_width(count) / 5).next_power_of_two()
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
