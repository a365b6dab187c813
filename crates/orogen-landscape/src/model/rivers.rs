//! The valleys of a coarse tier, which need the drainage of the whole terrain.
//!
//! Real land slopes less the more it drains: steepness / (1 + area / hillslope²)^concavity. Each
//! step routes water, moves the ground towards that slope from the outlets upwards, and gives back
//! what the design has lost at the scale of the largest landform.

use orogen_displace::Octaves;
use orogen_work::{Cancel, Cancelled};

use super::geology::LocalGeology;
use super::guides::Guides;
use super::land::Land;
use super::maths::{exp2, lerp, max, min, power, saturate};
use super::padded_grid::PaddedGrid;
use super::uplands::Uplands;
use crate::drainage::Drainage;

/// The cells by which the coarser tier is warped on its way to a routed one.
pub(crate) const WARP: f32 = 0.5;

/// The mean slope of a mountain range whose valleys are filled in.
const RANGE_TILT: f32 = 0.155;
/// Even a level design counts as sloping so much.
const LEAST_TILT: f32 = 0.012;
/// However steep the design is, a hillside has at most so many times its style's steepness.
const MOST_STEEPENING: f32 = 1.27;
/// For each unit of variety, how far the rock changes the slope of hillsides and the area that a
/// channel needs, in doublings.
const ROCK_CONTRAST: f32 = 0.8;
const DENSITY_CONTRAST: f32 = 1.5;
/// With that, a hillside has at most so many times its style's steepness.
const HARDEST_ROCK: f32 = 2.2;
/// A full plateau's scarps stand at so many times the design's slope.
const SCARP: f32 = 1.2;
/// An upland is as uneven as a hillside with this share of its slope, and a little more.
const UPLAND_UNEVENNESS: f32 = 0.6;
/// Water strays fully from its way at this roughness.
const FULL_ROUGHNESS: f32 = 0.25;
/// A slope of so many times a hillside's begins to slide.
const SLIDING: f32 = 1.3;
/// The share of a blur that each step takes, which keeps ridges from following single cells.
const DIFFUSION: f32 = 0.23;
/// Bumps are so much larger again on a tier whose cells are as large as a landform.
const COARSE_STIRRING: f32 = 4.0;
/// Water is routed over bumps that change at each step, of this share of a cell's fall, so that it
/// has no favourite direction.
const RUFFLE: f32 = 0.12;
/// It is also routed over lasting bends, of this share of the design's fall over a cell, so that
/// valleys on an even slope do not run side by side.
const BENDS: f32 = 0.85;
/// The share of the roughness that is added after the last step.
const GRIT: f32 = 0.4;

/// Carves the valleys of a whole tier.
pub(crate) fn carve(
    land: &mut Land,
    site: &LocalGeology,
    guides: &Guides,
    cancel: Cancel,
) -> Result<(), Cancelled> {
    let tilts = site.tier.grades(&land.design.clone().sloping());
    let law = Law::new(site, &tilts);
    let unevenness = Unevenness::new(site, &law, &tilts, &land.exposure(site));
    let uplands = Uplands::new(&land.design, site);
    land.heights = unevenness.stirred(&land.heights);

    for step in 0..steps(site) {
        let ruffled = unevenness.ruffled(&land.heights, step);
        let ruffled = guides.with_outlets(ruffled, &land.design, &law.grades);
        let drainage = guides.drainage(ruffled, cancel)?;
        land.area = guides.areas(&drainage);

        let mut bounds = None;
        if let Some(uplands) = &uplands {
            let ceiling = uplands.ceiling(&land.area, &drainage, &land.design, guides, cancel)?;
            bounds = Some((&uplands.deepest, ceiling));
        }
        let bounded = |heights: PaddedGrid| match &bounds {
            Some((deepest, ceiling)) => heights.zip(ceiling, min).zip(deepest, max),
            None => heights,
        };
        let heights = guides.with_outlets(bounded(land.heights.clone()), &land.design, &law.grades);
        let settled = law.settle(heights, &land.area, &drainage, cancel)?;
        land.heights = bounded(settled).softened(DIFFUSION);
        guides.restore(land);
        land.heights = bounded(land.heights.clone());
    }

    land.creep(site);
    land.cut = uplands.map(|uplands| uplands.cut(&land.heights));
    let grit = unevenness.bumps.times(&site.noise("grit", 2.2));
    land.heights = PaddedGrid::combine(
        [&land.heights, &grit, &land.area, &law.per_hillslope],
        |[height, grit, area, per]| height + GRIT * grit / (1.0 + area * per).sqrt(),
    );
    Ok(())
}

