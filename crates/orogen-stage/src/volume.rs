//! The earth that a stage moves.

use std::collections::BTreeMap;

use glam::UVec2;
use orogen_core::Window;
use orogen_mask::Mask;
use orogen_work::{Cancel, Cancelled, Fingerprint};
use rayon::prelude::*;

use crate::edit::Fit;
use crate::stack::Stack;
use crate::stage::Site;
use crate::step::Step;

/// The ground is measured in squares of so many samples, or more to outweigh its margin.
const SMALLEST_BLOCK: u32 = 64;

/// The cubic metres that a fit cuts and fills under its mask. It must not read its neighbours.
/// Only its footprint is computed, and the store keeps the result.
pub fn earth_moved(fit: &Fit, mask: Option<&Mask>, site: Site) -> Result<[f64; 2], Cancelled> {
    let spacing = site.ground.lattice().spacing();
    let step = Step::new(fit.clone(), mask, site.scene, spacing);
    let blocks = blocks(&step, site.ground);
    let key = fingerprint(&blocks, &step, site.ground);
    let bytes = site.evaluation.remember(&key, &|| {
        let measure =
            |&block: &Window| moved_in(block, &step, site.ground, site.evaluation.cancel());
        let volumes: Result<Vec<[f64; 2]>, _> = blocks.par_iter().map(measure).collect();
        let mut sums = [0.0; 2];
        for [cut, fill] in volumes? {
            sums[0] += cut;
            sums[1] += fill;
        }
        Ok(bytemuck::bytes_of(&sums).to_vec())
    })?;
    Ok(bytemuck::pod_read_unaligned(&bytes))
}

/// Windows that do not overlap, and together hold the step's footprint.
fn blocks(step: &Step, ground: &Stack) -> Vec<Window> {
    let lattice = ground.lattice();
    let side = SMALLEST_BLOCK.max(4 * (ground.margin() + step.margin));
    let mut blocks = BTreeMap::<[u32; 2], Window>::new();
    for rect in step.fit.fitted.footprint() {
        let rect = step
            .allowed(rect)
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

/// Covers what the step does in each of `blocks`, and the ground below it there.
fn fingerprint(blocks: &[Window], step: &Step, ground: &Stack) -> Fingerprint {
    let lattice = ground.lattice();
    let of_block = |&block: &Window| {
        let below = ground.fingerprint(block.grown(step.margin, lattice.samples));
        below.with(&step.near(lattice.rect(block)))
    };
    let parts: Vec<Fingerprint> = blocks.par_iter().map(of_block).collect();
    let start = Fingerprint::new("earth moved");
    parts.iter().fold(start, Fingerprint::with_part)
}

fn moved_in(
    block: Window,
    step: &Step,
    ground: &Stack,
    cancel: Cancel,
) -> Result<[f64; 2], Cancelled> {
    let lattice = ground.lattice();
    if step.near(lattice.rect(block)).is_none() {
        return Ok([0.0; 2]);
    }
    let before = ground.heights(block.grown(step.margin, lattice.samples), cancel)?;
    let mut after = before.clone();
    step.apply(&mut after, &[block], lattice, cancel)?;
    let mut cut = 0.0;
    let mut fill = 0.0;
    for row in block.rows() {
        for (old, new) in before
            .row_within(row, block)
            .iter()
            .zip(after.row_within(row, block))
        {
            cut += f64::from((old - new).max(0.0));
            fill += f64::from((new - old).max(0.0));
        }
    }
    let cell = lattice.spacing().as_dvec2().element_product();
    Ok([cut * cell, fill * cell])
}
