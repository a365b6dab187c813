//! The ground that each material gains and loses.

use std::collections::{BTreeMap, BTreeSet};

use orogen_core::{Heights, Window};
use orogen_work::{Cancel, Cancelled, Fingerprint};

use super::change::MaterialChange;
use super::overlap::{Overlap, ground_fingerprint};
use crate::grid::Terrain;

/// Those that changed, in the order of their names.
pub(super) fn compare(overlap: &Overlap, cancel: Cancel) -> Result<Vec<MaterialChange>, Cancelled> {
    let Overlap { old, new, .. } = *overlap;
    let names: BTreeSet<&str> = names(old).chain(names(new)).collect();
    let measure = |block| measure(overlap, &names, block, cancel);
    let blocks = overlap.measure(fingerprint, measure, cancel)?;
    let change = |(index, &name): (usize, &&str)| MaterialChange {
        name: name.into(),
        added: blocks.iter().fold(0.0, |sum, block| sum + block[index].0),
        removed: blocks.iter().fold(0.0, |sum, block| sum + block[index].1),
        is_redefined: is_redefined(name, old, new),
    };
    let changes = names.iter().enumerate().map(change);
    let has_changed = |it: &MaterialChange| it.is_redefined || it.added + it.removed > 0.0;
    Ok(changes.filter(has_changed).collect())
}

fn names(grid: &Terrain) -> impl Iterator<Item = &str> {
    grid.recipe.materials.iter().map(|material| &*material.name)
}

fn is_redefined(name: &str, old: &Terrain, new: &Terrain) -> bool {
    let [old, new] = [old, new].map(|grid| {
        let channel = names(grid).position(|own| own == name)?;
        let material = &grid.recipe.materials[channel];
        let surface = material.surface.as_ref();
        let textures = surface.map(|source| grid.surfaces.get(source).fingerprint().finish());
        Some((channel, material.color, &material.texture, textures))
    });
    old != new
}

fn fingerprint(grid: &Terrain, window: Window) -> Option<Fingerprint> {
    let palette = grid.palette.as_ref()?;
    let ground = ground_fingerprint(grid, window, palette.margin());
    let painted = ground.with_part(&palette.splat_fingerprint(window));
    Some(painted.with(&names(grid).collect::<Vec<_>>()))
}

/// The square metres that each of `names` gains and loses in a block.
fn measure(
    overlap: &Overlap,
    names: &BTreeSet<&str>,
    block: Window,
    cancel: Cancel,
) -> Result<Vec<(f64, f64)>, Cancelled> {
    let old = shares(overlap, overlap.old, block, cancel)?;
    let new = shares(overlap, overlap.new, block, cancel)?;
    let absent = Heights::filled(block, 0.0);
    let areas = |name: &&str| {
        let [before, after] = [&old, &new].map(|shares| shares.get(name).unwrap_or(&absent));
        let (mut added, mut removed) = (0.0, 0.0);
        for sample in block.samples() {
            let gain = f64::from(after.at(sample) - before.at(sample));
            added += gain.max(0.0) * overlap.sample_area(sample);
            removed -= gain.min(0.0) * overlap.sample_area(sample);
        }
        (added, removed)
    };
    Ok(names.iter().map(areas).collect())
}

/// Each material's share of each sample of a block, by its name.
fn shares<'a>(
    overlap: &Overlap,
    grid: &'a Terrain,
    block: Window,
    cancel: Cancel,
) -> Result<BTreeMap<&'a str, Heights>, Cancelled> {
    let Some(palette) = &grid.palette else {
        return Ok(BTreeMap::new());
    };
    let window = overlap.samples_under(grid, block);
    let read = window.grown(palette.margin(), grid.lattice().samples);
    let shares = palette.shares(&grid.heights(read, cancel)?, window);
    let in_block = |shares| overlap.resampled(grid, Heights::new(window, shares), block);
    Ok(names(grid).zip(shares.into_iter().map(in_block)).collect())
}
