//! Rock that slides: diffusion that acts only where the ground is steeper than it can stand.

use glam::UVec2;
use orogen_core::{Heights, Lattice};
use rayon::prelude::*;

use super::river::Rates;

/// The most that a cell exchanges with one neighbour. Above 1/4 the ground would ring.
const EXCHANGE: f32 = 0.2;

pub(super) fn slide(heights: &mut Heights, lattice: Lattice, rates: Rates) {
    let (whole, spacing, before) = (heights.window(), lattice.spacing(), heights.clone());
    let looseness = Heights::from_fn(whole, |at| {
        rates.softness[whole.index(at)]
            * (1.0 - rates.talus / before.gradient(at, spacing).length()).max(0.0)
    });
    let weights = EXCHANGE
        * (2.0 * rates.strength).min(1.0)
        * (rates.cell / spacing)
        * (rates.cell / spacing);
    heights
        .values_mut()
        .par_chunks_mut(whole.width())
        .zip(whole.rows())
        .for_each(|(heights, row)| {
            for (height, column) in heights.iter_mut().zip(0..) {
                let at = UVec2::new(column, row);
                let gain = |other: UVec2| {
                    (before.at(other) - before.at(at)) * looseness.at(at).max(looseness.at(other))
                };
                let along = |step: UVec2| {
                    gain(at.saturating_sub(step)) + gain((at + step).min(whole.end - 1))
                };
                *height += rates.softness[whole.index(at)]
                    * (weights.x * along(UVec2::X) + weights.y * along(UVec2::Y));
            }
        });
}
