//! The closed basins of a design, which weathering must not drain.

use glam::UVec2;
use orogen_core::Heights;
use orogen_work::{Cancel, Cancelled};

use super::drawing::Drawing;
use super::geology::Geology;
use super::maths::max;
use super::padded_grid::PaddedGrid;
use super::scaling::blurred;
use super::tier::Tier;
use crate::flood::{Flood, ring_steps};

/// A hollow is a basin if it is deeper than this share of the largest landform's width.
const SHALLOWEST_BASIN: f32 = 0.004;
/// A basin must outlast a blur with this share of the largest landform for its spread.
const BASIN_SPREAD: f32 = 0.8;
/// A hollow is the `shape`'s doing if that makes at least this share of its depth.
const DRAWN_SHARE: f32 = 0.25;
/// Water ends in this share of a basin's depth, at its bottom.
const BOTTOM: f32 = 0.01;

/// Finds the basins that a designer meant. A coarse control grid has many small hollows that nobody
/// did, where it misses a valley's way out.
pub(crate) struct BasinFinder<'a> {
    pub(crate) geology: &'a Geology,
    pub(crate) cancel: Cancel<'a>,
}

/// The cells under one sheet of standing water.
type Hollow = Vec<usize>;

impl BasinFinder<'_> {
    /// Marks the bottoms and the rims of the hollows that the `shape` makes, and of those that are as
    /// wide as a landform. `plain` is the design without its `shape`, if it has one.
    ///
    /// The wide ones are found without `plain`, so a slight edit of the `shape` cannot move them.
    pub(crate) fn mark(
        &self,
        drawing: &mut Drawing,
        plain: Option<&PaddedGrid>,
    ) -> Result<(), Cancelled> {
        let whole = drawing.tier.whole();
        let mut is_drawn = vec![false; whole.area()];
        if let Some(plain) = plain {
            let heights = drawing.heights.to_heights(whole);
            let depths = self.flooded(&heights)?;
            let drawn = self.drawn_hollows(&depths, &plain.to_heights(whole))?;
            for &cell in drawn.iter().flatten() {
                is_drawn[cell] = true;
            }
            self.mark_hollows(drawing, &heights, &depths, &drawn, 1)?;
        }

        let mut tier = drawing.tier;
        while is_fine_enough(tier.coarser(), self.geology.landform) {
            tier = tier.coarser();
        }
        let coarse = drawing.at_level(tier.level);
        let heights = coarse.heights.to_heights(tier.whole());
        let depths = self.flooded(&heights)?;
        let stride = 1 << (drawing.tier.level - tier.level);
        let samples: Vec<UVec2> = tier.whole().samples().collect();
        let mut wide = self.wide_hollows(&coarse, &depths)?;
        wide.retain(|hollow| {
            let bottom = stride * samples[deepest_cell(hollow, &depths)];
            !is_drawn[whole.index(bottom.min(whole.end - 1))]
        });
        self.mark_hollows(drawing, &heights, &depths, &wide, stride)
    }

    fn shallowest(&self) -> f32 {
        SHALLOWEST_BASIN * self.geology.landform
    }

    fn drawn_hollows(&self, depths: &Heights, plain: &Heights) -> Result<Vec<Hollow>, Cancelled> {
        let plain_depths = self.flooded(plain)?;
        let deepening = |cell: usize| depths.values()[cell] - plain_depths.values()[cell];
        let mut hollows = hollows(depths, |cell| deepening(cell) > self.shallowest());
        hollows.retain(|hollow| {
            let depth = depths.values()[deepest_cell(hollow, depths)];
            hollow
                .iter()
                .any(|&cell| deepening(cell) > DRAWN_SHARE * depth)
        });
        Ok(hollows)
    }

    fn wide_hollows(&self, drawing: &Drawing, depths: &Heights) -> Result<Vec<Hollow>, Cancelled> {
        if depths.range().1 <= self.shallowest() {
            return Ok(Vec::new());
        }
        let spread = BASIN_SPREAD * self.geology.landform / drawing.tier.lattice.spacing();
        let blurred = blurred(&drawing.heights, spread).to_heights(depths.window());
        let wide = self.flooded(&blurred)?;
        // A canyon drains what is no deeper than itself.
        let site = self.geology.on(drawing.tier, depths.window());
        let cuts = site.field(|params| params.plateau * params.canyons);
        let cuts = cuts.to_heights(depths.window());
        let is_wide = |cell: usize| wide.values()[cell] > self.shallowest() + cuts.values()[cell];
        Ok(hollows(depths, is_wide))
    }

    /// Marks `hollows` of a tier whose samples lie `stride` of the drawing's apart. A rim is the
    /// divide around the ground that drains to a bottom.
    fn mark_hollows(
        &self,
        drawing: &mut Drawing,
        heights: &Heights,
        depths: &Heights,
        hollows: &[Hollow],
        stride: u32,
    ) -> Result<(), Cancelled> {
        if hollows.is_empty() {
            return Ok(());
        }
        let window = heights.window();
        let bottoms = bottoms(hollows, depths);
        let sinks = PaddedGrid::from_fn(window, |at| f32::from(bottoms[window.index(at)] != 0));
        let numbers = self.catchments(heights, bottoms)?;
        let numbers = PaddedGrid::from_fn(window, |at| numbers[window.index(at)] as f32);
        let rims = PaddedGrid::stencil([&numbers], [&numbers], |[own], [ring]| {
            f32::from(ring.iter().step_by(2).any(|&other| other < own))
        });
        let whole = drawing.tier.whole();
        let enlarged = |marks: &PaddedGrid| {
            let nearest = |at: UVec2| ((at + stride / 2) / stride).min(window.end - 1);
            PaddedGrid::from_fn(whole, |at| marks.at(nearest(at)))
        };
        let marks = &mut drawing.marks;
        marks.sinks = marks.sinks.zip(&enlarged(&sinks), max);
        marks.ridges = marks.ridges.zip(&enlarged(&rims), max);
        Ok(())
    }

    fn is_sea(&self, height: f32) -> bool {
        self.geology.sea.is_some_and(|sea| height <= sea)
    }

    /// How deep water would stand at each sample.
    fn flooded(&self, heights: &Heights) -> Result<Heights, Cancelled> {
        let ground = heights.values();
        let flood = Flood::new(heights, |cell| self.is_sea(ground[cell]), self.cancel)?;
        let mut levels = ground.to_vec();
        for &cell in &flood.order {
            let parent = flood.parents[cell as usize];
            levels[cell as usize] = max(levels[cell as usize], levels[parent as usize]);
        }
        let depths = levels
            .iter()
            .zip(ground)
            .map(|(level, ground)| level - ground);
        Ok(Heights::new(heights.window(), depths.collect()))
    }

    /// Spreads the numbers of the `bottoms` over all the ground that drains to them.
    fn catchments(&self, heights: &Heights, mut bottoms: Vec<u32>) -> Result<Vec<u32>, Cancelled> {
        let is_outlet = |cell: usize| bottoms[cell] != 0 || self.is_sea(heights.values()[cell]);
        let flood = Flood::new(heights, is_outlet, self.cancel)?;
        for &cell in &flood.order {
            bottoms[cell as usize] = bottoms[flood.parents[cell as usize] as usize];
        }
        Ok(bottoms)
    }
}

