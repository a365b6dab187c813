//! The detail of a fine tier, which any window can compute alone.
//!
//! Water is passed on from sample to sample, starting from the coarser tier's drainage. Where it
//! gathers, the ground takes a gentler slope than it had there, and elsewhere a steeper one. That
//! cuts gullies along the fall line, and keeps ridges and valleys sharp at every scale.

use orogen_work::{Cancel, Cancelled};

use super::geology::LocalGeology;
use super::land::{CREEP_MARGIN, Land};
use super::maths::{clamp, ease, exp2, lerp, min, power};
use super::padded_grid::PaddedGrid;
use super::runoff::{drained, falls};

/// The cells by which the coarser tier is warped on its way to a fine one.
pub(crate) const WARP: f32 = 0.32;

/// The samples from a cut side that [`weather`] leaves wrong: one for each stencil in a row.
pub(crate) const MARGIN: u32 =
    CREEP_MARGIN + 1 + INHERITED_BLUR + ROUNDS * (PASSES + RELAXATIONS + 1) + DRIFT_BLUR;

/// The times that water is moved on and the ground follows it.
const ROUNDS: u32 = 3;
/// The samples that water moves in a round.
const PASSES: u32 = 3;
/// The steps that the ground takes in a round.
const RELAXATIONS: u32 = 2;
/// The passes of the blur that gives the coarser tier's slopes and drainage.
const INHERITED_BLUR: u32 = 2;
/// What the rounds changed on a larger scale than a blur of so many passes is undone.
const DRIFT_BLUR: u32 = 4;

/// The share of the way to its wanted slope that a sample goes in a step.
const PACE: f32 = 0.35;
/// Patches are as many times their usual contrast for each unit of variety.
const PATCHINESS: f32 = 2.2;
/// How far rough and gullied patches differ, in doublings.
const PATCH_CONTRAST: f32 = 0.5;
/// Level ground is as rough as a slope of this grade.
const LEVEL_ROUGHNESS: f32 = 0.03;
/// Ice leaves it as rough as this.
const ICE_ROUGHNESS: f32 = 0.35;
/// Even sediment has hummocks of a few metres, as rough as a slope of this grade.
const HUMMOCKS: f32 = 0.08;
/// Soil keeps this share of the roughness at scales that water no longer shapes.
const SOIL_ROUGHNESS: f32 = 0.25;
/// Water is routed over bumps that change in each round, of this share of a cell's fall.
const RUFFLE: f32 = 0.3;
/// A channel's head slopes at most so many times as much as a hillside.
const STEEPEST_CHANNEL: f32 = 2.5;
/// The share of the roughness that is added after the last round.
const GRIT: f32 = 0.3;

/// Weathers a window of a fine tier.
pub(crate) fn weather(
    land: &mut Land,
    site: &LocalGeology,
    cancel: Cancel,
) -> Result<(), Cancelled> {
    land.creep(site);
    let before = land.heights.clone().sloping();
    let bareness = land.bareness(site);
    let slopes = Slopes::new(&before, land, &bareness, site);
    let bumps = slopes.bumps(&bareness);
    let mut heights = before
        .plus(&bumps.times(&site.noise("roughness", 2.5)))
        .sloping();

    for round in 0..ROUNDS {
        cancel.check()?;
        land.area = drained(
            &land.area,
            &slopes.ruffled(&heights, round),
            site.tier,
            PASSES,
        );
        heights = slopes.relaxed(heights, &slopes.wanted(&land.area));
    }

    let drift = before.minus(&heights).smoothed(DRIFT_BLUR);
    land.heights = PaddedGrid::combine(
        [&heights, &drift, &bumps, &site.noise("grit", 2.2)],
        |[height, drift, bump, noise]| height + drift + GRIT * bump * ridged(noise),
    );
    Ok(())
}

/// What stays the same through the rounds.
struct Slopes<'a> {
    site: &'a LocalGeology<'a>,
    /// The slopes of the coarser tier.
    inherited: PaddedGrid,
    /// The area that samples near each one drained before.
    usual_areas: PaddedGrid,
    /// Above 0 where the ground is rough, and below 0 where it is gullied.
    patches: PaddedGrid,
    /// How far a sample's slope follows the water that it gets.
    gullies: PaddedGrid,
    vigour: PaddedGrid,
    per_hillslope: PaddedGrid,
    concavity: PaddedGrid,
    steepness: PaddedGrid,
}