/// Coarse tiers are cheap and have most to do. Each step magnifies a small edit of the design.
fn steps(site: &LocalGeology) -> u32 {
    // A cut through a plateau needs more of them to find its way upstream.
    let pace = 13.0 * (1.0 + site.geology.first.plateau * site.geology.first.plateau);
    (pace * site.tier.cell() / site.geology.landform).clamp(2.0, 24.0) as u32
}

/// The metres by which the ground and the way of its water stray from the law.
struct Unevenness<'a> {
    site: &'a LocalGeology<'a>,
    bumps: PaddedGrid,
    ruffles: PaddedGrid,
    bends: PaddedGrid,
}

impl<'a> Unevenness<'a> {
    /// `tilts` are the design's own slopes.
    fn new(
        site: &'a LocalGeology<'a>,
        law: &Law,
        tilts: &PaddedGrid,
        exposure: &PaddedGrid,
    ) -> Self {
        let cell = site.tier.cell();
        let falls = PaddedGrid::combine(
            [&law.vigour, &law.grades, tilts, exposure],
            |[vigour, grade, tilt, exposure]| {
                let calming = max(grade - UPLAND_UNEVENNESS * tilt - 0.01, 0.0);
                vigour * cell * (grade - (1.0 - exposure) * calming)
            },
        );
        let straying = site.field(|params| min(params.roughness / FULL_ROUGHNESS, 1.0));
        Self {
            site,
            bumps: falls.times(&site.field(|params| params.roughness)),
            ruffles: PaddedGrid::combine(
                [&falls, &law.own_share, &straying],
                |[fall, own, straying]| RUFFLE * fall * own * lerp(0.4, 1.0, straying),
            ),
            bends: PaddedGrid::combine(
                [tilts, &site.noise("lasting", 5.0), &straying],
                |[tilt, noise, straying]| BENDS * tilt * cell * noise * lerp(0.25, 1.0, straying),
            ),
        }
    }

    /// The heights that the first step starts from.
    fn stirred(&self, heights: &PaddedGrid) -> PaddedGrid {
        let stirring = 1.0 + COARSE_STIRRING * self.site.tier.cell() / self.site.geology.landform;
        let bumps = self.bumps.times(&self.site.noise("roughness", 2.0));
        heights.plus(&bumps.map(|bump| stirring * bump))
    }

    /// The heights that water is routed over in a `step`.
    fn ruffled(&self, heights: &PaddedGrid, step: u32) -> PaddedGrid {
        let noise = self.site.noise(&format!("ruffle {step}"), 1.7);
        PaddedGrid::combine(
            [heights, &self.ruffles, &noise, &self.bends],
            |[height, ruffle, noise, bend]| height + ruffle * noise + bend,
        )
    }
}

/// The slope that each sample tends to, by the area that it drains.
struct Law {
    cell: f32,
    /// The slope of a hillside.
    grades: PaddedGrid,
    /// One over the square of the hillslope.
    per_hillslope: PaddedGrid,
    concavity: PaddedGrid,
    /// The share of a hillside's slope that is left to a sample that drains only itself.
    own_share: PaddedGrid,
    vigour: PaddedGrid,
}

