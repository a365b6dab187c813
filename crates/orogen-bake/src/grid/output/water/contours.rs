//! The lines that keep every level of detail of the ground fitted to the water.
//!
//! The ground stays over the water's edge, and under the contour at which the shallows end. Level
//! water within that contour then shows too, so only water that slopes needs lines of its own.

use glam::{DVec3, UVec2};
use orogen_core::{Heights, Lattice, Window};
use orogen_mask::{NearbyWater, Waters};
use orogen_mesh::Limit;
use orogen_work::{Cancel, Cancelled};
use rayon::prelude::*;

use super::block::blocks;
use super::rim::{LOCKED_CELLS, full_rim, rim};
use super::sheet::Sheet;
use super::tolerance::{LEVEL_SHARE, SHALLOWS};
use super::vertex::Vertex;

/// A coarse level may cover the shallows, or this share of the deepest water beside it if that is
/// less. So a brook shows however shallow it is.
const SHALLOWS_SHARE: f32 = 0.5;
/// The share of running water's depth that the ground leaves free, since its mesh may sag.
const SAG: f32 = 1.5 * LEVEL_SHARE;
/// The samples around a tile that its lines depend on. The lines themselves cover the cells around
/// it whose lines may reach a cell that touches it.
pub(in crate::grid::output) const MARGIN: u32 = LOCKED_CELLS + Sheet::MARGIN;

/// The water that the lines of a `tile` depend on.
pub(in crate::grid::output) fn water_for(
    waters: &Waters,
    tile: Window,
    lattice: Lattice,
) -> NearbyWater {
    waters.on(tile.grown(MARGIN, lattice.samples), lattice)
}

/// The lines over the cells of a `tile`, and just around it.
pub(in crate::grid::output) fn lines(
    waters: &Waters,
    ground: &Heights,
    tile: Window,
    lattice: Lattice,
    cancel: Cancel,
) -> Result<Vec<Limit>, Cancelled> {
    let of_block = |block: Window| {
        cancel.check()?;
        let around = block.grown(LOCKED_CELLS, lattice.samples);
        let water = water_for(waters, block, lattice);
        let sheet = Sheet::new(&water, ground, around, lattice);
        if !sheet.covers_any(around) {
            return Ok(Vec::new());
        }
        let floor = |ends: [Vertex; 2]| Limit::Floor(ends.map(|end| end.position().as_dvec3()));
        // The bank between the two is dry land, on which placements may stand.
        let rims = full_rim(&sheet, around).chain(rim(&sheet, around, block));
        let mut lines: Vec<Limit> = rims.map(floor).collect();
        // A cell's lines must not depend on the rest of its block, since a neighbour has other blocks.
        for cell in around.cells().samples() {
            add_ceilings(&sheet, cell, &mut lines);
        }
        Ok(lines)
    };
    let lines: Result<Vec<_>, Cancelled> = blocks(tile).into_par_iter().map(of_block).collect();
    Ok(lines?.concat())
}

fn add_ceilings(sheet: &Sheet, cell: UVec2, lines: &mut Vec<Limit>) {
    // The second test spares the open sea the search for its shallows.
    if !sheet.covers_any(Window::square(cell, 2)) || is_level_and_deep(sheet, cell, SHALLOWS) {
        return;
    }
    let shallows = shallows(sheet, cell);
    if is_level_and_deep(sheet, cell, shallows) {
        return;
    }
    let mut triangles = Vec::new();
    sheet.add_cell(cell, &mut triangles);
    for triangle in triangles {
        lines.extend(sides(&deeper_part(triangle, shallows)).map(Limit::Ceiling));
    }
}

/// The metres of water that a coarse level may cover in a cell.
fn shallows(sheet: &Sheet, cell: UVec2) -> f32 {
    let around = Window::square(cell, 2).grown(Sheet::MARGIN, sheet.lattice.samples);
    let covered = around.samples().filter(|&at| sheet.covers(at));
    let deepest = covered.map(|at| sheet.depth(at)).fold(0.0, f32::max);
    SHALLOWS.min(SHALLOWS_SHARE * deepest)
}

/// Whether level water of more than `depth` covers a cell.
fn is_level_and_deep(sheet: &Sheet, cell: UVec2, depth: f32) -> bool {
    let level = |at| sheet.sample(at).surface.level;
    let is_deep = |at| sheet.covers(at) && sheet.depth(at) > depth;
    let mut corners = Window::square(cell, 2).samples();
    corners.all(|at| is_deep(at) && level(at) == level(cell))
}

/// The corners of the part of a triangle that has at least `depth` metres of water.
fn deeper_part(triangle: [Vertex; 3], depth: f32) -> Vec<DVec3> {
    let mut polygon = Vec::new();
    for ends in sides(&triangle) {
        let [from, to] = ends.map(|end| ceiling(&end));
        let [start, end] = ends.map(|end| f64::from(end.water.depth - depth));
        if start >= 0.0 {
            polygon.push(from);
        }
        if start * end < 0.0 {
            polygon.push(from.lerp(to, start / (start - end)));
        }
    }
    polygon
}

/// The highest that the ground may lie under a vertex.
fn ceiling(vertex: &Vertex) -> DVec3 {
    let sag = if vertex.water.is_running() { SAG } else { 0.0 };
    vertex.position().as_dvec3() - DVec3::Y * f64::from(sag * vertex.water.depth)
}

fn sides<T: Copy>(polygon: &[T]) -> impl Iterator<Item = [T; 2]> {
    let ends = polygon.iter().cycle().skip(1);
    polygon.iter().zip(ends).map(|(&from, &to)| [from, to])
}
