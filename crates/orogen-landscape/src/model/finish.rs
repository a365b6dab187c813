//! What is done to the finest tier alone, sample by sample, so that its edges are as sharp as the
//! grid allows.

use orogen_displace::Octaves;
use orogen_mask::mix;

use super::geology::LocalGeology;
use super::land::Land;
use super::maths::{clamp, ease, lerp, max, min};
use super::padded_grid::PaddedGrid;

/// The samples from a cut side that [`finish`] leaves wrong.
pub(crate) const MARGIN: u32 = 1;

/// The share of what stands above a plateau that is cut off.
const PLANING: f32 = 0.95;
/// The metres from one hard bed to the next, and between the ledges within a bed.
const BED: f32 = 75.0;
const LEDGE: f32 = 11.9;
/// The metres by which joints move a cliff up or down, for each unit of grade.
const JOINTS: f32 = 5.0;
/// How far heights follow the beds. The rest keeps a bench from being level.
const BEDDING: f32 = 0.92;
/// Land stays at least and at most so many times as far above the sea as it was designed.
const LOWEST_COAST: f32 = 0.03;
const HIGHEST_COAST: f32 = 5.0;

/// The finished heights.
pub(crate) fn finish(land: Land, site: &LocalGeology) -> PaddedGrid {
    let design = &land.design;
    let mut heights = land.heights;
    if let Some(tops) = site.tops() {
        let plateau = site.field(|params| params.plateau).times(&tops);
        heights = PaddedGrid::combine([&heights, design, &plateau], |[height, design, plateau]| {
            height - PLANING * plateau * max(height - design, 0.0)
        });
    }
    if site.geology.most(|params| params.strata) > 0.0 {
        heights = bedded(heights.sloping(), site);
    }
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
        clamp(
            height,
            sea + LOWEST_COAST * above,
            sea + HIGHEST_COAST * above,
        )
    } else {
        design
    }
}

/// Heights with a cliff in each hard bed, a bench on top of it and an apron below.
fn bedded(heights: PaddedGrid, site: &LocalGeology) -> PaddedGrid {
    let strata = site.field(|params| params.strata);
    let octaves = Octaves {
        wavelength: 60.0,
        count: 5,
        gain: 0.6,
    };
    let joints = site.tier.fractal(site.window, "joints", octaves);
    let grades = site.tier.grades(&heights);
    PaddedGrid::combine(
        [&heights, &strata, &joints, &grades],
        |[height, strata, joint, grade]| {
            let joint = joint * min(grade, 0.8);
            let beds = stepped(height + JOINTS * joint, BED);
            let ledges = stepped(beds + 0.3 * joint, LEDGE);
            lerp(height, lerp(beds, ledges, 0.4), BEDDING * strata)
        },
    )
}

/// Each bed rises through a hollow apron to the foot of its cliff. No two share them out alike.
#[inline(always)]
fn stepped(height: f32, thickness: f32) -> f32 {
    let bed = (height / thickness).floor();
    let within = height / thickness - bed;
    let hash = (bed as i32 as u32).wrapping_mul(0x9e37_79b1) >> 16;
    let softness = hash as f32 / 65536.0;
    let foot = lerp(0.55, 0.8, softness);
    let cliff_share = lerp(0.6, 0.35, softness);

    let up_apron = min(within / foot, 1.0);
    let apron = up_apron * lerp(0.15, 1.0, up_apron);
    let cliff = ease(foot - 0.03, foot + 0.13, within);
    thickness * (bed + lerp(apron, cliff, cliff_share))
}
