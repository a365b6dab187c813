//! The ground's gradient at a scale: its mean under a tent, from two box filters.
//!
//! Running sums make the cost independent of the radius. They are whole numbers, so a sample's
//! mean is the same in every window.

use std::cell::RefCell;
use std::rc::Rc;

use glam::{UVec2, Vec2};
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
        let once = box_means(&Heights::new(read, grades), between, reach - second);
        box_means(&once, window, second)
    })
}

fn widened(window: Window, reach: UVec2, limit: Window) -> Window {
    Window {
        start: window.start.saturating_sub(reach).max(limit.start),
        end: window.end.saturating_add(reach).min(limit.end),
    }
}

/// For each sample of `window`, the mean of the `grades` within `reach` along both axes.
fn box_means(grades: &Heights, window: Window, reach: UVec2) -> Heights {
    let read = grades.window();
    let around = |at| widened(Window::square(at, 1), reach, read);
    let mut summed_rows = read.start.y..read.start.y;
    let mut column_sums = vec![0; read.width()];
    let mut sums_to_the_west = vec![0; read.width() + 1];
    let mut means = Heights::filled(window, 0.0);
    for (row, means) in means.rows_mut() {
        let rows = around(window.start.with_y(row)).rows();
        for entering in summed_rows.end..rows.end {
            add_row(&mut column_sums, grades.row(entering), 1);
        }
        for leaving in summed_rows.start..rows.start {
            add_row(&mut column_sums, grades.row(leaving), -1);
        }
        summed_rows = rows;
        for (column, &sum) in column_sums.iter().enumerate() {
            sums_to_the_west[column + 1] = sum.wrapping_add(sums_to_the_west[column]);
        }
        let west_of = |column: u32| sums_to_the_west[(column - read.start.x) as usize];
        for (mean, column) in means.iter_mut().zip(window.columns()) {
            let samples = around(UVec2::new(column, row));
            let sum = west_of(samples.end.x).wrapping_sub(west_of(samples.start.x));
            *mean = sum as f32 / (STEPS * samples.area() as f32);
        }
    }
    means
}

fn add_row(sums: &mut [i64], grades: &[f32], sign: i64) {
    for (sum, grade) in sums.iter_mut().zip(grades) {
        *sum += sign * (STEPS * grade.clamp(-STEEPEST, STEEPEST)) as i64;
    }
}
