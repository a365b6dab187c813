//! Values on a window with a ring of ghosts around it, so that a stencil is one flat loop.
//!
//! Where a window is cut from a larger grid its ghosts are wrong, and each stencil spreads that one
//! sample inwards. Callers allow for it with a margin.

use std::mem::take;

use glam::UVec2;
use orogen_core::simd::vectorised;
use orogen_core::{Heights, Window};
use serde::{Deserialize, Serialize};

use super::maths::lerp;
use super::spares;
use crate::flood::RING;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct PaddedGrid {
    window: Window,
    /// Row by row, with the ghosts.
    #[serde(with = "orogen_core::as_bytes")]
    values: Vec<f32>,
}

impl Drop for PaddedGrid {
    fn drop(&mut self) {
        spares::give_back(take(&mut self.values));
    }
}

impl PaddedGrid {
    pub(crate) fn filled(window: Window, value: f32) -> Self {
        let mut grid = Self::unset(window);
        grid.values.fill(value);
        grid
    }

    /// Every value is still to be written.
    fn unset(window: Window) -> Self {
        Self {
            window,
            values: spares::take((window.size() + 2).element_product() as usize),
        }
    }

    /// Has `fill` set all of each row, which it gets with its number.
    pub(crate) fn from_rows(window: Window, mut fill: impl FnMut(u32, &mut [f32])) -> Self {
        let mut grid = Self::unset(window);
        for row in window.rows() {
            let first = grid.index(window.start.with_y(row));
            fill(row, &mut grid.values[first..][..window.width()]);
        }
        grid.repeat_border();
        grid
    }

    pub(crate) fn from_fn(window: Window, value: impl Fn(UVec2) -> f32) -> Self {
        Self::from_rows(window, |row, values| {
            for (out, column) in values.iter_mut().zip(window.columns()) {
                *out = value(UVec2::new(column, row));
            }
        })
    }

    /// A part of `heights`.
    pub(crate) fn of(heights: &Heights, window: Window) -> Self {
        Self::from_rows(window, |row, values| {
            values.copy_from_slice(heights.row_within(row, window))
        })
    }

    pub(crate) fn window(&self) -> Window {
        self.window
    }

    pub(crate) fn to_heights(&self, part: Window) -> Heights {
        let mut values = Vec::with_capacity(part.area());
        for row in part.rows() {
            values.extend_from_slice(self.row_within(row, part));
        }
        Heights::new(part, values)
    }

    pub(crate) fn crop(&self, part: Window) -> Self {
        Self::from_rows(part, |row, values| {
            values.copy_from_slice(self.row_within(row, part))
        })
    }

    /// Copies the samples of `part`, whose window must lie within this one, but not its ghosts.
    pub(crate) fn paste(&mut self, part: &Self) {
        for row in part.window.rows() {
            let first = self.index(part.window.start.with_y(row));
            let values = part.row_within(row, part.window);
            self.values[first..][..values.len()].copy_from_slice(values);
        }
    }

    /// All values, the ghosts too, as a grid whose border they are.
    pub(crate) fn into_padded(mut self) -> Heights {
        Heights::new(
            Window::whole(self.window.size() + 2),
            take(&mut self.values),
        )
    }

    /// The reverse of [`Self::into_padded`].
    pub(crate) fn from_padded(window: Window, values: Vec<f32>) -> Self {
        let mut grid = Self { window, values };
        grid.repeat_border();
        grid
    }

    /// All values, the ghosts too.
    pub(crate) fn cells(&self) -> &[f32] {
        &self.values
    }

    pub(crate) fn cells_mut(&mut self) -> &mut [f32] {
        &mut self.values
    }

    #[inline]
    pub(crate) fn stride(&self) -> usize {
        self.window.width() + 2
    }

    /// A sample's place among the [`Self::cells`].
    #[inline]
    pub(crate) fn index(&self, at: UVec2) -> usize {
        let local = at + 1 - self.window.start;
        local.y as usize * self.stride() + local.x as usize
    }

    #[inline]
    pub(crate) fn at(&self, at: UVec2) -> f32 {
        self.values[self.index(at)]
    }

    pub(crate) fn row_within(&self, row: u32, part: Window) -> &[f32] {
        &self.values[self.index(part.start.with_y(row))..][..part.width()]
    }

    /// Each ghost's place among the [`Self::cells`], with that of the sample nearest to it.
    pub(crate) fn ghosts(&self) -> Vec<(usize, usize)> {
        let stride = self.stride();
        let last_row = self.values.len() - stride;
        let mut ghosts = Vec::new();
        for column in 0..stride {
            let inner = column.clamp(1, stride - 2);
            ghosts.push((column, stride + inner));
            ghosts.push((last_row + column, last_row - stride + inner));
        }
        for west in (stride..last_row).step_by(stride) {
            ghosts.push((west, west + 1));
            ghosts.push((west + stride - 1, west + stride - 2));
        }
        ghosts
    }

    /// A grid with `value` of the values of `grids` at each sample. All share one window.
    #[inline(always)]
    pub(crate) fn combine<const N: usize>(
        grids: [&Self; N],
        value: impl Fn([f32; N]) -> f32,
    ) -> Self {
        Self::stencil(
            grids,
            [],
            #[inline(always)]
            |here, []| value(here),
        )
    }

