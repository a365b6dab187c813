//! Warnings of holes that open nothing.

use std::slice;

use orogen_mask::{Holes, Mask, Scene};
use orogen_recipe::{Place, Problem};
use orogen_stage::Stack;
use orogen_work::{Cancel, Cancelled};

/// A mask that reaches more samples is not too small for the grid, and is not looked into.
const MOST_SAMPLES: usize = 32 * 32;

/// One for each hole that lies outside the terrain, or between the centres of its cells.
pub(super) fn warnings(
    holes: &[Mask],
    stack: &Stack,
    scene: &Scene,
    cancel: Cancel,
) -> Result<Vec<Problem>, Cancelled> {
    let lattice = stack.lattice();
    let [width, length] = lattice.size.to_array();
    let [cell_width, cell_length] = lattice.spacing().to_array();
    let help = format!(
        "it must cover the centre of a cell: cells are {cell_width} by {cell_length} m, and the \
         terrain runs from (0, 0) to ({width}, {length})"
    );
    let mut warnings = Vec::new();
    for (index, mask) in holes.iter().enumerate() {
        if is_idle(mask, stack, scene, cancel)? {
            let at = Place::root().field("holes").item(index);
            warnings.push(at.warning("this hole opens nothing", help.clone()));
        }
    }
    Ok(warnings)
}

fn is_idle(mask: &Mask, stack: &Stack, scene: &Scene, cancel: Cancel) -> Result<bool, Cancelled> {
    let lattice = stack.lattice();
    let terrain = lattice.rect(lattice.whole());
    let reach = mask.fit(scene).reach().intersection(terrain);
    if reach.is_empty() {
        return Ok(true);
    }
    let samples = lattice.window(reach);
    if samples.area() > MOST_SAMPLES {
        return Ok(false);
    }
    let alone = Holes::new(slice::from_ref(mask), Vec::new(), lattice, scene);
    let read = samples.grown(alone.margin(), lattice.samples);
    let heights = stack.heights(read, cancel)?;
    Ok(alone.openings(&heights, samples, cancel)?.is_none())
}
