//! The closed basins of a design, which weathering must not drain.

use orogen_core::Heights;
use orogen_work::{Cancel, Cancelled};

use super::drawing::Drawing;
use super::maths::max;
use super::padded_grid::PaddedGrid;
use super::scaling::blurred;
use super::tier::Tier;
use crate::flood::{Flood, ring_steps};

/// A hollow is a basin if it is deeper than this share of the largest landform's width.
const SHALLOWEST_BASIN: f32 = 0.004;
/// A basin must outlast a blur with this share of the largest landform for its spread.
const BASIN_SPREAD: f32 = 0.8;
/// Water ends in this share of a basin's depth, at its bottom.
const BOTTOM: f32 = 0.01;

/// Each grid is 1 on its places and 0 elsewhere.
pub(crate) struct Basins {
    pub(crate) bottoms: PaddedGrid,
    /// The divides around the ground that drains to each bottom.
    pub(crate) rims: PaddedGrid,
}

impl Basins {
    /// A coarse control grid has many small hollows that nobody meant, where it misses a valley's
    /// way out. So a basin must be as wide as the largest landform, or be missing from the `plain`
    /// design, which lacks the `shape`.
    pub(crate) fn find(
        drawing: &Drawing,
        plain: Option<&PaddedGrid>,
        landform: f32,
        sea: Option<f32>,
        cancel: Cancel,
    ) -> Result<Option<Self>, Cancelled> {
        let mut tier = drawing.tier;
        while plain.is_none() && is_fine_enough(tier.coarser(), landform) {
            tier = tier.coarser();
        }
        let found = Self::on_tier(&drawing.at_level(tier.level), plain, landform, sea, cancel)?;
        let stride = 1 << (drawing.tier.level - tier.level);
        let enlarged = |marks: &PaddedGrid| {
            let last = marks.window().end - 1;
            PaddedGrid::from_fn(drawing.tier.whole(), |at| {
                marks.at(((at + stride / 2) / stride).min(last))
            })
        };
        Ok(found.map(|basins| Self {
            bottoms: enlarged(&basins.bottoms),
            rims: enlarged(&basins.rims),
        }))
    }

    fn on_tier(
        drawing: &Drawing,
        plain: Option<&PaddedGrid>,
        landform: f32,
        sea: Option<f32>,
        cancel: Cancel,
    ) -> Result<Option<Self>, Cancelled> {
        let whole = drawing.tier.whole();
        let sea = sea.unwrap_or(f32::NEG_INFINITY);
        let shallowest = SHALLOWEST_BASIN * landform;
        let depths_in = |design: &PaddedGrid| flooded(&design.to_heights(whole), sea, cancel);
        let depths = depths_in(&drawing.heights)?;
        if depths.range().1 <= shallowest {
            return Ok(None);
        }

        let spread = BASIN_SPREAD * landform / drawing.tier.lattice.spacing();
        let wide = depths_in(&blurred(&drawing.heights, spread))?;
        let plain = plain.map(depths_in).transpose()?;
        let is_drawn = |cell: usize| {
            let deepening = |plain: &Heights| depths.values()[cell] - plain.values()[cell];
            plain
                .as_ref()
                .is_some_and(|plain| deepening(plain) > shallowest)
        };
        let bottoms = bottoms(&depths, |cell| {
            wide.values()[cell] > shallowest || is_drawn(cell)
        });
        if bottoms.iter().all(|&basin| basin == 0) {
            return Ok(None);
        }

        let heights = drawing.heights.to_heights(whole);
        let numbers = catchments(&heights, bottoms.clone(), sea, cancel)?;
        let numbers = PaddedGrid::from_fn(whole, |at| numbers[whole.index(at)] as f32);
        Ok(Some(Self {
            bottoms: PaddedGrid::from_fn(whole, |at| f32::from(bottoms[whole.index(at)] != 0)),
            rims: PaddedGrid::stencil([&numbers], [&numbers], |[own], [ring]| {
                f32::from(ring.iter().step_by(2).any(|&other| other < own))
            }),
        }))
    }
}

/// Whether a tier shows the basins that are as wide as a landform.
fn is_fine_enough(tier: Tier, landform: f32) -> bool {
    tier.cell() <= landform / 8.0 && tier.lattice.cells().min_element() >= 16
}

/// How deep water would stand at each sample.
fn flooded(heights: &Heights, sea: f32, cancel: Cancel) -> Result<Heights, Cancelled> {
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
