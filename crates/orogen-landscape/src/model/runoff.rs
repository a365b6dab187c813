//! Water that is passed on from each sample to its lower neighbours, which needs no whole terrain.

use super::maths::max;
use super::padded_grid::PaddedGrid;
use super::tier::Tier;

/// Keeps a pit, whose neighbours weigh nothing, from dividing by zero.
const LEAST_WEIGHT: f32 = 1e-16;

/// The slope down which water leaves each sample. `heights` must be sloping.
pub(crate) fn falls(heights: &PaddedGrid, tier: Tier) -> PaddedGrid {
    let nearness = tier.nearness();
    PaddedGrid::stencil(
        [heights],
        [heights],
        #[inline(always)]
        |[own], [ring]| {
            let mut weights = LEAST_WEIGHT;
            let mut slopes = 0.0;
            for way in 0..8 {
                let slope = (own - ring[way]) * nearness[way];
                weights += weight(slope);
                slopes += weight(slope) * slope;
            }
            slopes / weights
        },
    )
}

/// The drained `areas` after water has moved on by so many samples. `heights` must be sloping.
pub(crate) fn drained(
    areas: &PaddedGrid,
    heights: &PaddedGrid,
    tier: Tier,
    passes: u32,
) -> PaddedGrid {
    let nearness = tier.nearness();
    let rain = tier.cell() * tier.cell();
    let per_weight = PaddedGrid::stencil(
        [heights],
        [heights],
        #[inline(always)]
        |[own], [ring]| {
            let mut weights = LEAST_WEIGHT;
            for way in 0..8 {
                weights += weight((own - ring[way]) * nearness[way]);
            }
            1.0 / weights
        },
    );
    let pass = |areas: &PaddedGrid| {
        let offered = areas.times(&per_weight).surrounded_by(0.0);
        PaddedGrid::stencil(
            [heights],
            [heights, &offered],
            #[inline(always)]
            |[own], [ring, offered]| {
                let mut area = rain;
                for way in 0..8 {
                    area += offered[way] * weight((ring[way] - own) * nearness[way]);
                }
                area
            },
        )
    };
    (1..passes).fold(pass(areas), |areas, _| pass(&areas))
}

/// A neighbour's share of the water, by the slope down to it.
#[inline(always)]
fn weight(slope: f32) -> f32 {
    let squared = max(slope, 0.0) * slope;
    squared * squared
}
