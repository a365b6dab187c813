//! The ground along a row or under some pads, which can then be asked about any point there.

use std::collections::{BTreeSet, HashMap};

use glam::{UVec2, Vec2};
use orogen_core::{Heights, Lattice, Rect, Window};
use orogen_mask::{Waters, Weights};
use orogen_stage::{GroundView, Stack};
use orogen_work::{Cancelled, Evaluation, Hashed, Query};
use rayon::prelude::*;
use serde::Serialize;

use crate::wetland::Wetland;

/// The fewest and the most cells along a block's side. It grows to outweigh a margin.
const BLOCK_CELLS: [u32; 2] = [32, 256];
/// A mask allows the points at which it has at least this weight.
const ALLOWED: f32 = 0.5;

/// What is read of the ground, besides its heights.
#[derive(Clone, Copy, Default)]
pub(crate) struct BlockOptions<'a> {
    pub(crate) waters: Option<&'a Waters>,
    pub(crate) mask: Option<&'a Weights>,
    /// The samples that the mask reads around a point.
    pub(crate) margin: u32,
}

/// The blocks that hold some rectangles. A point outside the terrain counts as on its edge.
pub(crate) struct GroundBlocks {
    lattice: Lattice,
    side: u32,
    blocks: HashMap<UVec2, GroundBlock>,
}

struct GroundBlock {
    heights: Hashed<Heights>,
    wetland: Option<Wetland>,
    weights: Option<Heights>,
}

impl GroundBlocks {
    pub(crate) fn new(
        ground: &Stack,
        rects: impl IntoIterator<Item = Rect>,
        options: BlockOptions,
        evaluation: &Evaluation,
    ) -> Result<Self, Cancelled> {
        let [fewest, most] = BLOCK_CELLS;
        let mut all = Self {
            lattice: ground.lattice(),
            side: (2 * (ground.margin() + options.margin)).clamp(fewest, most),
            blocks: HashMap::new(),
        };
        let mut wanted = BTreeSet::new();
        for rect in rects.into_iter().map(|rect| rect.grown(0.0)) {
            let start = all.block_at(rect.min);
            let end = all.block_at(rect.max) + 1;
            wanted.extend(Window { start, end }.samples().map(|it| it.to_array()));
        }
        let read = |block: [u32; 2]| {
            let read = GroundBlock::new(ground, all.window(block.into()), options, evaluation)?;
            Ok((UVec2::from(block), read))
        };
        let blocks: Result<_, Cancelled> = wanted.into_par_iter().map(read).collect();
        all.blocks = blocks?;
        Ok(all)
    }

    /// The height of the full-resolution surface.
    pub(crate) fn height(&self, at: Vec2) -> f32 {
        let sample = at / self.lattice.spacing();
        self.block(at).heights.on_surface(sample)
    }

    /// Whether a point lies on the terrain and out of the water.
    pub(crate) fn is_dry_land(&self, at: Vec2) -> bool {
        let block = self.block(at);
        let floods = |wetland: &Wetland| wetland.flooding(at, &block.heights).next().is_some();
        let is_inside = at.cmpge(Vec2::ZERO).all() && at.cmple(self.lattice.size).all();
        is_inside && !block.wetland.as_ref().is_some_and(floods)
    }

    /// Whether the mask, if there is one, allows a point.
    pub(crate) fn is_allowed(&self, at: Vec2) -> bool {
        let weights = self.block(at).weights.as_ref();
        weights.is_none_or(|weights| weights.interpolate(at / self.lattice.spacing()) >= ALLOWED)
    }

    fn block(&self, at: Vec2) -> &GroundBlock {
        &self.blocks[&self.block_at(at)]
    }

    fn block_at(&self, at: Vec2) -> UVec2 {
        let cell = (at / self.lattice.spacing()).as_uvec2();
        cell.min(self.lattice.cells() - 1) / self.side
    }

    fn window(&self, block: UVec2) -> Window {
        let start = block * self.side;
        let end = (start + self.side + 1).min(self.lattice.samples);
        Window { start, end }
    }
}

impl GroundBlock {
    fn new(
        ground: &Stack,
        window: Window,
        options: BlockOptions,
        evaluation: &Evaluation,
    ) -> Result<Self, Cancelled> {
        let lattice = ground.lattice();
        let read = window.grown(options.margin, lattice.samples);
        let heights = evaluation.query(&WindowHeights(ground.view([read])))?;
        let water = options.waters.map(|waters| waters.on(window, lattice));
        let weigh = |mask: &Weights| mask.of_window(&heights, lattice, window);
        Ok(Self {
            wetland: water.and_then(|water| Wetland::new(&water, &heights, window, lattice)),
            weights: options.mask.map(weigh),
            heights,
        })
    }
}

/// The heights of a view's one window.
#[derive(Serialize)]
struct WindowHeights<'a>(GroundView<'a>);

impl Query for WindowHeights<'_> {
    type Output = Heights;

    fn run(&self, evaluation: &Evaluation) -> Result<Heights, Cancelled> {
        self.0.heights(self.0.windows()[0], evaluation.cancel())
    }

    fn is_quick(&self) -> bool {
        true
    }
}
