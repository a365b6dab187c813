//! The plate at one resolution. A coarse sample is free to move only if all its children are.

use orogen_core::Heights;

use super::bands::{self, BandedRows, SPREAD, Stencil};

/// The samples of padding around the grid, which a stencil may reach.
const MARGIN: usize = 2;

pub(super) struct MultigridLevel {
    along_x: Vec<BandedRows>,
    along_z: Vec<BandedRows>,
    stencils: Vec<Stencil>,
    /// The samples that may move, row by row.
    free: Vec<FreeSample>,
    /// The rise of each sample of the padded grid. Only those of free samples are ever written.
    rises: Vec<f64>,
}

#[derive(Clone, Copy)]
struct FreeSample {
    column: u32,
    row: u32,
    stencil: u32,
}

impl MultigridLevel {
    pub(super) fn finest(heights: &Heights) -> Self {
        let columns = heights.window().width();
        let values = heights.values();
        let is_void = |column: usize, row: usize| values[row * columns + column].is_nan();
        let rows = values.len() / columns;
        Self::new(bands::finest(columns), bands::finest(rows), is_void)
    }

    /// The next level, unless the voids are too narrow to have one.
    pub(super) fn coarser(&self) -> Option<Self> {
        let columns = self.along_x.len();
        let rows = self.along_z.len();
        if columns.max(rows) <= 3 {
            return None;
        }
        let mut is_free = vec![false; columns * rows];
        for index in self.indices() {
            is_free[index] = true;
        }
        let children = |at: usize, end: usize| (2 * at).saturating_sub(2)..end.min(2 * at + 2);
        let has_free_children = |column: usize, row: usize| {
            let is_free_row = |row| children(column, columns).all(|x| is_free[row * columns + x]);
            children(row, rows).all(is_free_row)
        };
        let along_x = bands::coarser(&self.along_x);
        let level = Self::new(along_x, bands::coarser(&self.along_z), has_free_children);
        (!level.free.is_empty()).then_some(level)
    }

    fn new(
        along_x: Vec<BandedRows>,
        along_z: Vec<BandedRows>,
        is_free: impl Fn(usize, usize) -> bool,
    ) -> Self {
        let (x_kinds, of_columns) = bands::kinds(&along_x);
        let (z_kinds, of_rows) = bands::kinds(&along_z);
        let mut stencils = Vec::new();
        for &z in &z_kinds {
            stencils.extend(x_kinds.iter().map(|&x| bands::stencil(x, z)));
        }
        let mut free = Vec::new();
        for (row, z_kind) in of_rows.iter().enumerate() {
            for (column, x_kind) in of_columns.iter().enumerate() {
                if is_free(column, row) {
                    free.push(FreeSample {
                        column: column as u32,
                        row: row as u32,
                        stencil: (z_kind * x_kinds.len() + x_kind) as u32,
                    });
                }
            }
        }
        Self {
            rises: vec![0.0; (along_x.len() + 2 * MARGIN) * (along_z.len() + 2 * MARGIN)],
            along_x,
            along_z,
            stencils,
            free,
        }
    }

    /// The places of the free samples in the grid without its padding.
    pub(super) fn indices(&self) -> impl Iterator<Item = usize> {
        let index =
            |free: &FreeSample| free.row as usize * self.along_x.len() + free.column as usize;
        self.free.iter().map(index)
    }

    /// The force on each free sample of a plate that is bent to `heights`.
    pub(super) fn forces(&self, heights: &Heights) -> Vec<f64> {
        let last = heights.window().size() - 1;
        let force = |free: &FreeSample| {
            let own = f64::from(heights.row(free.row)[free.column as usize]);
            let mut force = 0.0;
            // A stencil's weights are 0 beyond the grid, and their sum is 0.
            for (row, weights) in (free.row..).zip(&self.stencils[free.stencil as usize]) {
                let row = heights.row(row.saturating_sub(2).min(last.y));
                for (column, weight) in (free.column..).zip(weights) {
                    let height = row[column.saturating_sub(2).min(last.x) as usize];
                    force -= weight * (f64::from(height) - own);
                }
            }
            force
        };
        self.free.iter().map(force).collect()
    }

