//! The lattice in space on which rock is sampled. Each cell of the grid holds whole columns of it.

use glam::{UVec2, Vec2};
use orogen_core::{Lattice, Window};
use serde::Serialize;

/// The most metres along a voxel's side.
const LARGEST: f32 = 1.0;
/// The most along a side of a cell. Only a tunnel through a very coarse grid meets this.
const MOST_PER_CELL: f32 = 256.0;
/// The share of a voxel by which layers lie over round heights, at which level ground often is.
const LAYER_OFFSET: f32 = 0.43;

#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Voxels {
    pub(crate) lattice: Lattice,
    /// The voxels along each side of a cell.
    pub(crate) per_cell: u32,
    /// The metres from one layer to the next, and the most between two columns.
    pub(crate) size: f32,
}

impl Voxels {
    pub(crate) fn new(lattice: Lattice) -> Self {
        let spacing = lattice.spacing().max_element();
        let per_cell = (spacing / LARGEST).ceil().clamp(1.0, MOST_PER_CELL);
        Self {
            lattice,
            per_cell: per_cell as u32,
            size: spacing / per_cell,
        }
    }

    /// The cubic metres of one.
    pub(crate) fn volume(self) -> f32 {
        (self.lattice.spacing() / self.per_cell as f32).element_product() * self.size
    }

    /// The metres from its surface within which a solid gives its distance.
    pub(crate) fn band(self) -> f32 {
        2.5 * self.size
    }

    pub(crate) fn height(self, layer: i32) -> f32 {
        (layer as f32 + LAYER_OFFSET) * self.size
    }

    /// The highest layer that is lower than `height`.
    pub(crate) fn layer_under(self, height: f32) -> i32 {
        let guess = (height / self.size - LAYER_OFFSET).floor() as i32;
        let is_under = |&layer: &i32| self.height(layer) < height;
        let near = [guess + 1, guess, guess - 1];
        near.into_iter().find(is_under).unwrap_or(guess - 2)
    }

    /// The cell that a column stands in or on, and the share of the way across that.
    pub(crate) fn locate(self, column: UVec2) -> (UVec2, Vec2) {
        let cell = (column / self.per_cell).min(self.lattice.cells() - 1);
        let steps = column - cell * self.per_cell;
        (cell, steps.as_vec2() / self.per_cell as f32)
    }

    /// Over a sample, it is that one's position bit for bit.
    pub(crate) fn position(self, column: UVec2) -> Vec2 {
        let (cell, share) = self.locate(column);
        let [from, to] = [cell, cell + 1].map(|sample| self.lattice.position(sample));
        Vec2::select(share.cmpeq(Vec2::ONE), to, from + share * (to - from))
    }

    /// The first column of each voxel of a cell.
    pub(crate) fn in_cell(self, cell: UVec2) -> impl Iterator<Item = UVec2> {
        Window::square(cell * self.per_cell, self.per_cell).samples()
    }

    pub(crate) fn last_column(self) -> UVec2 {
        self.lattice.cells() * self.per_cell
    }
}
