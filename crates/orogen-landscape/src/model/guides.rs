//! What holds a whole tier to its design: the largest landform, drawn lines, basins and the sea.

use orogen_core::Lattice;
use orogen_work::{Cancel, Cancelled};

use super::geology::Site;
use super::grid::Grid;
use super::land::Land;
use super::marks::Marks;
use super::maths::{lerp, max};
use super::scaling::blurred;
use super::tier::Tier;
use super::tune;
use crate::drainage::Drainage;

/// The spread over which a ridge's lost height is given back, as a share of the largest landform.
const RIDGE_SPREAD: f32 = 0.3;

pub(crate) struct Guides {
    tier: Tier,
    /// The size of the largest landform that may be invented, in metres.
    pub(crate) landform: f32,
    /// From 0 to 1, how far each sample stays as it was designed.
    pub(crate) fixed: Grid,
    /// 1 where water ends.
    pub(crate) outlets: Grid,
    /// 1 on ridges, and what the mean along them must be divided by.
    ridges: Option<(Grid, Grid)>,
}

impl Guides {
    pub(crate) fn new(site: &Site, design: &Grid, marks: &Marks, landform: f32) -> Self {
        let sea = site.geology.sea.unwrap_or(f32::NEG_INFINITY);
        let outlets = design.zip(
            &marks.sinks,
            |height, sink| if height <= sea { 1.0 } else { sink },
        );
        let mut fixed = outlets.zip(&marks.valleys, max);
        if let Some(hardness) = site.hardness() {
            fixed = fixed.zip(&hardness, |fixed, hardness| max(fixed, hardness * hardness));
        }
        let mut guides = Self {
            tier: site.tier,
            landform,
            fixed,
            outlets,
            ridges: None,
        };
        if marks.ridges.cells().contains(&1.0) {
            let density = guides.blurred(&marks.ridges, RIDGE_SPREAD);
            let on_a_line = (0.4 * site.tier.cell() / (RIDGE_SPREAD * landform)).min(1.0);
            guides.ridges = Some((
                marks.ridges.clone(),
                density.map(|density| max(density, on_a_line)),
            ));
        }
        guides
    }

    /// Gives back what the land has lost or gained on average, so that ridges rise as valleys sink.
    pub(crate) fn restore(&self, land: &mut Land) {
        let lost = |land: &Land| {
            land.design
                .zip(&land.heights, |design, height| design - height)
        };
        let lift = self.blurred(&lost(land), tune("restore", 1.0));
        land.heights = land.heights.zip(&lift, |height, lift| height + lift);
        if let Some((ridges, density)) = &self.ridges {
            let lift = self.blurred(
                &lost(land).zip(ridges, |lost, ridge| lost * ridge),
                RIDGE_SPREAD,
            );
            let inputs = [land.heights.here(), lift.here(), density.here()];
            land.heights = lift.compute(inputs, |[height, lift, density]| height + lift / density);
        }
        self.pin(land);
    }

    /// Puts back the samples that are to stay as they were designed.
    pub(crate) fn pin(&self, land: &mut Land) {
        let inputs = [land.heights.here(), land.design.here(), self.fixed.here()];
        land.heights = self.fixed.compute(inputs, |[height, design, fixed]| {
            lerp(height, design, fixed)
        });
    }

    /// `heights` with ghosts that let water leave where the design falls towards its edge. They
    /// sink with a river, but no deeper than a valley of the largest size.
    pub(crate) fn with_outlets(&self, mut heights: Grid, land: &Land, grade: &Grid) -> Grid {
        let beyond = land.design.clone().sloping();
        let at_edge = land.design.map(|height| height);
        let stride = heights.stride();
        let count = heights.cells().len();
        let sides = (stride..count - stride)
            .step_by(stride)
            .flat_map(|west| [west, west + stride - 1]);
        let (deepest, fall) = (tune("edgedeep", 0.3), tune("edgefall", 0.1));
        for ghost in (0..stride).chain(sides).chain(count - stride..count) {
            let grade = grade.cells()[ghost];
            let rise = beyond.cells()[ghost] - at_edge.cells()[ghost];
            let continued = heights.cells()[ghost] + rise - fall * grade * self.tier.cell();
            let lowest = beyond.cells()[ghost] - deepest * grade * self.landform;
            heights.cells_mut()[ghost] = max(continued, lowest.min(heights.cells()[ghost]));
        }
        heights
    }

    /// Where water goes on `heights`. Cells are numbered as a grid's are, ghosts included.
    pub(crate) fn drainage(&self, heights: Grid, cancel: Cancel) -> Result<Drainage, Cancelled> {
        let padded = heights.into_padded();
        let samples = padded.window().size();
        let lattice = Lattice {
            size: self.tier.lattice.spacing() * (samples - 1).as_vec2(),
            samples,
        };
        Drainage::new(
            &padded,
            lattice,
            |cell| self.outlets.cells()[cell] == 1.0,
            cancel,
        )
    }

    /// Under a bell whose spread is a share of the largest landform.
    pub(crate) fn blurred(&self, grid: &Grid, share: f32) -> Grid {
        blurred(grid, share * self.landform / self.tier.lattice.spacing())
    }
}
