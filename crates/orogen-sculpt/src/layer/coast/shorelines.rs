//! Where the cliffs and the beaches of a coast lie, as distances on a coarse lattice.

use glam::{UVec2, Vec2};
use orogen_core::blur::blur;
use orogen_core::{Heights, Lattice, Rect, Window};
use orogen_mask::{fade, mix};
use orogen_stage::GroundView;
use orogen_work::{Cancelled, Evaluation, Query};
use serde::{Deserialize, Serialize};

use super::CoastParams;
use super::distance::signed_distances;
use super::mouth::{Mouth, Outlet};

/// The most cells of the lattice, and the cells across a cliff's height or a beach's width that
/// are enough.
const MOST_CELLS: u64 = 1024 * 1024;
const ENOUGH_CELLS: f32 = 6.0;
/// It has at least so many along a side, if the grid has.
const FEWEST_CELLS: u32 = 64;
/// The ground is read in blocks of this size.
const BLOCK: UVec2 = UVec2::splat(2048);
/// The coast changes no ground that lies more than so many times its size from its lines.
const REACH: f32 = 8.0;
/// Waves come from the open water within so many times that size.
const FETCH: f32 = 10.0;
/// A cliff retreats by at most so many times its height, and by at least the next share of it.
const FARTHEST_RETREAT: f32 = 6.0;
const LEAST_RETREAT: f32 = 0.2;
/// Sand fills the bays that are up to about so many times a beach's width across.
const BAY: f32 = 5.0;

/// Distances are metres, positive inland, and none is farther than `reach`.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Shorelines {
    pub(super) has_coast: bool,
    pub(super) spacing: Vec2,
    pub(super) reach: f32,
    /// From the foot of the cliffs, or without those from the old shore.
    pub(super) rock: Heights,
    /// From the waterline of the beaches. Without those, the same.
    pub(super) sand: Heights,
    pub(super) outlets: Vec<Outlet>,
}

impl Shorelines {
    /// It may reach a little past the terrain's far edges.
    pub(super) fn lattice(&self) -> Lattice {
        let samples = self.rock.window().end;
        Lattice {
            size: (samples - 1).as_vec2() * self.spacing,
            samples,
        }
    }

    /// Whether either line comes within reach of `window`.
    pub(super) fn is_near(&self, window: Window) -> bool {
        let is_near = |at| self.rock.at(at).abs().min(self.sand.at(at).abs()) < self.reach;
        window.samples().any(is_near)
    }

    /// The part that shapes `rect`, if any does.
    pub(super) fn near(&self, rect: Rect) -> Option<Self> {
        let window = self.lattice().enclosing(rect);
        let outlets = self
            .outlets
            .iter()
            .filter(|outlet| outlet.bounds().meets(rect));
        self.is_near(window).then(|| Self {
            rock: self.rock.crop(window),
            sand: self.sand.crop(window),
            outlets: outlets.copied().collect(),
            ..*self
        })
    }
}

#[derive(Serialize)]
pub(super) struct ShorelineSearch<'a> {
    pub(super) ground: GroundView<'a>,
    pub(super) params: CoastParams,
    pub(super) mouths: Vec<Mouth>,
}

impl Query for ShorelineSearch<'_> {
    type Output = Shorelines;

    fn run(&self, evaluation: &Evaluation) -> Result<Shorelines, Cancelled> {
        let CoastParams { cliff, beach, .. } = self.params;
        let (land, spacing) = self.coarse_land(evaluation)?;
        let size = cliff.max(beach);
        let survey = Survey {
            whole: land.window(),
            spacing,
            reach: REACH * size + 2.0 * spacing.max_element(),
        };
        let shore = survey.distances(&land);
        let exposure = survey.exposure(&land, size);
        evaluation.cancel().check()?;

        let rock = if cliff > 0.0 {
            survey.cliffs(&land, &shore, &exposure, cliff)
        } else {
            shore
        };
        evaluation.cancel().check()?;
        let mut sand = rock.clone();
        let mut outlets = Vec::new();
        if beach > 0.0 {
            let mut widths = survey.beaches(&rock, &exposure, self.params);
            for mouth in &self.mouths {
                mouth.add_delta(&mut widths, &rock, spacing, beach);
            }
            sand = survey.distances(&widths);
            let outlet = |mouth: &Mouth| mouth.outlet(&sand, spacing);
            outlets.extend(self.mouths.iter().filter_map(outlet));
        }
        let (lowest, highest) = land.range();
        Ok(Shorelines {
            has_coast: lowest <= 0.0 && highest > 0.0,
            spacing,
            reach: survey.reach,
            rock,
            sand,
            outlets,
        })
    }
}

