//! What is carried from one tier to the next.

use orogen_core::Window;
use serde::{Deserialize, Serialize};

use super::geology::LocalGeology;
use super::maths::{ease, min, saturate};
use super::padded_grid::PaddedGrid;
use super::scaling::{GridWarp, doubled};

/// The design's detail is taken in full while it is this much less steep than a cell is wide.
const STEEPEST_DETAIL: f32 = 0.5;
/// A plateau keeps its cliffs, and so takes so many times as much more.
const PLATEAU_DETAIL: f32 = 3.0;
/// Sediment is so much smoother than rock, and an upland so much.
const SEDIMENT_CALM: f32 = 0.72;
const UPLAND_CALM: f32 = 0.5;
/// A cut of this share of the largest landform goes through an upland's soil.
const EXPOSING: f32 = 0.04;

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
    /// The metres that it lies under the upland, if there is one.
    pub(crate) cut: Option<PaddedGrid>,
}

impl Land {
    pub(crate) fn unweathered(design: PaddedGrid, cell: f32) -> Self {
        let window = design.window();
        Self {
            heights: design.clone(),
            design,
            area: PaddedGrid::filled(window, cell * cell),
            sediment: PaddedGrid::filled(window, 0.0),
            cut: None,
        }
    }

    pub(crate) fn crop(&self, window: Window) -> Self {
        Self {
            heights: self.heights.crop(window),
            design: self.design.crop(window),
            area: self.area.crop(window),
            sediment: self.sediment.crop(window),
            cut: self.cut.as_ref().map(|cut| cut.crop(window)),
        }
    }

    /// Copies `part` in. The ghosts stay as they are, so only crops of the result may be used.
    pub(crate) fn paste(&mut self, part: &Self) {
        self.heights.paste(&part.heights);
        self.design.paste(&part.design);
        self.area.paste(&part.area);
        self.sediment.paste(&part.sediment);
        if let Some(part) = &part.cut {
            let blank = || PaddedGrid::filled(self.heights.window(), 0.0);
            self.cut.get_or_insert_with(blank).paste(part);
        }
    }

    /// The metres by which each sample is lower than it was designed.
    pub(crate) fn lost(&self) -> PaddedGrid {
        self.design.minus(&self.heights)
    }

    /// From 0 to 1, the share of its roughness that the ground keeps under sediment or old soil.
    pub(crate) fn bareness(&self, site: &LocalGeology) -> PaddedGrid {
        self.sediment.zip(&self.exposure(site), |cover, exposure| {
            (1.0 - SEDIMENT_CALM * cover) * (1.0 - UPLAND_CALM * (1.0 - exposure))
        })
    }

    /// 0 on an upland, and 1 where rivers have cut through it.
    pub(crate) fn exposure(&self, site: &LocalGeology) -> PaddedGrid {
        let Some(cut) = &self.cut else {
            return PaddedGrid::filled(self.heights.window(), 1.0);
        };
        let depth = EXPOSING * site.geology.landform;
        cut.map(|cut| ease(depth / 4.0, depth, cut))
    }

    /// Lets soil creep, which rounds what is not much larger than a cell.
    pub(crate) fn creep(&mut self, site: &LocalGeology) {
        if site.geology.most(|params| params.soil) == 0.0 {
            return;
        }
        let shares = site.field(|params| {
            let cells = params.soil / site.tier.cell();
            // Far below its own size it has done its work, and would only wipe out the hummocks.
            min(2.0 * cells * cells, 1.0) * ease(8.0, 2.5, cells)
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
        let reach = site
            .field(|params| warp * params.vigour(cell) * min(0.6 + 2.0 * params.roughness, 1.0));
        let east = site.noise("warp east", 8.0).times(&reach);
        let south = site.noise("warp south", 8.0).times(&reach);
        let warp = GridWarp::new(&self.heights, &east, &south);
        let heights = warp.cubic(&self.heights.sloping());
        let expected = doubled(&self.design.sloping(), site.window);
        Self {
            heights: PaddedGrid::combine(
                [
                    &heights,
                    &design,
                    &expected,
                    &site.field(|params| params.plateau),
                ],
                |[height, design, expected, plateau]| {
                    // A cliff of the design has moved by now, and its full edge would stand as a
                    // ghost.
                    let most = STEEPEST_DETAIL * cell * (1.0 + PLATEAU_DETAIL * plateau);
                    height + saturate(design - expected, most)
                },
            ),
            design,
            area: warp.linear(&self.area).map(|area| area / 2.0),
            sediment: warp.linear(&self.sediment),
            cut: self.cut.map(|cut| warp.cubic(&cut.sloping())),
        }
    }
}
