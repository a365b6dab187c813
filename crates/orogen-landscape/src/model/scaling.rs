//! From one tier to the next, and wide blurs of a whole one.

use std::ops::Range;

use glam::Vec2;
use orogen_core::Window;
use orogen_core::simd::vectorised;

use super::maths::clamp;
use super::padded_grid::PaddedGrid;

/// The coarse samples around its parents that a warped window reads.
pub(crate) const DOUBLING_MARGIN: u32 = 3;
/// The farthest that a sample is warped, in coarse cells.
const LONGEST_WARP: f32 = 0.95;

/// `window` of the finer tier, by the four-point rule. `coarse` must be sloping.
pub(crate) fn doubled(coarse: &PaddedGrid, window: Window) -> PaddedGrid {
    let stride = coarse.stride();
    let mut along = vec![0.0; stride];
    let mut fine = vec![[0.0; 2]; stride - 2];
    PaddedGrid::from_rows(window, |row, values| {
        let first = coarse.index(coarse.window().start.with_y(row / 2)) - 1;
        let line = |below: usize| &coarse.cells()[first + below * stride - stride..][..stride];
        if row % 2 == 0 {
            along.copy_from_slice(line(1));
        } else {
            let lines = [0, 1, 2, 3].map(line);
            for (column, value) in along.iter_mut().enumerate() {
                *value = midway(lines.map(|line| line[column]));
            }
        }
        for (pair, four) in fine.iter_mut().zip(along.windows(4)) {
            *pair = [four[1], midway([four[0], four[1], four[2], four[3]])];
        }
        // The last coarse column has too few to its east, and no fine one after it is read.
        fine[stride - 3][0] = along[stride - 2];
        let skipped = (window.start.x - 2 * coarse.window().start.x) as usize;
        values.copy_from_slice(&fine.as_flattened()[skipped..][..values.len()]);
    })
}

#[inline(always)]
fn midway([a, b, c, d]: [f32; 4]) -> f32 {
    0.5 * (b + c) + 0.0625 * ((b + c) - (a + d))
}

/// Where each sample of a finer window is read from a coarse one.
pub(crate) struct GridWarp {
    window: Window,
    /// For each sample, the place of its cell in the coarse grid.
    cells: Vec<u32>,
    /// How far into that cell it lies, along each axis.
    easts: Vec<f32>,
    souths: Vec<f32>,
}

impl GridWarp {
    /// `east` and `south` move each sample, in fine cells.
    pub(crate) fn new(coarse: &PaddedGrid, east: &PaddedGrid, south: &PaddedGrid) -> Self {
        let window = east.window();
        let mut warp = Self {
            window,
            cells: vec![0; window.area()],
            easts: vec![0.0; window.area()],
            souths: vec![0.0; window.area()],
        };
        for row in window.rows() {
            let pushes = [east, south].map(|grid| grid.row_within(row, window));
            vectorised(
                #[inline(always)]
                || warp.aim_row(row, pushes, coarse),
            );
        }
        warp
    }

    #[inline(always)]
    fn aim_row(&mut self, row: u32, [east, south]: [&[f32]; 2], coarse: &PaddedGrid) {
        let width = east.len();
        let south = &south[..width];
        let first = self.window.index(self.window.start.with_y(row));
        let cells = &mut self.cells[first..][..width];
        let easts = &mut self.easts[first..][..width];
        let souths = &mut self.souths[first..][..width];
        let west = self.window.start.x;
        let parents = coarse.window();
        let stride = coarse.stride() as u32;
        for at in 0..width {
            let (x, within_x) = warped(west + at as u32, east[at], parents.columns());
            let (y, within_y) = warped(row, south[at], parents.rows());
            // A ring of ghosts comes before the first cell.
            cells[at] = (y + 1) * stride + x + 1;
            easts[at] = within_x;
            souths[at] = within_y;
        }
    }

    /// By Catmull and Rom's cubics. `coarse` must be sloping.
    pub(crate) fn cubic(&self, coarse: &PaddedGrid) -> PaddedGrid {
        let stride = coarse.stride();
        self.read(|cell, within| {
            let line = |row: usize| {
                glam::Vec4::from_slice(&coarse.cells()[cell + row * stride - stride - 1..])
            };
            let down = cubic_weights(within.y);
            let along =
                (line(0) * down.x + line(1) * down.y) + (line(2) * down.z + line(3) * down.w);
            let [a, b, c, d] = (along * cubic_weights(within.x)).to_array();
            (a + b) + (c + d)
        })
    }

