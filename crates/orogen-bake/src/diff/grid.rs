//! Compares two grids block by block, at the samples of the finer one.
//!
//! A quadtree descends only where the fingerprints differ, so the cost follows what changed.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicUsize, Ordering};

use glam::UVec2;
use orogen_core::{Heights, Window};
use orogen_recipe::Place;
use orogen_work::{Cancel, Cancelled, Evaluation, Fingerprint};
use rayon::prelude::*;

use super::heat::{Heat, MOST_CELLS, warm};
use super::overlap::{Overlap, SLACK, corners, precise_spacing, within};
use super::report::{Diff, Tally};
use super::{cover, holes, materials, placements, roads, rock, water};
use crate::grid::Terrain;
use crate::job::Failure;

pub(super) fn compare(
    old: &Terrain,
    new: &Terrain,
    evaluation: &Evaluation,
) -> Result<(Diff, Heat), Failure> {
    let Some(overlap) = Overlap::new(old, new) else {
        let message = "the two versions have no ground in common";
        let help = "compare regions that overlap";
        return Err(Place::root().error(message, help).into());
    };
    let cancel = evaluation.cancel();
    let (ground, heat) = compare_ground(&overlap, evaluation)?;
    let diff = Diff {
        holes: holes::compare(&overlap, cancel)?,
        rock: rock::compare(&overlap, cancel)?,
        water: water::compare(&overlap, cancel)?,
        roads: roads::compare(&overlap, evaluation)?,
        materials: materials::compare(&overlap, cancel)?,
        placements: placements::compare(&overlap, evaluation)?,
        cover: cover::compare(&overlap, evaluation)?,
        ..ground
    };
    Ok((diff, heat))
}

/// The blocks outside which two grids have equal heights, if both build the same samples.
pub(super) fn suspects(
    old: &Terrain,
    new: &Terrain,
    cancel: Cancel,
) -> Result<Option<Vec<Window>>, Cancelled> {
    let samples = |grid: &Terrain| (grid.lattice(), grid.window());
    let Some(overlap) = Overlap::new(old, new).filter(|_| samples(old) == samples(new)) else {
        return Ok(None);
    };
    overlap.suspects(fingerprint, cancel).map(Some)
}

fn fingerprint(grid: &Terrain, window: Window) -> Option<Fingerprint> {
    Some(grid.stack.fingerprint(window))
}

fn compare_ground(overlap: &Overlap, evaluation: &Evaluation) -> Result<(Diff, Heat), Cancelled> {
    let blocks = overlap.suspects(fingerprint, evaluation.cancel())?;

    let rect = overlap.lattice.rect(overlap.window);
    let mut heat = Heat::new(rect, overlap.window.size().min(UVec2::splat(MOST_CELLS)));
    let done = AtomicUsize::new(0);
    let measure = |&block: &Window| {
        let found = measure(overlap, block, &heat, evaluation.cancel());
        let done = done.fetch_add(1, Ordering::Relaxed) + 1;
        evaluation.report("comparing", done, blocks.len());
        found
    };
    let findings: Vec<Finding> = blocks.par_iter().map(measure).collect::<Result<_, _>>()?;

    // In order, so that the sums do not depend on the threads.
    let mut tally = Tally::default();
    let mut tiles = BTreeSet::new();
    for finding in findings {
        tally.merge(&finding.tally);
        tiles.extend(finding.tiles.iter().map(|tile| (tile.y, tile.x)));
        for cell in finding.heat.window().samples() {
            warm(&mut heat.changes, cell, finding.heat.at(cell));
        }
    }
    let [least, greatest] = corners(overlap.lattice, overlap.window);
    let diff = Diff {
        tiles: tiles.into_iter().map(|(z, x)| [x, z]).collect(),
        total_tiles: tiles_under(overlap, overlap.window.cells()).area(),
        compared: [rect.min.into(), rect.max.into()],
        is_partial: overlap.is_partial(),
        ..tally.into_diff((greatest - least).element_product())
    };
    Ok((diff, heat))
}

/// What changed in one block.
struct Finding {
    tally: Tally,
    tiles: Vec<UVec2>,
    heat: Heights,
}

fn measure(
    overlap: &Overlap,
    block: Window,
    heat: &Heat,
    cancel: Cancel,
) -> Result<Finding, Cancelled> {
    let Overlap { lattice, new, .. } = *overlap;
    let surface = |grid: &Terrain| {
        let heights = grid.heights(overlap.samples_under(grid, block), cancel);
        heights.map(|heights| overlap.resampled(grid, heights, block))
    };
    let (before, after) = (surface(overlap.old)?, surface(new)?);
    let cell = |sample| heat.cell(lattice.position(sample));
    let cells = Window {
        start: cell(block.start),
        end: cell(block.end - 1) + 1,
    };
    let mut finding = Finding {
        tally: Tally::default(),
        tiles: Vec::new(),
        heat: Heights::filled(cells, 0.0),
    };
    for sample in block.samples() {
        let rise = after.at(sample) - before.at(sample);
        if rise != 0.0 {
            let at = lattice.position(sample);
            let area = overlap.sample_area(sample);
            finding.tally.add_point(at, rise.abs(), rise);
            finding.tally.add_area(area, area * f64::from(rise));
            warm(&mut finding.heat, heat.cell(at), rise);
        }
    }
    let has_moved = |sample| after.at(sample) != before.at(sample);
    let cells_around = block.grown(1, lattice.samples);
    let compared = cells_around.intersection(overlap.window.cells());
    for tile in tiles_under(overlap, compared.unwrap_or(block)).samples() {
        let samples = new.tiling().window_from(new.window().start, tile);
        let shared = within(lattice, corners(new.lattice(), samples)).intersection(block);
        if shared.is_some_and(|shared| shared.samples().any(has_moved)) {
            finding.tiles.push(tile);
        }
    }
    Ok(finding)
}

/// The new grid's tiles that hold the cells which start at the samples of `window`.
fn tiles_under(overlap: &Overlap, window: Window) -> Window {
    let new = overlap.new;
    let tiling = new.tiling();
    let tile_size = precise_spacing(new.lattice()) * f64::from(tiling.cells);
    let origin = new.lattice().precise_position(new.window().start);
    let tile = |sample| {
        let at = (overlap.lattice.precise_position(sample) - origin) / tile_size + SLACK;
        at.as_uvec2().min(tiling.count() - 1)
    };
    Window {
        start: tile(window.start),
        end: tile(window.end - 1) + 1,
    }
}
