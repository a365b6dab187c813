//! The places of a block's samples, laid out for vector code.

use std::ops::Range;

use glam::Vec2;
use orogen_core::{Lattice, Rect, Window};

pub(super) struct BlockPoints {
    /// Of each sample, row by row.
    pub(super) xs: Vec<f32>,
    pub(super) zs: Vec<f32>,
}

impl BlockPoints {
    pub(super) fn new(block: Window, lattice: Lattice) -> Self {
        let (columns, rows) = lattice.axes(block);
        let mut zs = Vec::with_capacity(block.area());
        for &z in &rows {
            zs.resize(zs.len() + columns.len(), z);
        }
        let xs = columns.repeat(rows.len());
        Self { xs, zs }
    }

    pub(super) fn count(&self) -> usize {
        self.xs.len()
    }

    pub(super) fn at(&self, sample: usize) -> Vec2 {
        Vec2::new(self.xs[sample], self.zs[sample])
    }

    /// The samples of all rows that pass through `rect`.
    #[inline]
    pub(super) fn in_rows_of(&self, rect: Rect) -> Range<usize> {
        let first = self.zs.partition_point(|&z| z < rect.min.y);
        first..self.zs.partition_point(|&z| z <= rect.max.y).max(first)
    }
}
