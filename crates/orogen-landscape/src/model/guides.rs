//! What holds a whole tier to its design: the largest landform, drawn lines, basins and the sea.

use orogen_core::Lattice;
use orogen_mask::mix;
use orogen_work::{Cancel, Cancelled};

use super::geology::LocalGeology;
use super::land::Land;
use super::marks::Marks;
use super::maths::{clamp, ease, lerp, max, min};
use super::padded_grid::PaddedGrid;
use super::tier::Tier;
use crate::drainage::Drainage;

/// The spread over which a ridge's lost height is given back, as a share of the largest landform.
const RIDGE_SPREAD: f32 = 0.3;
/// The peak of a bell whose spread and area are 1.
const BELL_PEAK: f32 = 0.4;
/// Beyond the edge, the ground falls away at this share of a hillside's slope.
const EDGE_FALL: f32 = 0.1;
/// A river leaves no deeper than a hillside falls over this share of the largest landform.
const DEEPEST_MOUTH: f32 = 0.3;
/// A level design may stray by this share of the largest landform, and one with the next grade not
/// at all.
const PLAIN_LEEWAY: f32 = 0.035;
const DRAINING_GRADE: f32 = 0.04;
/// Hard rock shelters the ground within about this share of the largest landform.
const HARD_SHELTER: f32 = 0.1;
/// A plateau may lie under the design by this share of its canyons' depth, on average.
const CANYON_LEEWAY: f32 = 0.15;
/// A place lies among others if they are this share of its surroundings.
const SURROUNDED: f32 = 0.1;

#[derive(Clone)]
pub(crate) struct Guides {
    tier: Tier,
    /// The size of the largest landform that may be invented, in metres.
    landform: f32,
    /// From 0 to 1, how far each sample stays as it was designed.
    fixed: PaddedGrid,
    /// 1 where water ends.
    outlets: PaddedGrid,
    /// The metres by which the land may stray from the design on average.
    leeway: PaddedGrid,
    /// The metres by which trunk valleys move the design.
    pub(crate) trunks: PaddedGrid,
    ridges: Option<Ridges>,
}

#[derive(Clone)]
struct Ridges {
    /// 1 on a ridge.
    marks: PaddedGrid,
    /// What a blur of values on the ridges must be divided by, to give their mean.
    density: PaddedGrid,
}

impl Guides {
    pub(crate) fn new(site: &LocalGeology, design: &PaddedGrid, marks: &Marks) -> Self {
        let landform = site.geology.landform;
        let sea_level = site.geology.sea.unwrap_or(f32::NEG_INFINITY);
        let sea = design.map(|height| f32::from(height <= sea_level));
        let mut guides = Self {
            tier: site.tier,
            landform,
            outlets: sea.zip(&marks.sinks, max),
            fixed: sea,
            leeway: leeway(site, design),
            trunks: PaddedGrid::filled(site.window, 0.0),
            ridges: None,
        };
        if site.geology.hardness.is_some() {
            // The ground beside hard rock eases into it, so that the rock is left as no wall.
            let hard = marks.hardness.times(&marks.hardness);
            let nearby = guides.blurred(&hard, HARD_SHELTER);
            guides.hold(&hard.zip(&nearby, max));
        }
        if marks.ridges.cells().contains(&1.0) {
            let of_one_line = min(
                BELL_PEAK * site.tier.cell() / (RIDGE_SPREAD * landform),
                1.0,
            );
            let density = guides.blurred(&marks.ridges, RIDGE_SPREAD);
            guides.ridges = Some(Ridges {
                marks: marks.ridges.clone(),
                density: density.map(|density| max(density, of_one_line)),
            });
        }
        guides
    }

    /// Has more samples stay as they were designed, each by its weight from 0 to 1.
    pub(crate) fn hold(&mut self, weights: &PaddedGrid) {
        self.fixed = self.fixed.zip(weights, max);
    }

    /// `values`, which fade out towards the ground that stays as it was designed.
    pub(crate) fn where_free(&self, values: &PaddedGrid) -> PaddedGrid {
        let nearby = self.blurred(&self.fixed, 0.7).zip(&self.fixed, max);
        values.zip(&nearby, |value, fixed| value * (1.0 - fixed))
    }

    /// The `design` where the ground stays at it, and the lowest number elsewhere.
    pub(crate) fn base_levels(&self, design: &PaddedGrid) -> PaddedGrid {
        design.zip(
            &self.fixed,
            |height, fixed| if fixed == 1.0 { height } else { f32::MIN },
        )
    }

