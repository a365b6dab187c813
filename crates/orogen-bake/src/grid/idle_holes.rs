//! Warnings of holes that open nothing.

use std::slice;

use orogen_mask::{Holes, Mask};
use orogen_recipe::{Place, Problem};
use orogen_work::{Cancel, Cancelled};

use super::design::FittedGrid;

/// A mask that reaches more samples is not too small for the grid, and is not looked into.
const MOST_SAMPLES: usize = 32 * 32;

/// One for each hole that lies outside the terrain, or between the centres of its cells.
pub(super) fn warnings(grid: &FittedGrid, cancel: Cancel) -> Result<Vec<Problem>, Cancelled> {
    let lattice = grid.stack.lattice();
    let [width, length] = lattice.size.to_array();
    let [cell_width, cell_length] = lattice.spacing().to_array();
    let help = format!(
        "it must cover the centre of a cell: cells are {cell_width} by {cell_length} m, and the \
         terrain runs from (0, 0) to ({width}, {length})"
    );
    let mut warnings = Vec::new();
    for (index, mask) in grid.recipe.holes.iter().enumerate() {
        if is_idle(mask, grid, cancel)? {
            let at = Place::root().field("holes").item(index);
            warnings.push(at.warning("this hole opens nothing", help.clone()));
        }
    }
    Ok(warnings)
}

fn is_idle(mask: &Mask, grid: &FittedGrid, cancel: Cancel) -> Result<bool, Cancelled> {
    let lattice = grid.stack.lattice();
    let terrain = lattice.rect(lattice.whole());
    let reach = mask.fit(&grid.scene).reach().intersection(terrain);
    if reach.is_empty() {
        return Ok(true);
    }
    let samples = lattice.window(reach);
    if samples.area() > MOST_SAMPLES {
        return Ok(false);
    }
    let alone = Holes::new(slice::from_ref(mask), Vec::new(), lattice, &grid.scene);
    let read = samples.grown(alone.margin(), lattice.samples);
    let heights = grid.stack.heights(read, cancel)?;
    Ok(alone.openings(&heights, samples, cancel)?.is_none())
}
