//! One value for each sample of a window.

use glam::{UVec2, Vec2};
use serde::{Deserialize, Serialize};

use crate::Window;
use crate::simd::vectorised;

/// The heights of a window of a grid, first row first. Samples are addressed in the whole grid.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Heights {
    window: Window,
    #[serde(with = "crate::as_bytes")]
    values: Vec<f32>,
}

impl Heights {
    /// Wraps `values`, which must hold one value for each sample of `window`.
    pub fn new(window: Window, values: Vec<f32>) -> Self {
        assert_eq!(
            values.len(),
            window.area(),
            "one value for each sample of {window:?}"
        );
        Self { window, values }
    }

    /// The same value everywhere.
    pub fn filled(window: Window, value: f32) -> Self {
        Self {
            window,
            values: vec![value; window.area()],
        }
    }

    /// Evaluates `height` at each sample.
    pub fn from_fn(window: Window, height: impl FnMut(UVec2) -> f32) -> Self {
        let mut values = Vec::with_capacity(window.area());
        window
            .samples()
            .map(height)
            .for_each(|value| values.push(value));
        Self { window, values }
    }

    /// A whole grid from rows of equal length.
    pub fn from_rows(rows: &[Vec<f32>]) -> Self {
        let columns = rows.first().map_or(0, Vec::len);
        Self::new(
            Window::new(0..columns as u32, 0..rows.len() as u32),
            rows.concat(),
        )
    }

    /// The samples held.
    #[inline]
    pub fn window(&self) -> Window {
        self.window
    }

    /// All values, first row first.
    #[inline]
    pub fn values(&self) -> &[f32] {
        &self.values
    }

    /// All values, first row first.
    #[inline]
    pub fn values_mut(&mut self) -> &mut [f32] {
        &mut self.values
    }

    /// All values, first row first.
    pub fn into_values(self) -> Vec<f32> {
        self.values
    }

    /// The value at a sample of the window.
    #[inline]
    pub fn at(&self, sample: UVec2) -> f32 {
        self.values[self.window.index(sample)]
    }

    /// The window's part of one row.
    #[inline]
    pub fn row(&self, row: u32) -> &[f32] {
        self.row_within(row, self.window)
    }

    /// The part of one row that lies in the columns of `part`.
    #[inline]
    pub fn row_within(&self, row: u32, part: Window) -> &[f32] {
        &self.values[self.window.index(UVec2::new(part.start.x, row))..][..part.width()]
    }

    /// A copy of a part of the window.
    pub fn crop(&self, part: Window) -> Self {
        let mut values = Vec::with_capacity(part.area());
        part.rows()
            .for_each(|row| values.extend_from_slice(self.row_within(row, part)));
        Self {
            window: part,
            values,
        }
    }

    /// The same values as a grid of their own, which starts at column and row 0.
    pub fn rebased(self) -> Self {
        self.moved_to(UVec2::ZERO)
    }

    /// The same values with another first sample.
    pub fn moved_to(self, start: UVec2) -> Self {
        Self {
            window: self.window.moved_to(start),
            ..self
        }
    }

    /// The lowest and the highest value.
    pub fn range(&self) -> (f32, f32) {
        // Comparing in the integers' total order vectorises, and does not leave the choice
        // between 0 and -0 to the platform.
        let ordered = |bits: i32| bits ^ ((bits >> 31) & i32::MAX);
        let keys = self
            .values
            .iter()
            .map(|value| ordered(value.to_bits() as i32));
        let (low, high) = vectorised(
            #[inline(always)]
            || keys.fold((i32::MAX, i32::MIN), |(l, h), key| (l.min(key), h.max(key))),
        );
        (
            f32::from_bits(ordered(low) as u32),
            f32::from_bits(ordered(high) as u32),
        )
    }

