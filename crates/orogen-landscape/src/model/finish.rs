//! What is done to the finest tier alone, sample by sample, so that its edges are as sharp as the
//! grid allows.

use orogen_displace::Octaves;

use super::geology::Site;
use super::grid::Grid;
use super::land::Land;
use super::maths::{clamp, ease, lerp, max, min};
use super::tune;

/// The finished heights.
pub(crate) fn finish(land: Land, site: &Site) -> Grid {
    let Land {
        mut heights,
        design,
        ..
    } = land;
    if let Some(tops) = site.tops() {
let plateau = site.field(|character| character.plateau).zip(&tops, |plateau, top| plateau * top);
        let keep = tune("topkeep", 0.95);
        heights = plateau.compute(
            [heights.here(), design.here(), plateau.here()],
            |[height, design, plateau]| height - keep * plateau * max(height - design, 0.0),
        );
    }
    if site.geology.most(|character| character.strata) > 0.0 {
        heights = bedded(&heights, site);
    }
    if let Some(hardness) = site.hardness() {
        heights = hardness.compute(
            [heights.here(), design.here(), hardness.here()],
            |[height, design, hardness]| orogen_mask::mix(height, design, hardness),
        );
    }
    if let Some(sea) = site.geology.sea {
        heights = heights.zip(&design, |height, design| {
            let above = design - sea;
            if above > 0.0 {
                clamp(height, sea + 0.03 * above, sea + 5.0 * above)
            } else {
                design
            }
        });
    }
    heights
}

/// Heights with a cliff in each hard bed, a bench on top of it and an apron below.
fn bedded(heights: &Grid, site: &Site) -> Grid {
    let strata = site.field(|character| character.strata);
    let octaves = Octaves {
        wavelength: 60.0,
        count: 5,
        gain: 0.6,
    };
    let joints = site.tier.fractal(site.window, "joints", octaves);
    let grades = site.tier.grades(&heights.clone().sloping());
    let joints = joints.zip(&grades, |joint, grade| joint * min(grade, 0.8));
    let (thick, j, amount) = (tune("bed", 75.0), tune("joints", 5.0), tune("beds", 0.92));
    heights.compute(
        [heights.here(), strata.here(), joints.here()],
        |[height, strata, joint]| {
            let major = stepped(height + j * joint, thick);
            let minor = lerp(major, stepped(major + 0.3 * joint, thick / 6.3), 0.4);
            lerp(height, minor, amount * strata)
        },
    )
}

#[inline(always)]
fn stepped(height: f32, thickness: f32) -> f32 {
    let beds = height / thickness;
    let bed = beds.floor();
    let within = beds - bed;
    let hash = (bed as i32 as u32).wrapping_mul(0x9e37_79b1) >> 16;
    let chance = hash as f32 / 65536.0;
    let foot = 0.55 + 0.25 * chance;
    let apron = min(within / foot, 1.0);
    let cliff = 0.35 + 0.25 * (1.0 - chance);
    thickness
        * (bed + (1.0 - cliff) * apron * (0.15 + 0.85 * apron) + cliff * ease(foot - 0.03, foot + 0.13, within))
}
