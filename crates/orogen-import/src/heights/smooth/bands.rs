//! A plate's stiffness along one axis. That of the whole plate is a sum of products of two axes.

/// How a coarse sample spreads to its four children: a quadratic B-spline.
pub(super) const SPREAD: [f64; 4] = [0.25, 0.75, 0.75, 0.25];
/// A trace of tension, which levels a plate that too few samples hold.
const TENSION: f64 = 1e-9;

/// The weights of the 5×5 samples around one.
pub(super) type Stencil = [[f64; 5]; 5];

/// One sample's rows in three matrices with five bands. They sum the squares of the heights, of
/// their first differences and of their second.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct BandedRows([[f64; 5]; 3]);

/// Those of an axis with so many samples and free ends.
pub(super) fn finest(samples: usize) -> Vec<BandedRows> {
    let differences: [&[f64]; 3] = [&[1.0], &[-1.0, 1.0], &[1.0, -2.0, 1.0]];
    let mut axis = vec![BandedRows::default(); samples];
    for (order, weights) in differences.into_iter().enumerate() {
        for start in 0..(samples + 1).saturating_sub(weights.len()) {
            for (row, row_weight) in weights.iter().enumerate() {
                for (column, weight) in weights.iter().enumerate() {
                    axis[start + row].0[order][2 + column - row] += row_weight * weight;
                }
            }
        }
    }
    axis
}

/// Those of the splines that span an axis at half its resolution.
pub(super) fn coarser(fine: &[BandedRows]) -> Vec<BandedRows> {
    let mut axis = vec![BandedRows::default(); fine.len().div_ceil(2) + 1];
    for (sample, bands) in fine.iter().enumerate() {
        for other in sample.saturating_sub(2)..fine.len().min(sample + 3) {
            for (row, row_weight) in parents(sample) {
                for (column, weight) in parents(other) {
                    for (sums, band) in axis[row].0.iter_mut().zip(bands.0) {
                        sums[2 + column - row] += row_weight * weight * band[2 + other - sample];
                    }
                }
            }
        }
    }
    axis
}

/// The two coarse samples that spread to a fine one, with their weights.
fn parents(sample: usize) -> [(usize, f64); 2] {
    let odd = sample % 2;
    [(sample / 2, SPREAD[2 + odd]), (sample / 2 + 1, SPREAD[odd])]
}

/// The stiffness of a sample that has these bands along X and along Z.
pub(super) fn stencil(BandedRows(x): BandedRows, BandedRows(z): BandedRows) -> Stencil {
    std::array::from_fn(|row| {
        std::array::from_fn(|column| {
            let term = |along_x: usize, along_z: usize| x[along_x][column] * z[along_z][row];
            let bending = term(2, 0) + 2.0 * term(1, 1) + term(0, 2);
            bending + TENSION * (term(1, 0) + term(0, 1))
        })
    })
}

/// The different bands of an axis, and which of them each sample has. Only its ends differ.
pub(super) fn kinds(axis: &[BandedRows]) -> (Vec<BandedRows>, Vec<usize>) {
    let mut kinds = Vec::new();
    let mut of_samples = Vec::new();
    for &bands in axis {
        if kinds.last() != Some(&bands) {
            kinds.push(bands);
        }
        of_samples.push(kinds.len() - 1);
    }
    (kinds, of_samples)
}
