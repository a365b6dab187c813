//! The ground's gradient at a scale: its mean under a tent, from two box filters.
//!
//! Running sums make the cost independent of the radius. They are whole numbers, so a sample's
//! mean is the same in every window.

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use glam::{UVec2, Vec2};
use orogen_core::simd::vectorised;
use orogen_core::{Heights, Window};

/// The steps into which a grade of 1 is divided for summing.
const STEPS: f32 = 16_777_216.0;

/// Steeper grades count as this, so that no sum overflows.
const STEEPEST: f32 = 1e6;

/// How many samples around a point its gradient reads, at a `radius` in metres.
pub(crate) fn margin(radius: Option<f32>, spacing: Vec2) -> u32 {
    radius.map_or(1, |radius| radius_in_samples(radius, spacing).max_element())
}

/// A `radius` in metres as the nearest whole number of samples along each axis, at least one.
pub(crate) fn radius_in_samples(radius: f32, spacing: Vec2) -> UVec2 {
    (radius / spacing + 0.5).as_uvec2().max(UVec2::ONE)
}

/// The gradients of one window, computed when a row first asks for those at a radius.
#[derive(Debug)]
pub(crate) struct WideGradients {
    window: Window,
    by_radius: RefCell<Vec<(UVec2, Rc<[Heights; 2]>)>>,
}

impl WideGradients {
    pub(crate) fn new(window: Window) -> Self {
        Self {
            window,
            by_radius: RefCell::default(),
        }
    }

    /// The window's part of one row. `heights` must be the same in every call.
    pub(crate) fn row(&self, heights: &Heights, spacing: Vec2, radius: f32, row: u32) -> Vec<Vec2> {
        let radius = radius_in_samples(radius, spacing);
        let [along_x, along_z] = &*self.at_radius(heights, spacing, radius);
        let pairs = along_x.row(row).iter().zip(along_z.row(row));
        pairs.map(|(&x, &z)| Vec2::new(x, z)).collect()
    }

    fn at_radius(&self, heights: &Heights, spacing: Vec2, radius: UVec2) -> Rc<[Heights; 2]> {
        let mut by_radius = self.by_radius.borrow_mut();
        if let Some((_, known)) = by_radius.iter().find(|(known, _)| *known == radius) {
            return Rc::clone(known);
        }
        let means = Rc::new(mean_gradients(heights, self.window, spacing, radius));
        by_radius.push((radius, Rc::clone(&means)));
        means
    }
}

/// The mean rise for each metre along X and along Z. Near the border it is the mean of what ground
/// there is, so that a plane keeps its own.
fn mean_gradients(heights: &Heights, window: Window, spacing: Vec2, radius: UVec2) -> [Heights; 2] {
    // The differences themselves reach one sample.
    let reach = radius - 1;
    let read = widened(window, reach, heights.window());
    let mut along_x = Vec::with_capacity(read.area());
    let mut along_z = Vec::with_capacity(read.area());
    let mut gradients = vec![Vec2::ZERO; read.width()];
    for row in read.rows() {
        heights.gradients(read.start.with_y(row), spacing, &mut gradients);
        along_x.extend(gradients.iter().map(|gradient| gradient.x));
        along_z.extend(gradients.iter().map(|gradient| gradient.y));
    }
    let second = reach / 2;
    let between = widened(window, second, read);
    [along_x, along_z].map(|grades| {
        vectorised(
            #[inline(always)]
            || {
                let once = box_means(&Heights::new(read, grades), between, reach - second);
                box_means(&once, window, second)
            },
        )
    })
}

fn widened(window: Window, reach: UVec2, limit: Window) -> Window {
    Window {
        start: window.start.saturating_sub(reach).max(limit.start),
        end: window.end.saturating_add(reach).min(limit.end),
    }
}

/// For each sample of `window`, the mean of the `grades` within `reach` along both axes.
#[inline(always)]
fn box_means(grades: &Heights, window: Window, reach: UVec2) -> Heights {
    let read = grades.window();
    let around = |at| widened(Window::square(at, 1), reach, read);
    let span = |column| around(window.start.with_x(column)).columns();
    let offset = |column: u32| (column - read.start.x) as usize;
    let spans: Vec<Range<usize>> = window
        .columns()
        .map(span)
        .map(|span| offset(span.start)..offset(span.end))
        .collect();
    let widths: Vec<f32> = spans.iter().map(|span| span.len() as f32).collect();

    let mut sums = ColumnSums::new(grades);
    let mut means = Heights::filled(window, 0.0);
    for (row, means) in means.rows_mut() {
        let rows = around(window.start.with_y(row)).rows();
        let depth = rows.len() as f32;
        let west_of = sums.move_to(rows);
        for (mean, span) in means.iter_mut().zip(&spans) {
            *mean = west_of[span.end].wrapping_sub(west_of[span.start]) as f32;
        }
        for (mean, width) in means.iter_mut().zip(&widths) {
            *mean /= STEPS * (width * depth);
        }
    }
    means
}

/// The grades of some rows in whole steps, summed down each column.
struct ColumnSums {
    window: Window,
    steps: Vec<i64>,
    rows: Range<u32>,
    sums: Vec<i64>,
    sums_to_the_west: Vec<i64>,
}

impl ColumnSums {
    #[inline(always)]
    fn new(grades: &Heights) -> Self {
        let window = grades.window();
        let in_steps = |grade: &f32| (STEPS * grade.clamp(-STEEPEST, STEEPEST)) as i64;
        Self {
            window,
            steps: grades.values().iter().map(in_steps).collect(),
            rows: window.start.y..window.start.y,
            sums: vec![0; window.width()],
            sums_to_the_west: vec![0; window.width() + 1],
        }
    }

    /// Moves south to `rows`, and returns the sum of all their samples to the west of each column.
    #[inline(always)]
    fn move_to(&mut self, rows: Range<u32>) -> &[i64] {
        let first_of = |row| self.window.index(self.window.start.with_y(row));
        for entering in self.rows.end..rows.end {
            for (sum, steps) in self.sums.iter_mut().zip(&self.steps[first_of(entering)..]) {
                *sum += steps;
            }
        }
        for leaving in self.rows.start..rows.start {
            for (sum, steps) in self.sums.iter_mut().zip(&self.steps[first_of(leaving)..]) {
                *sum -= steps;
            }
        }
        self.rows = rows;
        let mut total = 0_i64;
        for (to_the_west, &sum) in self.sums_to_the_west[1..].iter_mut().zip(&self.sums) {
            total = total.wrapping_add(sum);
            *to_the_west = total;
        }
        &self.sums_to_the_west
    }
}
