//! The Gaussian blur with which statistics tell scales apart.

use orogen_core::Heights;
use orogen_core::simd::vectorised;

/// Under a Gaussian of `sigma` samples. Slopes go on past the border, so a plane stays as it is.
pub(super) fn blurred(grid: &Heights, sigma: f64) -> Heights {
    let weights = bell(sigma);
    let reach = weights.len() / 2;
    let width = grid.window().width();
    let tall = extended(grid.values(), width, reach);
    let mut result = Heights::filled(grid.window(), 0.0);
    for (row, out) in result.rows_mut() {
        let mut between = vec![0.0; width];
        convolve(&tall[row as usize * width..], width, &weights, &mut between);
        convolve(&extended(&between, 1, reach), 1, &weights, out);
    }
    result
}

fn bell(sigma: f64) -> Vec<f32> {
    let reach = (3.0 * sigma).round() as i32;
    let height = |offset: i32| libm::exp(-0.5 * f64::from(offset * offset) / (sigma * sigma));
    let sum: f64 = (-reach..=reach).map(height).sum();
    let weight = |offset| (height(offset) / sum) as f32;
    (-reach..=reach).map(weight).collect()
}

/// Rows of `width` values, with `reach` more at each end that are mirrored through the last one.
fn extended(values: &[f32], width: usize, reach: usize) -> Vec<f32> {
    let last = values.len() / width - 1;
    let row = |number: usize| &values[number * width..][..width];
    let mirrored = |end: usize, inner: usize| {
        let pairs = row(end).iter().zip(row(inner));
        pairs.map(|(end, inner)| 2.0 * end - inner)
    };
    let mut extended = Vec::with_capacity(values.len() + 2 * reach * width);
    for away in (1..=reach).rev() {
        extended.extend(mirrored(0, away));
    }
    extended.extend_from_slice(values);
    for away in 1..=reach {
        extended.extend(mirrored(last, last - away));
    }
    extended
}

/// Adds to each of `sums` the weighted values that lie `stride` apart from its own place on.
fn convolve(values: &[f32], stride: usize, weights: &[f32], sums: &mut [f32]) {
    vectorised(
        #[inline(always)]
        || {
            for (tap, weight) in weights.iter().enumerate() {
                for (sum, value) in sums.iter_mut().zip(&values[tap * stride..]) {
                    *sum += weight * value;
                }
            }
        },
    );
}
