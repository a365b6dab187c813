//! The checks that read a grid's ground. They run on all of it only if the change can matter.

use glam::Vec3;
use orogen_check::{Basis, Breach, Subject};
use orogen_core::Window;
use orogen_recipe::Check;
use orogen_stage::Stack;
use orogen_work::{Cancel, Cancelled, Evaluation, Fingerprint};
use rayon::prelude::*;

use super::grid::suspects;
use super::version::is_budget;
use crate::description::FailedCheck;
use crate::grid::{NavmeshTiles, Terrain, outline};

/// The failures of each version. Those that both certainly share may be left out.
pub(super) fn failures(
    old: &Terrain,
    new: &Terrain,
    cancel: Cancel,
) -> Result<[Vec<FailedCheck>; 2], Cancelled> {
    let mut settled = Vec::new();
    let is_shared = |check: &&Check| old.recipe.checks.contains(check);
    let shared: Vec<&Check> = new.recipe.checks.iter().filter(is_shared).collect();
    if !shared.is_empty()
        && let Some(blocks) = suspects(old, new, cancel)?
    {
        for check in shared {
            if is_settled(check, [old, new], &blocks, cancel)? {
                settled.push(check);
            }
        }
    }
    Ok([
        unsettled_failures(old, &settled, cancel)?,
        unsettled_failures(new, &settled, cancel)?,
    ])
}

/// Whether two grids whose heights differ only in `blocks` must give a check one verdict.
fn is_settled(
    check: &Check,
    [old, new]: [&Terrain; 2],
    blocks: &[Window],
    cancel: Cancel,
) -> Result<bool, Cancelled> {
    Ok(match check.basis() {
        Basis::Samples => {
            let has_solids = old.solids.is_some() || new.solids.is_some();
            !has_solids
                && holds_in(check, old, blocks, cancel)?
                && holds_in(check, new, blocks, cancel)?
        }
        Basis::Paths => {
            // Props and scatter can bar a way on a navmesh.
            let has_navmesh = [old, new]
                .iter()
                .any(|it| it.recipe.output.navmesh.is_some());
            !has_navmesh && blocks.is_empty() && footing(old) == footing(new)
        }
        Basis::TileFiles | Basis::AllFiles => false,
    })
}

/// Whether a check holds on every cell that has a corner in one of `blocks`.
fn holds_in(
    check: &Check,
    grid: &Terrain,
    blocks: &[Window],
    cancel: Cancel,
) -> Result<bool, Cancelled> {
    let stack = &grid.stack;
    let holds = |&block: &Window| {
        let around = block.grown(1, stack.lattice().samples);
        let part = around.intersection(stack.region()).unwrap_or(block);
        let breach = breach(check, grid, &stack.clone().with_region(part), cancel);
        breach.is_ok_and(|breach| breach.is_none())
    };
    let holds = blocks.par_iter().all(holds);
    cancel.check()?;
    Ok(holds)
}

/// Covers all but the heights that can bar a way or carry it.
fn footing(grid: &Terrain) -> String {
    let design = outline(grid);
    Fingerprint::default()
        .with(&(design.sea_level, design.lakes, design.ways))
        .with(&grid.holes.near(grid.stack.region()))
        .finish()
}

fn unsettled_failures(
    grid: &Terrain,
    settled: &[&Check],
    cancel: Cancel,
) -> Result<Vec<FailedCheck>, Cancelled> {
    let mut failures = Vec::new();
    for (index, check) in grid.recipe.checks.iter().enumerate() {
        if is_budget(check) || settled.contains(&check) {
            continue;
        }
        if let Some(breach) = breach(check, grid, &grid.stack, cancel)? {
            failures.push(FailedCheck::new(index, check, breach));
        }
    }
    Ok(failures)
}

/// How a check fails in the region of `ground`, which is all or a part of the grid's.
fn breach(
    check: &Check,
    grid: &Terrain,
    ground: &Stack,
    cancel: Cancel,
) -> Result<Option<Breach>, Cancelled> {
    if check.is_outside(ground.lattice().rect(ground.region())) {
        return Ok(None);
    }
    let navmesh = match check.basis() {
        Basis::Paths => NavmeshTiles::new(grid, &Evaluation::uncached(cancel))?,
        Basis::Samples | Basis::TileFiles | Basis::AllFiles => None,
    };
    let subject = Subject {
        ground: Some(ground),
        holes: Some(&grid.holes),
        sea_level: grid.recipe.sea_level(),
        waters: grid.scene.water.as_deref(),
        navmesh: navmesh.as_ref().map(|it| it as _),
        polyline: None,
        bounds: [Vec3::ZERO; 2],
        tiles: &[],
        bytes: 0,
    };
    check.measure(&subject, cancel)
}
