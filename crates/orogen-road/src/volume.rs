//! The earth that a road moves.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::UVec2;
use orogen_core::{Heights, Lattice, Rect, Window};
use orogen_mask::{Mask, Weigh, Weights, mix, weigh_window};
use orogen_stage::{Edit, Fitted, GroundView, Site};
use orogen_work::{Cancelled, Evaluation, Query};
use rayon::prelude::*;
use serde::Serialize;

use crate::earthworks::Earthworks;
use crate::formation::Formation;

/// The ground is measured in squares of so many samples, or more to outweigh its margin.
const SMALLEST_BLOCK: u32 = 64;

/// The cubic metres that a road cuts and fills under its mask. Only its footprint is computed.
pub(crate) fn earth_moved(
    formation: &Formation,
    mask: Option<&Mask>,
    site: Site,
) -> Result<[f64; 2], Cancelled> {
    let lattice = site.ground.lattice();
    let margin = mask.map_or(0, |mask| mask.margin(lattice.spacing()));
    let mask = mask.map(|mask| mask.fit(site.scene));
    let reach = mask.as_ref().map_or(Rect::EVERYWHERE, Weights::reach);
    let side = SMALLEST_BLOCK.max(4 * (site.ground.margin() + margin));
    let measured = |window: Window| {
        let rect = lattice.rect(window);
        Some(VolumeBlock {
            window,
            read: window.grown(margin, lattice.samples),
            mask: match &mask {
                Some(mask) => Some(mask.near(rect)?),
                None => None,
            },
            earthworks: formation.earthworks(rect)?,
        })
    };
    let windows = windows(formation.footprint(), reach, side, lattice);
    let blocks: Vec<VolumeBlock> = windows.into_par_iter().filter_map(measured).collect();
    let ground = site.ground.view(blocks.iter().map(|block| block.read));
    Ok(*site.evaluation.query(&EarthMoved { ground, blocks })?)
}

#[derive(Serialize)]
struct EarthMoved<'a> {
    ground: GroundView<'a>,
    blocks: Vec<VolumeBlock>,
}

impl Query for EarthMoved<'_> {
    type Output = [f64; 2];

    fn run(&self, evaluation: &Evaluation) -> Result<[f64; 2], Cancelled> {
        let measure = |block: &VolumeBlock| {
            let below = self.ground.heights(block.read, evaluation.cancel())?;
            Ok(block.moved(&below, self.ground.lattice()))
        };
        let volumes: Result<Vec<[f64; 2]>, _> = self.blocks.par_iter().map(measure).collect();
        let mut sums = [0.0; 2];
        for [cut, fill] in volumes? {
            sums[0] += cut;
            sums[1] += fill;
        }
        Ok(sums)
    }
}

/// A piece of ground, and what a road does to it.
#[derive(Serialize)]
struct VolumeBlock {
    window: Window,
    /// With the samples around it that the mask reads.
    read: Window,
    earthworks: Earthworks,
    mask: Option<Arc<dyn Weigh>>,
}

impl VolumeBlock {
    /// The cubic metres that are cut and filled.
    fn moved(&self, below: &Heights, lattice: Lattice) -> [f64; 2] {
        let before = below.crop(self.window);
        let mut after = before.clone();
        self.earthworks.apply(&mut after, below, lattice);
        let weights = match &self.mask {
            Some(mask) => weigh_window(&**mask, below, lattice, self.window),
            None => Heights::filled(self.window, 1.0),
        };
        let mut cut = 0.0;
        let mut fill = 0.0;
        let changes = before.values().iter().zip(after.values());
        for ((&old, &new), &weight) in changes.zip(weights.values()) {
            let rise = mix(old, new, weight) - old;
            cut += f64::from((-rise).max(0.0));
            fill += f64::from(rise.max(0.0));
        }
        let cell = lattice.spacing().as_dvec2().element_product();
        [cut * cell, fill * cell]
    }
}

/// Windows of at most `side` samples that do not overlap, and together hold the part of a
/// `footprint` that lies within `reach`.
fn windows(footprint: Vec<Rect>, reach: Rect, side: u32, lattice: Lattice) -> Vec<Window> {
    let mut blocks = BTreeMap::<[u32; 2], Window>::new();
    for rect in footprint {
        let rect = rect
            .intersection(reach)
            .intersection(lattice.rect(lattice.whole()));
        if rect.is_empty() {
            continue;
        }
        let window = lattice.window(rect);
        let aligned = Window {
            start: window.start / side * side,
            ..window
        };
        for square in aligned.blocks(UVec2::splat(side)) {
            if let Some(part) = square.intersection(window) {
                let block = blocks.entry(square.start.into()).or_insert(part);
                *block = block.union(part);
            }
        }
    }
    blocks.into_values().collect()
}
