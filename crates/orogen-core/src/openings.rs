//! The cells of a grid that have no ground.

use glam::UVec2;

use crate::Window;

/// Which cells of a window are open. A cell has the column and row of its north-west corner.
#[derive(Clone, Debug, PartialEq)]
pub struct Openings {
    cells: Window,
    is_open: Vec<bool>,
}

impl Openings {
    /// The cells between `samples`, none of them open.
    pub fn closed(samples: Window) -> Self {
        let cells = samples.cells();
        Self {
            cells,
            is_open: vec![false; cells.area()],
        }
    }

    /// The cells that it knows.
    pub fn cells(&self) -> Window {
        self.cells
    }

    /// Opens one of its cells.
    pub fn open(&mut self, cell: UVec2) {
        self.is_open[self.cells.index(cell)] = true;
    }

    /// Whether any cell is open.
    pub fn any(&self) -> bool {
        self.is_open.contains(&true)
    }

    /// Whether a cell is open. One outside the window is as the nearest inside.
    #[inline]
    pub fn is_open(&self, cell: UVec2) -> bool {
        let nearest = cell.clamp(self.cells.start, self.cells.end - 1);
        self.is_open[self.cells.index(nearest)]
    }
}