    /// Gives back what the land has lost or gained on average, so that ridges rise as valleys sink.
    pub(crate) fn restore(&self, land: &mut Land) {
        let lost = self.blurred(&land.lost().plus(&self.trunks), 1.0);
        land.heights = PaddedGrid::combine(
            [&land.heights, &lost, &self.leeway],
            |[height, lost, leeway]| height + lost - clamp(lost, -leeway, leeway),
        );
        if let Some(Ridges { marks, density }) = &self.ridges {
            let lift = self.blurred(&land.lost().times(marks), RIDGE_SPREAD);
            land.heights = PaddedGrid::combine(
                [&land.heights, &lift, density],
                |[height, lift, density]| height + lift / density,
            );
        }
        self.pin(land);
    }

    /// As [`Self::restore`], but only in and around the places that have `weights`.
    pub(crate) fn restore_near(&self, land: &mut Land, weights: &PaddedGrid) {
        let before = land.heights.clone();
        self.restore(land);
        land.heights = PaddedGrid::combine(
            [&before, &land.heights, &self.blurred(weights, 1.0)],
            |[before, after, nearby]| mix(before, after, min(nearby / SURROUNDED, 1.0)),
        );
    }

    /// Puts back the samples that are to stay as they were designed.
    pub(crate) fn pin(&self, land: &mut Land) {
        land.heights = PaddedGrid::combine(
            [&land.heights, &land.design, &self.fixed],
            |[height, design, fixed]| lerp(height, design, fixed),
        );
    }

    /// `heights` with ghosts that let water leave where the `design` falls towards its edge. They
    /// sink with a river, but no deeper than a valley of the largest size.
    pub(crate) fn with_outlets(
        &self,
        mut heights: PaddedGrid,
        design: &PaddedGrid,
        grades: &PaddedGrid,
    ) -> PaddedGrid {
        let designed = design.clone().sloping();
        for (ghost, edge) in heights.ghosts() {
            let grade = grades.cells()[edge];
            let height = heights.cells()[edge];
            let rise = designed.cells()[ghost] - designed.cells()[edge];
            let continued = height + rise - EDGE_FALL * grade * self.tier.cell();
            let deepest = DEEPEST_MOUTH * grade * self.landform + self.leeway.cells()[edge];
            let trunk = min(self.trunks.cells()[edge], 0.0);
            let lowest = designed.cells()[ghost] + trunk - deepest;
            heights.cells_mut()[ghost] = max(continued, min(lowest, height));
        }
        heights
    }

    /// Where water goes on `heights`. Cells are numbered as a grid's are, ghosts included.
    pub(crate) fn drainage(
        &self,
        heights: PaddedGrid,
        cancel: Cancel,
    ) -> Result<Drainage, Cancelled> {
        let padded = heights.into_padded();
        let samples = padded.window().size();
        let lattice = Lattice {
            size: self.tier.lattice.spacing() * (samples - 1).as_vec2(),
            samples,
        };
        let is_outlet = |cell: usize| self.outlets.cells()[cell] == 1.0;
        Drainage::new(&padded, lattice, is_outlet, cancel)
    }

    /// The square metres that drain through each sample.
    pub(crate) fn areas(&self, drainage: &Drainage) -> PaddedGrid {
        let cell = self.tier.cell();
        let counts = PaddedGrid::from_padded(self.tier.whole(), drainage.areas.clone());
        counts.map(|count| count * cell * cell)
    }

    /// Under a bell whose spread is a share of the largest landform.
    fn blurred(&self, grid: &PaddedGrid, share: f32) -> PaddedGrid {
        self.tier.blurred(grid, share * self.landform)
    }
}

/// A plain has no fall of its own. Unless it may swell, its valleys have no way out.
fn leeway(site: &LocalGeology, design: &PaddedGrid) -> PaddedGrid {
    let landform = site.geology.landform;
    let tilts = site.tier.grades(&design.clone().sloping());
    let tilts = site.blurred(&tilts, 1.0);
    let most = site.field(|params| PLAIN_LEEWAY * landform * (1.0 - params.plateau));
    let cut = site.field(|params| CANYON_LEEWAY * params.plateau * params.plateau * params.canyons);
    PaddedGrid::combine([&most, &tilts, &cut], |[most, tilt, cut]| {
        most * (1.0 - ease(0.0, DRAINING_GRADE, tilt)) + cut
    })
}