    /// The bilinear value at a fractional sample, clamped to the window.
    #[inline]
    pub fn interpolate(&self, at: Vec2) -> f32 {
        let last = self.window.end - 1;
        let at = at.clamp(self.window.start.as_vec2(), last.as_vec2());
        let low = at.as_uvec2();
        let high = (low + 1).min(last);
        let t = at - low.as_vec2();
        let along = |row| {
            let left = self.at(UVec2::new(low.x, row));
            left + t.x * (self.at(UVec2::new(high.x, row)) - left)
        };
        let near = along(low.y);
        near + t.y * (along(high.y) - near)
    }

    /// The height of the full-resolution mesh at a fractional sample, clamped to the window.
    pub fn on_surface(&self, at: Vec2) -> f32 {
        let at = at.clamp(self.window.start.as_vec2(), (self.window.end - 1).as_vec2());
        let low = at.as_uvec2().min(self.window.end - 2);
        let t = at - low.as_vec2();
        let [east, south] = [UVec2::X, UVec2::Y].map(|step| self.at(low + step));
        if t.x + t.y <= 1.0 {
            self.at(low) + t.x * (east - self.at(low)) + t.y * (south - self.at(low))
        } else {
            self.at(low + 1)
                + (1.0 - t.x) * (south - self.at(low + 1))
                + (1.0 - t.y) * (east - self.at(low + 1))
        }
    }

    /// The rise for each metre along X and Z, by central differences; one-sided on the window's
    /// border.
    #[inline]
    pub fn gradient(&self, at: UVec2, spacing: Vec2) -> Vec2 {
        let low = at.saturating_sub(UVec2::ONE).max(self.window.start);
        let high = (at + 1).min(self.window.end - 1);
        let rise = Vec2::new(
            self.at(at.with_x(high.x)) - self.at(at.with_x(low.x)),
            self.at(at.with_y(high.y)) - self.at(at.with_y(low.y)),
        );
        rise / ((high - low).as_vec2() * spacing)
    }

    /// Sets [`Self::gradient`] for a run of samples from `first` to the east.
    pub fn gradients(&self, first: UVec2, spacing: Vec2, gradients: &mut [Vec2]) {
        let last = gradients.len() - 1;
        let run = Window {
            start: first,
            end: first + UVec2::new(last as u32 + 1, 1),
        };
        let north = first.y.saturating_sub(1).max(self.window.start.y);
        let south = (first.y + 1).min(self.window.end.y - 1);
        let span = Vec2::new(2.0, (south - north) as f32) * spacing;
        let along = self.row_within(first.y, run).windows(3);
        let across = self
            .row_within(north, run)
            .iter()
            .zip(self.row_within(south, run));
        let inner = gradients[1..].iter_mut().zip(along).zip(across.skip(1));
        for ((gradient, along), (north, south)) in inner {
            *gradient = Vec2::new(along[2] - along[0], south - north) / span;
        }
        gradients[0] = self.gradient(first, spacing);
        gradients[last] = self.gradient(run.end - 1, spacing);
    }

    /// The bilinear value of a whole grid at `fraction` of the way from its first to its last
    /// sample.
    #[inline]
    pub fn stretched(&self, fraction: Vec2) -> f32 {
        self.interpolate(fraction * (self.window.end - 1).as_vec2())
    }

    /// Copies the values of `part`, whose window must lie within this one.
    pub fn paste(&mut self, part: &Self) {
        self.paste_part(part, part.window);
    }

    /// Copies a `part` of `other` in, which both must hold.
    pub fn paste_part(&mut self, other: &Self, part: Window) {
        for row in part.rows() {
            let first = self.window.index(part.start.with_y(row));
            self.values[first..][..part.width()].copy_from_slice(other.row_within(row, part));
        }
    }

    /// Each row's number and values.
    pub fn rows_mut(&mut self) -> impl Iterator<Item = (u32, &mut [f32])> {
        self.window
            .rows()
            .zip(self.values.chunks_mut(self.window.width()))
    }
}
