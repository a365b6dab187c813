//! Value noise that repeats with its image.

use glam::{UVec2, Vec2};

use super::random::RandomStream;

/// A value from -1 to 1 at each point of a lattice.
pub(super) struct TilingNoise {
    /// Each is a power of two.
    cells: UVec2,
    values: Vec<f32>,
}

impl TilingNoise {
    /// With so many `columns` and `rows` across the image, each a power of two.
    pub(super) fn new(columns: u32, rows: u32, random: &mut RandomStream) -> Self {
        debug_assert!(columns.is_power_of_two() && rows.is_power_of_two());
        Self {
            cells: UVec2::new(columns, rows),
            values: (0..columns * rows).map(|_| random.within(1.0)).collect(),
        }
    }

    /// The value at a point of the lattice, or of any of its repeats.
    pub(super) fn of_cell(&self, cell: UVec2) -> f32 {
        let cell = cell & (self.cells - 1);
        self.values[(cell.y * self.cells.x + cell.x) as usize]
    }

    /// The smooth value at texture coordinates, which are at least -1.
    pub(super) fn at(&self, uv: Vec2) -> f32 {
        let position = (uv + 1.0) * self.cells.as_vec2();
        let cell = position.as_uvec2();
        let within = position - cell.as_vec2();
        let share = within * within * (3.0 - 2.0 * within);
        let along = |row: u32| {
            let [left, right] = [0, 1].map(|column| self.of_cell(cell + UVec2::new(column, row)));
            left + share.x * (right - left)
        };
        let (top, bottom) = (along(0), along(1));
        top + share.y * (bottom - top)
    }
}