impl ShorelineSearch<'_> {
    /// The height over the sea of every so many samples, and the metres between those.
    fn coarse_land(&self, evaluation: &Evaluation) -> Result<(Heights, Vec2), Cancelled> {
        let lattice = self.ground.lattice();
        let stride = self.stride();
        let whole = Window::whole((lattice.cells() + stride - 1) / stride + 1);
        let mut land = Heights::filled(whole, 0.0);
        let source = |at: UVec2| (at * stride).min(lattice.cells());
        for block in whole.blocks((BLOCK / stride).max(UVec2::ONE)) {
            let read = Window {
                start: source(block.start),
                end: source(block.end - 1) + 1,
            };
            let ground = self.ground.heights(read, evaluation.cancel())?;
            land.paste(&Heights::from_fn(block, |at| {
                ground.at(source(at)) - self.params.sea_level
            }));
        }
        Ok((land, stride.as_vec2() * lattice.spacing()))
    }

    fn stride(&self) -> UVec2 {
        let lattice = self.ground.lattice();
        let size = self.params.cliff.max(self.params.beach);
        let enough = (size / ENOUGH_CELLS / lattice.spacing()).as_uvec2();
        let mut stride = enough.min(lattice.cells() / FEWEST_CELLS).max(UVec2::ONE);
        while (lattice.cells() / stride).as_u64vec2().element_product() > MOST_CELLS {
            stride = (stride * 2).min(lattice.cells());
        }
        stride
    }
}

/// The coarse lattice.
struct Survey {
    whole: Window,
    spacing: Vec2,
    reach: f32,
}

impl Survey {
    fn distances(&self, values: &Heights) -> Heights {
        signed_distances(values, self.spacing, self.reach)
    }

    fn blurred(&self, values: &Heights, radius: f32) -> Heights {
        let radius = (radius / self.spacing).min(self.whole.size().as_vec2());
        blur(values, self.whole, radius)
    }

    /// 1 on a straight coast, more on a headland and less in a bay.
    fn exposure(&self, land: &Heights, size: f32) -> Heights {
        let sea = Heights::from_fn(self.whole, |at| f32::from(land.at(at) <= 0.0));
        let open = self.blurred(&sea, FETCH * size);
        let shore = signed_distances(land, self.spacing, FETCH * size);
        // Each sample is moved to its shore, as far as the open water that it faces goes.
        let at_the_shore = |at| fade(shore.at(at) + 0.9 * FETCH * size, 1.8 * FETCH * size);
        Heights::from_fn(self.whole, |at| {
            (1.0 + 3.0 * (open.at(at) - at_the_shore(at))).clamp(0.3, 1.4)
        })
    }

    /// Waves cut the land back to where it is as high as a cliff.
    fn cliffs(&self, land: &Heights, shore: &Heights, exposure: &Heights, cliff: f32) -> Heights {
        let smooth = self.blurred(land, 2.5 * cliff);
        let inland = Heights::from_fn(self.whole, |at| shore.at(at).max(0.0));
        let breadth = self.blurred(&inland, REACH * cliff);
        let left = Heights::from_fn(self.whole, |at| {
            let height = exposure.at(at) * cliff;
            let by_height = mix(smooth.at(at), land.at(at), 0.25) - height;
            let shelter = exposure.at(at).min(1.0);
            // A narrow island keeps its middle.
            let farthest = (FARTHEST_RETREAT * cliff * shelter * shelter).min(1.5 * breadth.at(at));
            let kept = by_height.max(shore.at(at) - farthest);
            kept.min(shore.at(at) - (LEAST_RETREAT * height).min(farthest))
        });
        self.distances(&left)
    }

    /// Positive where there is sand or land. Under cliffs, only the bays get any.
    fn beaches(&self, rock: &Heights, exposure: &Heights, params: CoastParams) -> Heights {
        let smooth = self.blurred(rock, BAY * params.beach);
        let scour = if params.cliff > 0.0 { 2.0 } else { 0.7 };
        let kept = if params.cliff > 0.0 { 0.8 } else { 1.0 };
        Heights::from_fn(self.whole, |at| {
            let washed_away = scour * (1.0 - fade(exposure.at(at) - kept, 0.35));
            smooth.at(at) + params.beach * (1.0 - washed_away)
        })
    }
}
