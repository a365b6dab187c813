//! How a grid is cut into tiles.

use glam::UVec2;
use orogen_core::Window;

/// Square tiles from the origin on, smaller at the far edges. Neighbours share border samples.
#[derive(Clone, Copy, Debug)]
pub struct Tiling {
    /// The grid's columns and rows.
    pub samples: UVec2,
    /// The cells along a tile's side.
    pub cells: u32,
}

impl Tiling {
    /// The number of tiles along each axis.
    pub fn count(self) -> UVec2 {
        (self.samples - 1).map(|cells| cells.div_ceil(self.cells))
    }

    /// Each tile's column and row, row by row.
    pub fn tiles(self) -> impl Iterator<Item = UVec2> {
        Window::whole(self.count()).samples()
    }

    /// A tile's samples, if the first tile starts at the sample `corner` of a larger grid.
    pub fn window_from(self, corner: UVec2, tile: UVec2) -> Window {
        let window = self.window(tile);
        window.moved_to(corner + window.start)
    }

    /// A tile's samples.
    pub fn window(self, tile: UVec2) -> Window {
        let start = tile * self.cells;
        Window {
            start,
            end: (start + self.cells + 1).min(self.samples),
        }
    }
}
