//! Surfaces that lie just under or over a whole tier.

use glam::Vec2;

use super::maths::min;
use super::padded_grid::PaddedGrid;
use super::tier::Tier;
use crate::flood::RING;

/// The highest surface under `heights` that nowhere slopes more than `grades`, by a chamfer
/// distance transform.
pub(crate) fn slope_limited(heights: &PaddedGrid, grades: &PaddedGrid, tier: Tier) -> PaddedGrid {
    let mut limited = heights.clone().surrounded_by(f32::MAX);
    let stride = limited.stride() as isize;
    let steps = RING.map(|[x, z]| x as isize + z as isize * stride);
    let lengths = tier.nearness().map(f32::recip);
    let cells: Vec<usize> = tier.whole().samples().map(|at| limited.index(at)).collect();
    let values = limited.cells_mut();
    let mut lower = |&cell: &usize| {
        for (step, length) in steps.into_iter().zip(lengths) {
            let reached = values[cell.wrapping_add_signed(step)] + length * grades.cells()[cell];
            values[cell] = min(values[cell], reached);
        }
    };
    cells.iter().chain(cells.iter().rev()).for_each(&mut lower);
    limited.sloping()
}

/// `heights` with each hollow filled that a level disc of this `radius` cannot enter: the
/// morphological closing.
pub(crate) fn closed(heights: &PaddedGrid, radius: f32, tier: Tier) -> PaddedGrid {
    let upturned_lowest = |heights: &PaddedGrid| {
        let mut lowest = heights.clone();
        for at in tier.whole().samples() {
            let height = heights.at(at);
            let disc = |offset: Vec2| {
                if offset.length() <= radius {
                    height
                } else {
                    f32::MAX
                }
            };
            tier.scoop(&mut lowest, at, radius, disc);
        }
        lowest.map(|height| -height)
    };
    let highest = upturned_lowest(&heights.map(|height| -height));
    upturned_lowest(&highest).map(|height| -height)
}
