//! The detail of a fine tier, which any window can compute alone.
//!
//! Water is passed on from sample to sample, starting from the coarser tier's drainage. Where it
//! gathers, the ground takes a gentler slope than it had there, and elsewhere a steeper one. That
//! cuts gullies along the fall line, and keeps ridges and valleys sharp at every scale.

use orogen_work::{Cancel, Cancelled};

use super::geology::Site;
use super::grid::Grid;
use super::land::Land;
use super::maths::{clamp, ease, exp2, lerp, max, min, power};
use super::tune;

/// The samples from a cut side that [`weather`] leaves wrong.
pub(crate) const MARGIN: u32 = 27;

pub(crate) fn weather(land: &mut Land, site: &Site, cancel: Cancel) -> Result<(), Cancelled> {
    let cell = site.tier.cell();
    let nearness = site.tier.nearness();
    land.creep(site);
    let before = land.heights.clone().sloping();
    let own_fall = fall(&before, nearness);
    let inherited = own_fall.smoothed(tune("inh", 2.0) as u32);
    let usual_area = land.area.smoothed(2);

    let bare = tune("bare", 0.85);
    let patches = site.noise("patches", tune("patchlen", 24.0));
    let patchy = tune("patchy", 0.5);
    let vigour = site.field(|character| character.vigour(cell));
    let vigour = vigour.zip(&land.sediment, |vigour, sediment| {
        vigour * (1.0 - bare * sediment)
    });
    let crags = tune("crags", 1.0);
    let roughness =
        site.field(|character| character.roughness * lerp(tune("micro", 0.4), 1.0, character.vigour(cell)));
    let (fine, base) = (tune("fine", 0.8), tune("base", 0.03));
    let bump = roughness.compute(
        [
            roughness.here(),
            inherited.here(),
            land.sediment.here(),
            patches.here(),
        ],
        |[roughness, grade, sediment, patch]| {
            let rock = 1.0 + crags * ease(0.65, 1.1, grade + 0.1 * patch);
            fine * cell
                * roughness
                * (min(grade, 1.3) + base)
                * rock
                * (1.0 - bare * sediment)
                * exp2(patchy * patch)
        },
    );
    let noise = site.noise("roughness", tune("finelen", 2.5));
    let mut heights = bump
        .compute(
            [before.here(), bump.here(), noise.here()],
            |[height, bump, noise]| height + bump * noise,
        )
        .sloping();

    let per_hillslope = site.field(|character| 1.0 / (character.hillslope * character.hillslope));
    let concavity = site.field(|character| character.concavity);
    let steepest = tune("chan", 2.5);
    let steepness = site.field(|character| steepest * character.steepness);
    let gul = tune("gul", 0.7) * lerp(tune("gul0", 0.4), 1.0, ease(2.0, 20.0, cell));
    let gullies = site.field(|character| gul * character.gullies);
    let gullies = gullies.zip(&patches, |gullies, patch| gullies * exp2(-patchy * patch));
    let ruffle = tune("fruffle", 0.3);
    let pace = tune("fpace", 0.35);

    for round in 0..tune("rounds", 3.0) as u32 {
        cancel.check()?;
        let noise = site.noise(&format!("ruffle {round}"), tune("frufflelen", 3.0));
        let ruffled = noise
            .compute(
                [heights.here(), inherited.here(), noise.here()],
                |[height, grade, noise]| height + ruffle * cell * grade * noise,
            )
            .sloping();
        land.area = drained(
            &land.area,
            &ruffled,
            nearness,
            cell,
            tune("passes", 3.0) as u32,
        );
        let inputs = [
            &land.area,
            &usual_area,
            &inherited,
            &gullies,
            &per_hillslope,
            &concavity,
            &steepness,
        ]
        .map(Grid::here);
        let wanted = noise.compute(
            inputs,
            |[area, usual, grade, gullies, per, concavity, steepness]| {
                let of_slope = grade * power(clamp(usual / area, 0.1, 2.0), gullies);
                min(
                    of_slope,
                    steepness * power(1.0 + area * per, -1.5 * concavity),
                )
            },
        );
        for _ in 0..tune("relax", 2.0) as u32 {
            let fall = fall(&heights, nearness);
            heights = fall
                .compute(
                    [heights.here(), fall.here(), wanted.here(), vigour.here()],
                    |[height, fall, wanted, vigour]| {
                        height + pace * vigour * cell * (wanted - fall)
                    },
                )
                .sloping();
        }
        let soft = lerp(
            tune("fsoft0", 0.2),
            tune("fsoft", 0.5),
            ease(5.0, 30.0, cell),
        );
        heights = heights
            .zip(&heights.smoothed(1), |height, smooth| {
                lerp(height, smooth, soft)
            })
            .sloping();
    }
    let drift = before
        .zip(&heights, |before, height| before - height)
        .smoothed(tune("drift", 4.0) as u32);
    let tune_ridged = tune("ridged", 0.7);
    let noise = site.noise("grit", tune("gritlen", 2.2));
    let grit = tune("grit", 0.3);
    let noise = noise.map(|noise| lerp(noise, 1.2 - 1.5 * noise.abs(), tune_ridged));
    let inputs = [heights.here(), drift.here(), bump.here(), noise.here()];
    land.heights = heights.compute(inputs, |[height, drift, bump, noise]| {
        height + drift + grit * bump * noise
    });
    Ok(())
}

/// A neighbour's weight, by the slope down to it.
#[inline(always)]
fn weight(slope: f32) -> f32 {
    let squared = max(slope, 0.0) * slope;
    squared * squared
}

/// Keeps a pit, whose neighbours weigh nothing, from dividing by zero.
const LEAST_WEIGHT: f32 = 1e-16;

/// The slope down which water leaves each sample.
fn fall(heights: &Grid, nearness: [f32; 8]) -> Grid {
    heights.compute_around(
        [heights.here()],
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

/// The drained area after water has moved on by so many samples.
fn drained(area: &Grid, heights: &Grid, nearness: [f32; 8], cell: f32, passes: u32) -> Grid {
    let per_weight = heights.compute_around(
        [heights.here()],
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
    let pass = |area: &Grid| {
        let offered = area
            .zip(&per_weight, |area, per_weight| area * per_weight)
            .surrounded_by(0.0);
        heights.compute_around(
            [heights.here()],
            [heights, &offered],
            #[inline(always)]
            |[own], [ring, offered]| {
                let mut area = cell * cell;
                for way in 0..8 {
                    area += offered[way] * weight((ring[way] - own) * nearness[way]);
                }
                area
            },
        )
    };
    (1..passes).fold(pass(area), |area, _| pass(&area))
}
