//! Separable resampling of a grid, with the corners held in place.
//!
//! An axis that shrinks is averaged under a tent, so that detail does not alias. One that grows is
//! interpolated with Catmull-Rom cubics, so that the old cells leave no facets.

use std::ops::Range;

use glam::UVec2;

use crate::{Heights, Window};

/// Resamples a whole grid to `samples`.
pub fn whole(source: &Heights, samples: UVec2) -> Heights {
    rows(source.window().size(), samples, 0..samples.y, |needed| {
        source.crop(needed)
    })
}

/// Some rows of a grid of `from` samples resampled to `to`. `source` is asked for one window.
pub fn rows(
    from: UVec2,
    to: UVec2,
    rows: Range<u32>,
    source: impl FnOnce(Window) -> Heights,
) -> Heights {
    let window = Window::new(0..to.x, rows.clone());
    if from == to {
        return source(window);
    }
    let across: Vec<Taps> = (0..to.x).map(|column| taps(from.x, to.x, column)).collect();
    let down: Vec<Taps> = rows.map(|row| taps(from.y, to.y, row)).collect();
    let source = source(Window::new(0..from.x, span(&down)));

    let mut values = Vec::with_capacity(window.area());
    let mut line = vec![0.0; from.x as usize];
    for taps in &down {
        line.fill(0.0);
        for &(row, weight) in taps {
            for (sum, &height) in line.iter_mut().zip(source.row(row)) {
                *sum += weight * f64::from(height);
            }
        }
        values.extend(across.iter().map(|taps| weighted_sum(taps, &line)));
    }
    Heights::new(window, values)
}

/// The window for which [`rows`] asks its source.
pub fn reads(from: UVec2, to: UVec2, rows: Range<u32>) -> Window {
    if from == to {
        return Window::new(0..to.x, rows);
    }
    let down: Vec<Taps> = rows.map(|row| taps(from.y, to.y, row)).collect();
    Window::new(0..from.x, span(&down))
}

/// Source samples and their weights, which sum to one.
type Taps = Vec<(u32, f64)>;

/// From the first to the last sample that any of `all` reads.
fn span(all: &[Taps]) -> Range<u32> {
    let read = all.iter().flatten().map(|&(sample, _)| sample);
    let first = read.clone().min().unwrap_or(0);
    let end = read.max().map_or(0, |last| last + 1);
    first..end
}

#[inline]
fn weighted_sum(taps: &Taps, line: &[f64]) -> f32 {
    let terms = taps
        .iter()
        .map(|&(sample, weight)| weight * line[sample as usize]);
    terms.sum::<f64>() as f32
}

/// The taps for one `sample` of an axis that goes from `from` samples to `to`.
fn taps(from: u32, to: u32, sample: u32) -> Taps {
    let last = i64::from(from) - 1;
    let stride = last as f64 / f64::from(to - 1);
    let centre = f64::from(sample) * last as f64 / f64::from(to - 1);
    let shrinks = stride > 1.0;
    let radius = if shrinks { stride } else { 2.0 };

    let mut taps = Taps::new();
    let first = (centre - radius).ceil() as i64;
    let end = (centre + radius).floor() as i64;
    for at in first..=end {
        let distance = (at as f64 - centre).abs();
        let weight = if shrinks {
            1.0 - distance / stride
        } else {
            catmull_rom(distance)
        };
        // Past a border the ground is reflected through the border sample, to continue its slope.
        let border = at.clamp(0, last);
        if border == at {
            taps.push((at as u32, weight));
        } else {
            taps.push((border as u32, 2.0 * weight));
            let mirrored = (2 * border - at).clamp(0, last);
            taps.push((mirrored as u32, -weight));
        }
    }
    let total: f64 = taps.iter().map(|&(_, weight)| weight).sum();
    taps.into_iter()
        .map(|(at, weight)| (at, weight / total))
        .collect()
}

fn catmull_rom(d: f64) -> f64 {
    if d < 1.0 {
        (1.5 * d - 2.5) * d * d + 1.0
    } else {
        ((-0.5 * d + 2.5) * d - 4.0) * d + 2.0
    }
}