    /// As [`Self::combine`], also with the eight neighbours in each of `rings`, in the order of
    /// [`RING`].
    #[inline(always)]
    pub(crate) fn stencil<const N: usize, const R: usize>(
        grids: [&Self; N],
        rings: [&Self; R],
        value: impl Fn([f32; N], [[f32; 8]; R]) -> f32,
    ) -> Self {
        let mut result = Self::unset(grids[0].window);
        let inputs = grids.map(|grid| grid.beside([0, 0]));
        let rings = rings.map(|grid| RING.map(|step| grid.beside(step)));
        let out = &mut result.values[grids[0].stride() + 1..][..inputs[0].len()];
        vectorised(
            #[inline(always)]
            || fill(out, inputs, rings, value),
        );
        result.repeat_border();
        result
    }

    /// The value of each sample's neighbour, from the first sample to the last.
    #[inline]
    fn beside(&self, [x, z]: [i32; 2]) -> &[f32] {
        let first = (z + 1) as usize * self.stride() + (x + 1) as usize;
        &self.values[first..][..self.values.len() - 2 * self.stride() - 2]
    }

    #[inline(always)]
    pub(crate) fn map(&self, value: impl Fn(f32) -> f32) -> Self {
        Self::combine(
            [self],
            #[inline(always)]
            |[own]| value(own),
        )
    }

    #[inline(always)]
    pub(crate) fn zip(&self, other: &Self, value: impl Fn(f32, f32) -> f32) -> Self {
        Self::combine(
            [self, other],
            #[inline(always)]
            |[own, other]| value(own, other),
        )
    }

    pub(crate) fn plus(&self, other: &Self) -> Self {
        self.zip(other, |own, other| own + other)
    }

    pub(crate) fn minus(&self, other: &Self) -> Self {
        self.zip(other, |own, other| own - other)
    }

    pub(crate) fn times(&self, other: &Self) -> Self {
        self.zip(other, |own, other| own * other)
    }

    /// Averaged so many times with the weights 1, 2, 1 along each axis.
    pub(crate) fn smoothed(&self, passes: u32) -> Self {
        let once = |grid: &Self| {
            Self::stencil(
                [grid],
                [grid],
                #[inline(always)]
                |[own], [ring]| {
                    let sides = (ring[0] + ring[4]) + (ring[2] + ring[6]);
                    let corners = (ring[1] + ring[5]) + (ring[3] + ring[7]);
                    0.25 * own + 0.125 * sides + 0.0625 * corners
                },
            )
        };
        (1..passes).fold(once(self), |grid, _| once(&grid))
    }

    /// As [`Self::smoothed`], for heights: a plane stays as it is up to the border. It is sloping.
    pub(crate) fn rounded(&self, passes: u32) -> Self {
        (0..passes).fold(self.clone().sloping(), |grid, _| grid.smoothed(1).sloping())
    }

    /// Heights that have gone a `share` of the way to being smoothed once.
    pub(crate) fn softened(self, share: f32) -> Self {
        let heights = self.sloping();
        heights.zip(&heights.smoothed(1), |height, smooth| {
            lerp(height, smooth, share)
        })
    }

    /// With ghosts that continue the slope at the border, as heights should have.
    #[must_use]
    pub(crate) fn sloping(mut self) -> Self {
        self.set_ghosts(|border, inner| 2.0 * border - inner);
        self
    }

    /// With ghosts of one value.
    #[must_use]
    pub(crate) fn surrounded_by(mut self, value: f32) -> Self {
        self.set_ghosts(|_, _| value);
        self
    }

    fn repeat_border(&mut self) {
        self.set_ghosts(|border, _| border);
    }

    /// `ghost` takes the values of the nearest sample and of the one behind it.
    fn set_ghosts(&mut self, ghost: impl Fn(f32, f32) -> f32) {
        let stride = self.stride();
        let last_row = self.values.len() - stride;
        for row in self.values[stride..last_row].chunks_exact_mut(stride) {
            row[0] = ghost(row[1], row[2]);
            row[stride - 1] = ghost(row[stride - 2], row[stride - 3]);
        }
        let values = &mut self.values;
        for north in 0..stride {
            let south = last_row + north;
            values[north] = ghost(values[north + stride], values[north + 2 * stride]);
            values[south] = ghost(values[south - stride], values[south - 2 * stride]);
        }
    }
}

/// Cutting every input to one length first lets the compiler drop the bounds checks.
#[inline(always)]
fn fill<const N: usize, const R: usize>(
    out: &mut [f32],
    mut inputs: [&[f32]; N],
    mut rings: [[&[f32]; 8]; R],
    value: impl Fn([f32; N], [[f32; 8]; R]) -> f32,
) {
    let count = out.len();
    for input in &mut inputs {
        *input = &input[..count];
    }
    for input in rings.as_flattened_mut() {
        *input = &input[..count];
    }
    for index in 0..count {
        let mut here = [0.0; N];
        let mut around = [[0.0; 8]; R];
        for input in 0..N {
            here[input] = inputs[input][index];
        }
        for ring in 0..R {
            for way in 0..8 {
                around[ring][way] = rings[ring][way][index];
            }
        }
        out[index] = value(here, around);
    }
}