/// Whether a tier shows the basins that are as wide as a landform.
fn is_fine_enough(tier: Tier, landform: f32) -> bool {
    tier.cell() <= landform / 8.0 && tier.lattice.cells().min_element() >= 16
}

/// Those that have a cell which `is_meant`.
fn hollows(depths: &Heights, is_meant: impl Fn(usize) -> bool) -> Vec<Hollow> {
    let steps = ring_steps(depths.window());
    let depths = depths.values();
    let mut is_seen = vec![false; depths.len()];
    let mut hollows = Vec::new();
    for first in 0..depths.len() {
        if is_seen[first] || depths[first] == 0.0 || !is_meant(first) {
            continue;
        }
        is_seen[first] = true;
        let mut hollow = vec![first];
        let mut next = 0;
        // The border is never under water, so each of these cells has all its neighbours.
        while let Some(&cell) = hollow.get(next) {
            next += 1;
            for other in steps.map(|step| cell.wrapping_add_signed(step)) {
                if depths[other] > 0.0 && !std::mem::replace(&mut is_seen[other], true) {
                    hollow.push(other);
                }
            }
        }
        hollows.push(hollow);
    }
    hollows
}

fn deepest_cell(hollow: &Hollow, depths: &Heights) -> usize {
    let by_depth = |a: &usize, b: &usize| depths.values()[*a].total_cmp(&depths.values()[*b]);
    let deepest = hollow.iter().copied().max_by(by_depth);
    deepest.expect("a hollow has a cell")
}

/// For each cell, the number from 1 of the hollow whose bottom it is, or else 0.
fn bottoms(hollows: &[Hollow], depths: &Heights) -> Vec<u32> {
    let mut bottoms = vec![0; depths.values().len()];
    for (hollow, number) in hollows.iter().zip(1..) {
        let least = (1.0 - BOTTOM) * depths.values()[deepest_cell(hollow, depths)];
        for &cell in hollow
            .iter()
            .filter(|&&cell| depths.values()[cell] >= least)
        {
            bottoms[cell] = number;
        }
    }
    bottoms
}
