//! Warnings of holes that open nothing, in the meshes or in Terrain3D.

use std::slice;

use glam::UVec2;
use orogen_core::Window;
use orogen_export::heightmap::Heightmap;
use orogen_mask::{Holes, Mask, Scene};
use orogen_recipe::{Grid, Place, Problem};
use orogen_stage::Stack;
use orogen_work::{Cancel, Cancelled};

use super::output::has_format;

/// A mask that reaches more samples is not too small for the grid, and is not looked into.
const MOST_SAMPLES: usize = 32 * 32;

/// One for each hole that lies outside the terrain, or between the centres of its cells, or that is
/// too narrow for maps that the recipe asks for.
pub(super) fn warnings(
    recipe: &Grid,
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
    let is_for_terrain3d = has_format(&recipe.output, Heightmap::Terrain3D);
    for (index, mask) in recipe.holes.iter().enumerate() {
        let at = Place::root().field("holes").item(index);
        if !opens_square(mask, 1, stack, scene, cancel)? {
            warnings.push(at.warning("this hole opens nothing", help.clone()));
        } else if is_for_terrain3d && !opens_square(mask, 2, stack, scene, cancel)? {
            warnings.push(at.warning(
                "this hole is too narrow for Terrain3D, which opens two by two cells or none",
                format!("widen it: cells are {cell_width} by {cell_length} m"),
            ));
        }
    }
    Ok(warnings)
}

/// Whether it may open a square of cells with this `side`.
fn opens_square(
    mask: &Mask,
    side: u32,
    stack: &Stack,
    scene: &Scene,
    cancel: Cancel,
) -> Result<bool, Cancelled> {
    let lattice = stack.lattice();
    let terrain = lattice.rect(lattice.whole());
    let reach = mask.fit(scene).reach().intersection(terrain);
    if reach.is_empty() {
        return Ok(false);
    }
    let samples = lattice.window(reach);
    if samples.area() > MOST_SAMPLES {
        return Ok(true);
    }
    let alone = Holes::new(slice::from_ref(mask), None, lattice, scene);
    let read = samples.grown(alone.margin(), lattice.samples);
    let heights = stack.heights(read, cancel)?;
    let Some(openings) = alone.openings(&heights, samples, cancel)? else {
        return Ok(false);
    };
    let cells = samples.cells();
    let is_open = |cell: UVec2| cells.contains(cell) && openings.is_open(cell);
    let starts_square = |cell: UVec2| Window::square(cell, side).samples().all(is_open);
    Ok(cells.samples().any(starts_square))
}
