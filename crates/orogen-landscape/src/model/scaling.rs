//! From one tier to the next, and wide blurs of a whole one.

use glam::{UVec2, Vec2};
use orogen_core::Window;
use orogen_core::simd::vectorised;

use super::grid::Grid;

/// The coarse samples around its parents that a warped window reads.
pub(crate) const DOUBLING_MARGIN: u32 = 3;
/// The farthest that a sample is warped, in coarse cells.
const LONGEST_WARP: f32 = 0.95;

/// `window` of the finer tier, by the four-point rule. `coarse` must be sloping.
pub(crate) fn doubled(coarse: &Grid, window: Window) -> Grid {
    let stride = coarse.stride();
    let mut along = vec![0.0; stride];
    Grid::from_rows(window, |row, values| {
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
        for (value, column) in values.iter_mut().zip(window.columns()) {
            let west = (column / 2 - coarse.window().start.x) as usize + 1;
            *value = if column % 2 == 0 {
                along[west]
            } else {
                midway([
                    along[west - 1],
                    along[west],
                    along[west + 1],
                    along[west + 2],
                ])
            };
        }
    })
}

#[inline(always)]
fn midway([a, b, c, d]: [f32; 4]) -> f32 {
    0.5 * (b + c) + 0.0625 * ((b + c) - (a + d))
}

/// Where each sample of a finer window is read from a coarse one.
pub(crate) struct Warp {
    window: Window,
    /// The cell's place in the coarse grid, and how far into that cell.
    sources: Vec<(u32, Vec2)>,
}

impl Warp {
    /// `east` and `south` move each sample, in fine cells.
    pub(crate) fn new(coarse: &Grid, east: &Grid, south: &Grid) -> Self {
        let window = east.window();
        let first = coarse.window().start.as_ivec2();
        let last_cell = coarse.window().end.as_ivec2() - 2;
        let mut sources = Vec::with_capacity(window.area());
        for row in window.rows() {
            let pushes = east
                .row_within(row, window)
                .iter()
                .zip(south.row_within(row, window));
            for (column, (&east, &south)) in window.columns().zip(pushes) {
                let at = UVec2::new(column, row);
                let push = (0.5 * Vec2::new(east, south))
                    .clamp(Vec2::splat(-LONGEST_WARP), Vec2::splat(LONGEST_WARP));
                // Counted from the cell before the parent, so that it is never negative.
                let offset = 1.0 + 0.5 * (at & 1).as_vec2() + push;
                let before = (at / 2).as_ivec2() - 1;
                let cell = (before + offset.as_ivec2()).clamp(first, last_cell);
                let within = (offset - (cell - before).as_vec2()).clamp(Vec2::ZERO, Vec2::ONE);
                sources.push((coarse.index(cell.as_uvec2()) as u32, within));
            }
        }
        Self { window, sources }
    }

    /// By Catmull and Rom's cubics. `coarse` must be sloping.
    pub(crate) fn cubic(&self, coarse: &Grid) -> Grid {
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

    pub(crate) fn linear(&self, coarse: &Grid) -> Grid {
        let values = coarse.cells();
        self.read(|cell, within| {
            let along = |west: usize| values[west] + within.x * (values[west + 1] - values[west]);
            let north = along(cell);
            north + within.y * (along(cell + coarse.stride()) - north)
        })
    }

    #[inline(always)]
    fn read(&self, value: impl Fn(usize, Vec2) -> f32) -> Grid {
        let width = self.window.width();
        Grid::from_rows(self.window, |row, values| {
            let sources = &self.sources[(row - self.window.start.y) as usize * width..];
            for (out, &(cell, within)) in values.iter_mut().zip(sources) {
                *out = value(cell as usize, within);
            }
        })
    }
}

#[inline(always)]
fn cubic_weights(t: f32) -> glam::Vec4 {
    let cubes = glam::Vec4::new(-0.5, 1.5, -1.5, 0.5);
    let squares = glam::Vec4::new(1.0, -2.5, 2.0, -0.5);
    let slopes = glam::Vec4::new(-0.5, 0.0, 0.5, 0.0);
    ((cubes * t + squares) * t + slopes) * t + glam::Vec4::Y
}

/// Every second sample of a whole grid, on the coarser tier's `whole`.
pub(crate) fn halved(fine: &Grid, whole: Window) -> Grid {
    Grid::from_fn(whole, |at| fine.at((2 * at).min(fine.window().end - 1)))
}

/// A whole grid under a bell with a spread of so many cells along each axis, at a cost that does
/// not depend on that.
pub(crate) fn blurred(grid: &Grid, spread: Vec2) -> Grid {
    let whole = grid.window();
    let [columns, rows] = whole.size().to_array().map(|count| count as usize);
    let mut values = grid.to_heights(whole).into_values();
    blur_columns(&mut values, columns, spread.y);
    let mut turned = transposed(&values, columns);
    blur_columns(&mut turned, rows, spread.x);
    let values = transposed(&turned, rows);
    Grid::from_rows(whole, |row, out| {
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
