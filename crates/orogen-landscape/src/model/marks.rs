//! The places of a design that weathering must keep.

use glam::Vec2;
use orogen_core::{Heights, Window};
use orogen_work::{Cancel, Cancelled, Fingerprint};

use super::grid::Grid;
use super::maths::max;
use super::scaling::{blurred, halved};
use super::tier::Tier;
use crate::flood::{Flood, ring_steps};

/// A hollow is a basin if it is deeper than this share of the largest landform's width.
const SHALLOWEST_BASIN: f32 = 0.004;
/// Water ends in this share of a basin's depth, at its bottom.
const BOTTOM: f32 = 0.05;

/// Each grid covers a whole tier, and is 1 on its places and 0 elsewhere.
#[derive(Clone, Debug)]
pub(crate) struct Marks {
    /// Lines that keep their height on average.
    pub(crate) ridges: Grid,
    /// Floors that keep their height exactly.
    pub(crate) valleys: Grid,
    /// The bottoms of closed basins.
    pub(crate) sinks: Grid,
}

impl Marks {
    pub(crate) fn none(whole: Window) -> Self {
        let blank = Grid::filled(whole, 0.0);
        Self {
            ridges: blank.clone(),
            valleys: blank.clone(),
            sinks: blank,
        }
    }

    pub(crate) fn fingerprint(&self) -> Fingerprint {
        let grids = [&self.ridges, &self.valleys, &self.sinks];
        let bytes = grids.map(|grid| bytemuck::cast_slice(grid.cells()));
        bytes
            .into_iter()
            .fold(Fingerprint::default(), Fingerprint::with_bytes)
    }

    /// The marks on the coarser tier's `whole`, none of which is lost.
    pub(crate) fn halved(&self, whole: Window) -> Self {
        let halve = |marks: &Grid| {
            let inputs = [[0, 0], [1, 0], [0, 1], [1, 1]].map(|step| marks.beside(step));
            halved(
                &marks.compute(inputs, |[a, b, c, d]| max(max(a, b), max(c, d))),
                whole,
            )
        };
        Self {
            ridges: halve(&self.ridges),
            valleys: halve(&self.valleys),
            sinks: halve(&self.sinks),
        }
    }

    /// Marks the bottom of each basin of `design` as a sink, and its rim as a ridge.
    ///
    /// A coarse control grid has many small hollows that nobody meant, where it misses a valley's
    /// way out. So a basin must be as wide as the largest landform, or be missing from the `plain`
    /// design, which lacks the `shape`.
    pub(crate) fn add_basins(
        &mut self,
        design: &Grid,
        plain: Option<&Grid>,
        tier: Tier,
        landform: f32,
        sea: f32,
        cancel: Cancel,
    ) -> Result<(), Cancelled> {
        let whole = tier.whole();
        let heights = design.to_heights(whole);
        let depths = depths(&heights, sea, cancel)?;
        if depths.range().1 <= SHALLOWEST_BASIN * landform {
            return Ok(());
        }
        let spread: Vec2 = super::tune("basinblur", 0.8) * landform / tier.lattice.spacing();
        let wide = self::depths(&blurred(design, spread).to_heights(whole), sea, cancel)?;
        let plain = plain
            .map(|plain| self::depths(&plain.to_heights(whole), sea, cancel))
            .transpose()?;
        let is_meant = |cell: usize| {
            let drawn = plain
                .as_ref()
                .map_or(0.0, |plain| depths.values()[cell] - plain.values()[cell]);
            wide.values()[cell].max(drawn) > SHALLOWEST_BASIN * landform
        };
        let bottoms = bottoms(&depths, is_meant);
        if bottoms.iter().all(|&basin| basin == 0) {
            return Ok(());
        }
        let basins = catchments(&heights, bottoms.clone(), sea, cancel)?;
        self.sinks = Grid::from_fn(whole, |at| f32::from(bottoms[whole.index(at)] != 0));
        let basins = Grid::from_fn(whole, |at| basins[whole.index(at)] as f32);
        self.ridges = basins.compute_around(
            [basins.here(), self.ridges.here()],
            [&basins],
            |[own, ridge], [ring]| {
                if ring.iter().step_by(2).any(|&other| other < own) {
                    1.0
                } else {
                    ridge
                }
            },
        );
        Ok(())
    }
}

/// How deep water would stand at each sample.
fn depths(heights: &Heights, sea: f32, cancel: Cancel) -> Result<Heights, Cancelled> {
    let ground = heights.values();
    let flood = Flood::new(heights, |cell| ground[cell] <= sea, cancel)?;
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

/// For each cell, the number from 1 of the basin whose bottom it is, or else 0.
fn bottoms(depths: &Heights, is_meant: impl Fn(usize) -> bool) -> Vec<u32> {
    let steps = ring_steps(depths.window());
    let depths = depths.values();
    let mut bottoms = vec![0; depths.len()];
    let mut is_seen = vec![false; depths.len()];
    let mut basin = 0;
    for first in 0..depths.len() {
        if is_seen[first] || depths[first] == 0.0 || !is_meant(first) {
            continue;
        }
        is_seen[first] = true;
        let mut lake = vec![first];
        let mut next = 0;
        // The border is never under water, so each of these cells has all its neighbours.
        while let Some(&cell) = lake.get(next) {
            next += 1;
            for other in steps.map(|step| cell.wrapping_add_signed(step)) {
                if depths[other] > 0.0 && !std::mem::replace(&mut is_seen[other], true) {
                    lake.push(other);
                }
            }
        }
        basin += 1;
        let deepest = lake.iter().map(|&cell| depths[cell]).fold(0.0, max);
        for cell in lake
            .into_iter()
            .filter(|&cell| depths[cell] >= (1.0 - BOTTOM) * deepest)
        {
            bottoms[cell] = basin;
        }
    }
    bottoms
}

/// Spreads the numbers of the `bottoms` over all the ground that drains to them.
fn catchments(
    heights: &Heights,
    mut bottoms: Vec<u32>,
    sea: f32,
    cancel: Cancel,
) -> Result<Vec<u32>, Cancelled> {
    let is_outlet = |cell: usize| bottoms[cell] != 0 || heights.values()[cell] <= sea;
    let flood = Flood::new(heights, is_outlet, cancel)?;
    for &cell in &flood.order {
        bottoms[cell as usize] = bottoms[flood.parents[cell as usize] as usize];
    }
    Ok(bottoms)
}