    /// The force with which each free sample resists these rises.
    pub(super) fn resistance(&mut self, rises: &[f64]) -> Vec<f64> {
        for (&free, &rise) in self.free.iter().zip(rises) {
            let at = self.padded(free);
            self.rises[at] = rise;
        }
        self.free.iter().map(|&free| self.resists(free)).collect()
    }

    pub(super) fn clear(&mut self) {
        for &free in &self.free {
            let at = self.padded(free);
            self.rises[at] = 0.0;
        }
    }

    pub(super) fn rises(&self) -> Vec<f64> {
        let rise = |&free: &FreeSample| self.rises[self.padded(free)];
        self.free.iter().map(rise).collect()
    }

    /// One sweep of Gauss and Seidel forwards, and one back.
    pub(super) fn relax(&mut self, forces: &[f64]) {
        let forwards = 0..self.free.len();
        for index in forwards.clone().chain(forwards.rev()) {
            let free = self.free[index];
            let give = self.stencils[free.stencil as usize][2][2].recip();
            let at = self.padded(free);
            self.rises[at] += (forces[index] - self.resists(free)) * give;
        }
    }

    /// What the present rises leave of `forces`, gathered on the free samples of `coarse`.
    pub(super) fn unbalanced(&self, forces: &[f64], coarse: &Self) -> Vec<f64> {
        let mut left = vec![0.0; self.rises.len()];
        for (&free, force) in self.free.iter().zip(forces) {
            left[self.padded(free)] = force - self.resists(free);
        }
        let gather = |&parent: &FreeSample| {
            let mut sum = 0.0;
            self.for_children(parent, |at, weight| sum += weight * left[at]);
            sum
        };
        coarse.free.iter().map(gather).collect()
    }

    /// Adds the splines of the free samples of `coarse`, each times its rise.
    pub(super) fn add_coarse(&mut self, coarse: &Self, coarse_rises: &[f64]) {
        let mut rises = std::mem::take(&mut self.rises);
        for (&parent, rise) in coarse.free.iter().zip(coarse_rises) {
            self.for_children(parent, |at, weight| rises[at] += weight * rise);
        }
        self.rises = rises;
    }

    /// Visits the padded place and the weight of each child that lies in the grid.
    fn for_children(&self, parent: FreeSample, mut visit: impl FnMut(usize, f64)) {
        let columns = MARGIN..MARGIN + self.along_x.len();
        let rows = MARGIN..MARGIN + self.along_z.len();
        let first = |at: u32| 2 * at as usize + MARGIN - 2;
        for (row, row_weight) in (first(parent.row)..).zip(SPREAD) {
            for (column, weight) in (first(parent.column)..).zip(SPREAD) {
                if rows.contains(&row) && columns.contains(&column) {
                    visit(row * self.stride() + column, row_weight * weight);
                }
            }
        }
    }

    #[inline]
    fn resists(&self, free: FreeSample) -> f64 {
        let stride = self.stride();
        let first = self.padded(free) - 2 * stride - 2;
        let mut sums = [0.0; 5];
        for (row, weights) in self.stencils[free.stencil as usize].iter().enumerate() {
            let rises = &self.rises[first + row * stride..][..5];
            for column in 0..5 {
                sums[column] += weights[column] * rises[column];
            }
        }
        (sums[0] + sums[4] + sums[2]) + (sums[1] + sums[3])
    }

    fn padded(&self, free: FreeSample) -> usize {
        (free.row as usize + MARGIN) * self.stride() + free.column as usize + MARGIN
    }

    fn stride(&self) -> usize {
        self.along_x.len() + 2 * MARGIN
    }
}
