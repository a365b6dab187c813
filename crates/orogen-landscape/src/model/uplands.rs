//! The old surface that a plateau keeps between its valleys, and the canyons that rivers cut in it.

use glam::{IVec2, Vec2};
use orogen_core::Heights;
use orogen_displace::Octaves;
use orogen_work::{Cancel, Cancelled};

use super::drawing::Drawing;
use super::envelope::closed;
use super::geology::{LocalGeology, TierMap};
use super::guides::Guides;
use super::maths::{clamp, lerp, max, min};
use super::padded_grid::PaddedGrid;
use crate::drainage::Drainage;
use crate::flood::RING;

/// The old surface spans hollows of up to so many landforms from their middle to their rim.
const SPAN: f32 = 1.2;
/// Under half a `plateau`, that surface lies as far over the design as a hillside rises in this
/// share of a landform.
const HEADROOM: f32 = 0.07;
/// For each unit of roughness, the shares of a landform by which it is warped sideways and up.
const WARP: f32 = 0.2;
const SWELL: f32 = 0.01;
/// The bed on top reaches this share of a landform past a rim, and is thicker than the next.
const CAPROCK_REACH: f32 = 0.1;
const CAPROCK_SLACK: f32 = 0.005;
/// The share of a canyon's depth to which even small streams cut, in a slight and a full plateau.
const GULLY_SHARES: [f32; 2] = [0.09, 0.025];
/// No ground is cut by more than so many times a canyon's depth.
const DEEPEST: f32 = 1.5;
/// Cuts that are deeper than this share of a landform are recorded as that deep.
const DEEPEST_RECORDED: f32 = 0.25;

/// The metres by which the old surface stood over the narrow hollows of a design.
pub(crate) fn filling(drawing: &Drawing, landform: f32) -> TierMap {
    let mut tier = drawing.tier;
    while tier.cell() < landform / 8.0 && tier.lattice.cells().min_element() >= 8 {
        tier = tier.coarser();
    }
    let design = drawing.at_level(tier.level).heights;
    let depths = closed(&design, SPAN * landform, tier).minus(&design);
    TierMap::new(&depths.smoothed(1), tier)
}

/// The uplands of a whole tier.
pub(crate) struct Uplands {
    landform: f32,
    surface: PaddedGrid,
    /// The same, carried on past each rim.
    caprock: PaddedGrid,
    /// Of a full canyon.
    depths: PaddedGrid,
    gully_shares: PaddedGrid,
    /// No ground is cut below this.
    pub(crate) deepest: PaddedGrid,
}

impl Uplands {
    /// `None` if no style has a plateau.
    pub(crate) fn new(design: &PaddedGrid, site: &LocalGeology) -> Option<Self> {
        let landform = site.geology.landform;
        let plateau = site.field(|params| params.plateau);
        let filled = design.plus(&site.filling()?.times(&plateau));
        let ground = filled.to_heights(site.window);
        let uneven = uneven(&ground, site);
        let headroom = plateau.zip(
            &site.field(|params| params.steepness),
            |plateau, steepness| {
                HEADROOM * steepness * landform * (1.0 - plateau) / max(plateau, 1e-6)
            },
        );
        let surface = uneven.plus(&headroom);
        let canyons = site.field(|params| params.canyons);
        let deepest = PaddedGrid::combine(
            [&filled, &canyons, design, &uneven, &headroom],
            |[filled, canyon, design, uneven, headroom]| {
                min(filled - DEEPEST * canyon, min(design, uneven)) - headroom
            },
        );
        Some(Self {
            landform,
            caprock: surface.zip(&highest_nearby(&ground, site), |surface, highest| {
                max(surface, highest - CAPROCK_SLACK * landform)
            }),
            surface,
            depths: canyons.times(&plateau),
            gully_shares: plateau.map(|plateau| lerp(GULLY_SHARES[0], GULLY_SHARES[1], plateau)),
            deepest,
        })
    }

    /// The highest that the ground may be. That is lower where it drains large `areas`, and falls
    /// along each river to the ground that `guides` keep as it was designed.
    pub(crate) fn ceiling(
        &self,
        areas: &PaddedGrid,
        drainage: &Drainage,
        design: &PaddedGrid,
        guides: &Guides,
        cancel: Cancel,
    ) -> Result<PaddedGrid, Cancelled> {
        let cuts = PaddedGrid::combine(
            [areas, &self.depths, &self.gully_shares],
            |[area, depth, share]| self.incision(area, depth, share),
        );
        let surface = self.surface.cells();
        let mut ceiling = self.surface.minus(&cuts);
        let levels = ceiling.cells_mut();
        drainage.downstream(cancel, |at, outflow| {
            let to = outflow.main();
            let lowest = surface[to] - 2.0 * cuts.cells()[to];
            levels[to] = min(levels[to], max(levels[at], lowest));
        })?;

        let mut base_levels = guides.base_levels(design);
        let bases = base_levels.cells_mut();
        drainage.upstream(cancel, |at, outflow| {
            bases[at] = max(bases[at], min(bases[outflow.main()], surface[at]));
        })?;
        Ok(ceiling.zip(&base_levels, max))
    }

    /// The metres by which `heights` lie under the bed on top.
    pub(crate) fn cut(&self, heights: &PaddedGrid) -> PaddedGrid {
        self.caprock.zip(heights, |caprock, height| {
            clamp(caprock - height, 0.0, DEEPEST_RECORDED * self.landform)
        })
    }

    /// How far a river that drains `area` has cut a canyon of this `depth`. A deeper one takes
    /// more water.
    #[inline(always)]
    fn incision(&self, area: f32, depth: f32, gully_share: f32) -> f32 {
        let half_cut = self.landform + 2.0 * depth;
        let size = area / (half_cut * half_cut);
        let canyon = 1.0 - 1.0 / (1.0 + size * size);
        let gully = (area / (area + 0.1 * self.landform * self.landform)).sqrt();
        depth * lerp(canyon, gully, gully_share)
    }
}

/// `ground` with bays in its rims and swells on its tops.
fn uneven(ground: &Heights, site: &LocalGeology) -> PaddedGrid {
    let landform = site.geology.landform;
    let octaves = Octaves {
        wavelength: landform,
        count: 5,
        gain: 0.45,
    };
    let sizes = site.field(|params| params.roughness * landform);
    let [east, south, swells] = ["rim east", "rim south", "swells"]
        .map(|purpose| site.fractal(purpose, octaves).times(&sizes));
    let per_metre = WARP / site.tier.lattice.spacing();
    PaddedGrid::from_fn(site.window, |at| {
        let push = per_metre * Vec2::new(east.at(at), south.at(at));
        ground.interpolate(at.as_vec2() + push) + SWELL * swells.at(at)
    })
}

fn highest_nearby(ground: &Heights, site: &LocalGeology) -> PaddedGrid {
    let reach = CAPROCK_REACH * site.geology.landform / site.tier.lattice.spacing();
    let steps = RING.map(|step| reach * IVec2::from(step).as_vec2().normalize());
    PaddedGrid::from_fn(site.window, |at| {
        let around = steps.map(|step| ground.interpolate(at.as_vec2() + step));
        around.into_iter().fold(f32::MIN, max)
    })
}