impl Law {
    /// `tilts` are the design's own slopes.
    fn new(site: &LocalGeology, tilts: &PaddedGrid) -> Self {
        let cell = site.tier.cell();
        let per_hillslope = channel_densities(site);
        let concavity = site.field(|params| params.concavity);
        let own_share = per_hillslope.zip(&concavity, |per, concavity| {
            power(1.0 + cell * cell * per, -concavity)
        });
        let scarps = site.field(|params| SCARP * params.plateau * params.plateau * params.plateau);
        // Slopes that differ within a hillside curve it.
        let curves = site
            .noise("curves", 4.0)
            .times(&site.field(|params| params.roughness));
        Self {
            cell,
            grades: PaddedGrid::combine(
                [
                    &hillside_grades(site, tilts),
                    &scarps,
                    tilts,
                    &own_share,
                    &curves,
                ],
                |[grade, scarp, tilt, own, curve]| max(grade, scarp * tilt / own) * exp2(curve),
            ),
            own_share,
            per_hillslope,
            concavity,
            vigour: site.field(|params| params.vigour(cell)),
        }
    }

    /// One implicit step towards these slopes, which is stable however much a sample drains.
    fn settle(
        &self,
        mut heights: PaddedGrid,
        areas: &PaddedGrid,
        drainage: &Drainage,
        cancel: Cancel,
    ) -> Result<PaddedGrid, Cancelled> {
        let easing = PaddedGrid::combine(
            [areas, &self.per_hillslope, &self.concavity],
            |[area, per, concavity]| power(1.0 + area * per, concavity),
        );
        let values = heights.cells_mut();
        drainage.upstream(cancel, |at, outflow| {
            if outflow.main() == at {
                return;
            }
            let easing = easing.cells()[at];
            let vigour = self.vigour.cells()[at];
            let hillside_rise = outflow.distance * self.grades.cells()[at];
            let below = outflow.level(values);

            let pull = vigour * self.own_share.cells()[at] * easing * self.cell / outflow.distance;
            let settled = below + hillside_rise / easing;
            let height = lerp(values[at], settled, pull / (1.0 + pull));
            let slid = min(height, below + SLIDING * hillside_rise);
            values[at] = lerp(height, slid, 0.5 * vigour);
        })?;
        Ok(heights)
    }
}

/// One over the area at which a channel begins, which differs as the rock does.
fn channel_densities(site: &LocalGeology) -> PaddedGrid {
    let octaves = Octaves {
        wavelength: 3.0 * site.geology.landform,
        count: 2,
        gain: 0.7,
    };
    let variety = site.field(|params| params.variety);
    let rock = site.fractal("density", octaves).times(&variety);
    let usual = site.field(|params| params.per_hillslope());
    usual.zip(&rock, |usual, rock| usual * exp2(DENSITY_CONTRAST * rock))
}

/// The slope of a hillside at each sample: gentle where the design is, and uneven as rock is.
fn hillside_grades(site: &LocalGeology, tilts: &PaddedGrid) -> PaddedGrid {
    let tilts = site.blurred(tilts, 0.5);
    let steepness = site.field(|params| params.steepness);
    let follow = site.field(|params| params.follow);
    let octaves = Octaves {
        wavelength: 1.5 * site.geology.landform,
        count: 4,
        gain: 0.7,
    };
    let variety = site.field(|params| params.variety);
    let rock = site.fractal("rock", octaves).times(&variety);
    PaddedGrid::combine(
        [&tilts, &steepness, &follow, &rock],
        |[tilt, steepness, follow, rock]| {
            let by_design = power(max(tilt, LEAST_TILT) / RANGE_TILT, follow);
            let by_rock = exp2(ROCK_CONTRAST * rock);
            steepness * saturate(saturate(by_design, MOST_STEEPENING) * by_rock, HARDEST_ROCK)
        },
    )
}
