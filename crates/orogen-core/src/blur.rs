//! Smoothing under a bell-shaped kernel, one axis after the other.

use glam::{UVec2, Vec2};

use crate::simd::vectorised;
use crate::{Heights, Window};

/// The samples around a window that smoothing with this radius, in samples, reads.
pub fn margin(radius: Vec2) -> u32 {
    radius.max_element() as u32
}

/// The smoothed values of `window`. Past the edge of `source`, its last samples continue.
pub fn blur(source: &Heights, window: Window, radius: Vec2) -> Heights {
    let (outer, reach) = (source.window(), radius.as_uvec2());
    let [across, down] = radius.to_array().map(kernel);
    let mut result = Heights::filled(window, 0.0);
    let mut line = Heights::filled(Window::new(outer.columns(), 0..1), 0.0);
    for (out, row) in result
        .values_mut()
        .chunks_mut(window.width())
        .zip(window.rows())
    {
        line.values_mut().fill(0.0);
        for (tap, &weight) in (0..).zip(&down) {
            add_scaled(
                line.values_mut(),
                source.row(
                    (row + tap)
                        .saturating_sub(reach.y)
                        .clamp(outer.start.y, outer.end.y - 1),
                ),
                weight,
            );
        }
        let padded = (window.start.x..window.end.x + 2 * reach.x).map(|column| {
            column
                .saturating_sub(reach.x)
                .clamp(outer.start.x, outer.end.x - 1)
        });
        let padded: Vec<f32> = padded
            .map(|column| line.at(UVec2::new(column, 0)))
            .collect();
        across
            .iter()
            .enumerate()
            .for_each(|(tap, &weight)| add_scaled(out, &padded[tap..], weight));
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
            sums.iter_mut()
                .zip(values)
                .for_each(|(sum, value)| *sum += weight * value)
        },
    );
}