impl<'a> Slopes<'a> {
    fn new(
        heights: &PaddedGrid,
        land: &Land,
        bareness: &PaddedGrid,
        site: &'a LocalGeology<'a>,
    ) -> Self {
        let cell = site.tier.cell();
        let contrast = site.field(|params| PATCHINESS * params.variety);
        let patches = site.noise("patches", 24.0).times(&contrast);
        // Rills of a metre or two are shallower for their size than gullies.
        let depth = lerp(0.38, 0.7, ease(2.0, 20.0, cell));
        let gullies = site.field(|params| depth * params.gullies);
        let vigour = site.field(|params| params.vigour(cell));
        Self {
            site,
            inherited: falls(heights, site.tier).smoothed(INHERITED_BLUR),
            usual_areas: land.area.smoothed(INHERITED_BLUR),
            gullies: gullies.zip(&patches, |gullies, patch| {
                gullies * exp2(-PATCH_CONTRAST * patch)
            }),
            patches,
            vigour: vigour.times(bareness),
            per_hillslope: site.field(|params| params.per_hillslope()),
            concavity: site.field(|params| params.concavity),
            steepness: site.field(|params| params.steepness),
        }
    }

    /// The metres of this tier's unevenness: more on slopes, and most on rock faces.
    fn bumps(&self, bareness: &PaddedGrid) -> PaddedGrid {
        let cell = self.site.tier.cell();
        let hummocks = HUMMOCKS * ease(8.0, 1.0, cell);
        let on_the_level = self
            .site
            .field(|params| LEVEL_ROUGHNESS + ICE_ROUGHNESS * params.ice);
        let sizes = self.site.field(|params| {
            let share = lerp(SOIL_ROUGHNESS, 1.0, params.vigour(cell));
            0.8 * cell * params.roughness * share
        });
        PaddedGrid::combine(
            [
                &sizes,
                &self.inherited,
                bareness,
                &self.patches,
                &on_the_level,
            ],
            |[size, grade, bare, patch, level]| {
                let by_slope = min(grade, 1.3) + level;
                let crags = 1.0 + 0.5 * ease(0.65, 1.1, grade + 0.1 * patch);
                size * (by_slope * crags * bare + hummocks) * exp2(PATCH_CONTRAST * patch)
            },
        )
    }

    fn ruffled(&self, heights: &PaddedGrid, round: u32) -> PaddedGrid {
        let size = RUFFLE * self.site.tier.cell();
        let noise = self.site.noise(&format!("ruffle {round}"), 3.0);
        let ruffled = PaddedGrid::combine(
            [heights, &self.inherited, &noise],
            |[height, grade, noise]| height + size * grade * noise,
        );
        ruffled.sloping()
    }

    /// The slope that each sample would take with these drained `areas`.
    fn wanted(&self, areas: &PaddedGrid) -> PaddedGrid {
        let on_hillsides = PaddedGrid::combine(
            [areas, &self.usual_areas, &self.inherited, &self.gullies],
            |[area, usual, grade, gullies]| grade * power(clamp(usual / area, 0.1, 2.0), gullies),
        );
        let in_channels = PaddedGrid::combine(
            [areas, &self.per_hillslope, &self.concavity, &self.steepness],
            |[area, per, concavity, steepness]| {
                STEEPEST_CHANNEL * steepness * power(1.0 + area * per, -1.5 * concavity)
            },
        );
        on_hillsides.zip(&in_channels, min)
    }

    /// `heights` moved towards the `wanted` slopes.
    fn relaxed(&self, mut heights: PaddedGrid, wanted: &PaddedGrid) -> PaddedGrid {
        let cell = self.site.tier.cell();
        for _ in 0..RELAXATIONS {
            let moved = PaddedGrid::combine(
                [
                    &heights,
                    &falls(&heights, self.site.tier),
                    wanted,
                    &self.vigour,
                ],
                |[height, fall, wanted, vigour]| height + PACE * vigour * cell * (wanted - fall),
            );
            heights = moved.sloping();
        }
        // Surveys are softer at their own spacing than rock is at a metre.
        let softness = lerp(0.2, 0.42, ease(5.0, 30.0, cell));
        heights.softened(softness).sloping()
    }
}

/// Noise with creases along its crests, as broken rock has, and about the same mean.
#[inline(always)]
fn ridged(noise: f32) -> f32 {
    lerp(noise, 1.2 - 1.5 * noise.abs(), 0.7)
}
