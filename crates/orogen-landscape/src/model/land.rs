//! What is carried from one tier to the next.

use orogen_core::Window;

use super::geology::Site;
use super::grid::Grid;
use super::maths::saturate;
use super::scaling::{Warp, doubled};
use super::tune;

/// The design's detail is taken in full while it is this much less steep than a cell is wide.
const STEEPEST_DETAIL: f32 = 0.5;

/// A window of one tier.
#[derive(Clone, Debug)]
pub(crate) struct Land {
    pub(crate) heights: Grid,
    /// The heights before weathering.
    pub(crate) design: Grid,
    /// The square metres that drain through each sample.
    pub(crate) area: Grid,
    /// From 0 to 1, how far sediment covers the rock.
    pub(crate) sediment: Grid,
}

impl Land {
    pub(crate) fn unweathered(design: Grid, cell: f32) -> Self {
        let window = design.window();
        Self {
            heights: design.clone(),
            design,
            area: Grid::filled(window, cell * cell),
            sediment: Grid::filled(window, 0.0),
        }
    }

    pub(crate) fn crop(&self, window: Window) -> Self {
        Self {
            heights: self.heights.crop(window),
            design: self.design.crop(window),
            area: self.area.crop(window),
            sediment: self.sediment.crop(window),
        }
    }

    /// Lets soil creep, which rounds what is not much larger than a cell.
    pub(crate) fn creep(&mut self, site: &Site) {
        if site.geology.most(|character| character.soil) == 0.0 {
            return;
        }
        let cell = site.tier.cell();
        let share = site.field(|character| (tune("creep", 2.0) * (character.soil / cell).powi(2)).min(1.0));
        let hollow = tune("hollow", 0.4);
        let smooth = self.heights.rounded(2);
        let inputs = [&self.heights, &smooth, &share].map(Grid::here);
        self.heights = share.compute(inputs, |[height, smooth, share]| { let rise = smooth - height; height + share * super::maths::min(rise, hollow * rise) });
    }

    /// The land on the finer `site`, with the detail that its `design` adds. It is warped by about
    /// so many cells, which takes valleys off the lines of the coarser grid.
    pub(crate) fn refined(self, site: &Site, design: Grid, warp: f32) -> Self {
        let cell = site.tier.cell();
        let reach = site.field(|character| warp * character.vigour(cell));
        let [east, south] = ["warp east", "warp south"].map(|purpose| {
            site.noise(purpose, tune("warplen", 8.0))
                .zip(&reach, |noise, reach| noise * reach)
        });
        let warp = Warp::new(&self.heights, &east, &south);
        let heights = warp.cubic(&self.heights.sloping());
        let expected = doubled(&self.design.sloping(), site.window);
        let inputs = [heights.here(), design.here(), expected.here()];
        Self {
            heights: heights.compute(inputs, |[height, design, expected]| {
                // A cliff of the design has moved by now, and its full edge would stand as a ghost.
                height + saturate(design - expected, STEEPEST_DETAIL * cell)
            }),
            design,
            area: warp.linear(&self.area).map(|area| area / 2.0),
            sediment: warp.linear(&self.sediment),
        }
    }
}
