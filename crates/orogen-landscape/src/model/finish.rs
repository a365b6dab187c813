//! What is done to the finest tier alone, sample by sample, so that its edges are as sharp as the
//! grid allows.

use orogen_mask::mix;

use super::geology::LocalGeology;
use super::land::Land;
use super::maths::{clamp, max, saturate};
use super::padded_grid::PaddedGrid;
use super::strata::bedded;

/// The samples from a cut side that [`finish`] leaves wrong.
pub(crate) const MARGIN: u32 = 1;

/// Land stays at least so many times as far above the sea as it was designed. Past the next, it
/// eases towards twice that.
const LOWEST_COAST: f32 = 0.03;
const HIGH_COAST: f32 = 2.0;

/// The finished heights.
pub(crate) fn finish(land: Land, site: &LocalGeology) -> PaddedGrid {
    let design = &land.design;
    let has_beds = site.geology.most(|params| params.strata) > 0.0;
    let mut heights = if has_beds {
        bedded(&land, site)
    } else {
        land.heights
    };
    if let Some(hardness) = site.hardness() {
        heights = PaddedGrid::combine(
            [&heights, design, &hardness],
            |[height, design, hardness]| mix(height, design, hardness),
        );
    }
    if let Some(sea) = site.geology.sea {
        heights = heights.zip(design, |height, design| with_coast(height, design, sea));
    }
    heights
}

/// The coast stays where it was designed, and the sea's bed as it was.
#[inline(always)]
fn with_coast(height: f32, design: f32, sea: f32) -> f32 {
    let above = design - sea;
    if above > 0.0 {
        let high = sea + HIGH_COAST * above;
        let excess = saturate(max(height - high, 0.0), HIGH_COAST * above);
        clamp(height, sea + LOWEST_COAST * above, high) + excess
    } else {
        design
    }
}
