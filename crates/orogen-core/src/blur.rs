//! Smoothing under a bell-shaped kernel, one axis after the other.

use glam::Vec2;

use crate::simd::vectorised;
use crate::{Heights, Window};

/// The samples around a window that smoothing with this radius, in samples, reads.
pub fn margin(radius: Vec2) -> u32 {
    radius.max_element() as u32
}

/// The smoothed values of `window`. Past the edge of `source`, its last samples continue.
pub fn blur(source: &Heights, window: Window, radius: Vec2) -> Heights {
    let reach = radius.as_uvec2();
    let across = kernel(radius.x);
    let down = kernel(radius.y);
    let read = Window {
        start: window
            .start
            .saturating_sub(reach)
            .max(source.window().start),
        end: (window.end + reach).min(source.window().end),
    };
    // The line runs `reach` past both ends of a row. The source has values for a part of it.
    let mut line = vec![0.0; window.width() + 2 * reach.x as usize];
    let first = (reach.x + read.start.x - window.start.x) as usize;
    let last = first + read.width() - 1;

    let mut result = Heights::filled(window, 0.0);
    for (row, out) in result.rows_mut() {
        line.fill(0.0);
        for (tap, &weight) in (0..).zip(&down) {
            let row = (row + tap)
                .saturating_sub(reach.y)
                .clamp(read.start.y, read.end.y - 1);
            add_scaled(
                &mut line[first..=last],
                source.row_within(row, read),
                weight,
            );
        }
        let [west, east] = [line[first], line[last]];
        line[..first].fill(west);
        line[last..].fill(east);
        for (tap, &weight) in across.iter().enumerate() {
            add_scaled(out, &line[tap..], weight);
        }
    }
    result
}

fn kernel(radius: f32) -> Vec<f32> {
    let reach = radius as i32;
    let inside = |tap: i32| 1.0 - (tap * tap) as f32 / (radius * radius).max(1.0);
    let weights = (-reach..=reach).map(|tap| inside(tap) * inside(tap));
    let total: f32 = weights.clone().sum();
    weights.map(|weight| weight / total).collect()
}

fn add_scaled(sums: &mut [f32], values: &[f32], weight: f32) {
    vectorised(
        #[inline(always)]
        || {
            for (sum, value) in sums.iter_mut().zip(values) {
                *sum += weight * value;
            }
        },
    );
}
