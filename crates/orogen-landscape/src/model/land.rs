//! What is carried from one tier to the next.

use orogen_core::Window;
use serde::{Deserialize, Serialize};

use super::geology::LocalGeology;
use super::maths::{min, saturate};
use super::padded_grid::PaddedGrid;
use super::scaling::{GridWarp, doubled};

/// The design's detail is taken in full while it is this much less steep than a cell is wide.
const STEEPEST_DETAIL: f32 = 0.5;

/// The samples from a cut side that [`Land::creep`] leaves wrong.
pub(crate) const CREEP_MARGIN: u32 = 2;
/// Creep fills a hollow at this share of the pace at which it rounds a top.
const HOLLOW_FILLING: f32 = 0.4;

/// A window of one tier.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Land {
    pub(crate) heights: PaddedGrid,
    /// The heights before weathering.
    pub(crate) design: PaddedGrid,
    /// The square metres that drain through each sample.
    pub(crate) area: PaddedGrid,
    /// From 0 to 1, how far sediment covers the rock.
    pub(crate) sediment: PaddedGrid,
}

impl Land {
    pub(crate) fn unweathered(design: PaddedGrid, cell: f32) -> Self {
        let window = design.window();
        Self {
            heights: design.clone(),
            design,
            area: PaddedGrid::filled(window, cell * cell),
            sediment: PaddedGrid::filled(window, 0.0),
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

    /// Copies `part` in. The ghosts stay as they are, so only crops of the result may be used.
    pub(crate) fn paste(&mut self, part: &Self) {
        self.heights.paste(&part.heights);
        self.design.paste(&part.design);
        self.area.paste(&part.area);
        self.sediment.paste(&part.sediment);
    }

    /// The metres by which each sample is lower than it was designed.
    pub(crate) fn lost(&self) -> PaddedGrid {
        self.design.minus(&self.heights)
    }

    /// Lets soil creep, which rounds what is not much larger than a cell.
    pub(crate) fn creep(&mut self, site: &LocalGeology) {
        if site.geology.most(|params| params.soil) == 0.0 {
            return;
        }
        let shares = site.field(|params| {
            let cells = params.soil / site.tier.cell();
            min(2.0 * cells * cells, 1.0)
        });
        let smooth = self.heights.rounded(CREEP_MARGIN);
        self.heights = PaddedGrid::combine(
            [&self.heights, &smooth, &shares],
            |[height, smooth, share]| {
                let rise = smooth - height;
                height + share * min(rise, HOLLOW_FILLING * rise)
            },
        );
    }

    /// The land on the finer `site`, with the detail that its `design` adds. It is warped by about
    /// so many cells, which takes valleys off the lines of the coarser grid.
    pub(crate) fn refined(self, site: &LocalGeology, design: PaddedGrid, warp: f32) -> Self {
        let cell = site.tier.cell();
        let reach = site.field(|params| warp * params.vigour(cell));
        let east = site.noise("warp east", 8.0).times(&reach);
        let south = site.noise("warp south", 8.0).times(&reach);
        let warp = GridWarp::new(&self.heights, &east, &south);
        let heights = warp.cubic(&self.heights.sloping());
        let expected = doubled(&self.design.sloping(), site.window);
        Self {
            heights: PaddedGrid::combine(
                [&heights, &design, &expected],
                |[height, design, expected]| {
                    // A cliff of the design has moved by now, and its full edge would stand as a
                    // ghost.
                    height + saturate(design - expected, STEEPEST_DETAIL * cell)
                },
            ),
            design,
            area: warp.linear(&self.area).map(|area| area / 2.0),
            sediment: warp.linear(&self.sediment),
        }
    }
}