    pub(crate) fn linear(&self, coarse: &PaddedGrid) -> PaddedGrid {
        let values = coarse.cells();
        self.read(|cell, within| {
            let along = |west: usize| values[west] + within.x * (values[west + 1] - values[west]);
            let north = along(cell);
            north + within.y * (along(cell + coarse.stride()) - north)
        })
    }

    #[inline(always)]
    fn read(&self, value: impl Fn(usize, Vec2) -> f32) -> PaddedGrid {
        PaddedGrid::from_rows(self.window, |row, values| {
            let first = self.window.index(self.window.start.with_y(row));
            let withins = self.easts[first..].iter().zip(&self.souths[first..]);
            let sources = self.cells[first..].iter().zip(withins);
            for (out, (&cell, (&east, &south))) in values.iter_mut().zip(sources) {
                *out = value(cell as usize, Vec2::new(east, south));
            }
        })
    }
}

/// The cell between `parents` in which a fine column or row lies after a `push`, counted from the
/// first, and how far into that cell.
#[inline(always)]
fn warped(fine: u32, push: f32, parents: Range<u32>) -> (u32, f32) {
    let push = clamp(0.5 * push, -LONGEST_WARP, LONGEST_WARP);
    // Counted from the cell before the parent, so that it is never negative.
    let offset = 1.0 + 0.5 * (fine % 2) as f32 + push;
    let before = (fine / 2) as i32 - 1;
    let whole = i32::from(offset >= 1.0) + i32::from(offset >= 2.0);
    let cell = (before + whole)
        .max(parents.start as i32)
        .min(parents.end as i32 - 2);
    let within = clamp(offset - (cell - before) as f32, 0.0, 1.0);
    (cell as u32 - parents.start, within)
}

#[inline(always)]
fn cubic_weights(t: f32) -> glam::Vec4 {
    let cubes = glam::Vec4::new(-0.5, 1.5, -1.5, 0.5);
    let squares = glam::Vec4::new(1.0, -2.5, 2.0, -0.5);
    let slopes = glam::Vec4::new(-0.5, 0.0, 0.5, 0.0);
    ((cubes * t + squares) * t + slopes) * t + glam::Vec4::Y
}

/// Every second sample of a whole grid, on the coarser tier's `whole`.
pub(crate) fn halved(fine: &PaddedGrid, whole: Window) -> PaddedGrid {
    PaddedGrid::from_fn(whole, |at| fine.at((2 * at).min(fine.window().end - 1)))
}

/// A whole grid under a bell with a spread of so many cells along each axis, at a cost that does
/// not depend on that.
pub(crate) fn blurred(grid: &PaddedGrid, spread: Vec2) -> PaddedGrid {
    let whole = grid.window();
    let [columns, rows] = whole.size().to_array().map(|count| count as usize);
    let mut values = grid.to_heights(whole).into_values();
    blur_columns(&mut values, columns, spread.y);
    let mut turned = transposed(&values, columns);
    blur_columns(&mut turned, rows, spread.x);
    let values = transposed(&turned, rows);
    PaddedGrid::from_rows(whole, |row, out| {
        out.copy_from_slice(&values[row as usize * columns..][..columns])
    })
}

/// A decaying mean runs down and up the columns twice. It starts from nothing beyond the ends, so
/// the result is divided by what becomes of a column of ones.
fn blur_columns(values: &mut [f32], columns: usize, spread: f32) {
    // Each of the four runs adds k / (1 − k)² to the variance, where k is the share that it keeps.
    let variance = (spread * spread / 4.0).max(1e-6);
    let kept = 1.0 - 2.0 / (1.0 + (1.0 + 4.0 * variance).sqrt());
    let mut ones = vec![1.0; values.len() / columns];
    for _ in 0..2 {
        run_down_and_up(values, columns, kept);
        run_down_and_up(&mut ones, 1, kept);
    }
    for (row, weight) in values.chunks_exact_mut(columns).zip(ones) {
        for value in row {
            *value /= weight;
        }
    }
}

fn run_down_and_up(values: &mut [f32], columns: usize, kept: f32) {
    let mut means = vec![0.0; columns];
    let mut take = |row: &mut [f32]| {
        vectorised(
            #[inline(always)]
            || {
                for (mean, value) in means.iter_mut().zip(row) {
                    *mean = kept * *mean + (1.0 - kept) * *value;
                    *value = *mean;
                }
            },
        );
    };
    values.chunks_exact_mut(columns).for_each(&mut take);
    values.chunks_exact_mut(columns).rev().for_each(take);
}

fn transposed(values: &[f32], columns: usize) -> Vec<f32> {
    let mut turned = Vec::with_capacity(values.len());
    for column in 0..columns {
        turned.extend(values[column..].iter().step_by(columns));
    }
    turned
}
