//! The cells that open or close.

use glam::{UVec2, Vec2};
use orogen_core::{Openings, Window};
use orogen_work::{Cancel, Cancelled, Fingerprint};

use super::change::SurfaceChange;
use super::overlap::{Overlap, ground_fingerprint};
use crate::grid::Terrain;

pub(super) fn compare(
    overlap: &Overlap,
    cancel: Cancel,
) -> Result<Option<SurfaceChange>, Cancelled> {
    overlap.total_change(fingerprint, |block| measure(overlap, block, cancel), cancel)
}

fn fingerprint(grid: &Terrain, window: Window) -> Option<Fingerprint> {
    let corners = cell_corners(grid, window);
    let near = grid.holes.near(corners)?;
    Some(ground_fingerprint(grid, corners, grid.holes.margin()).with(&near))
}

/// The samples around the cells that start in `window`.
fn cell_corners(grid: &Terrain, window: Window) -> Window {
    window.grown(1, grid.lattice().samples)
}

fn measure(
    overlap: &Overlap,
    block: Window,
    cancel: Cancel,
) -> Result<Option<SurfaceChange>, Cancelled> {
    let Some(cells) = block.intersection(overlap.window.cells()) else {
        return Ok(None);
    };
    let old = openings(overlap, overlap.old, block, cancel)?;
    let new = openings(overlap, overlap.new, block, cancel)?;
    let change = |cell: UVec2| {
        let centre = overlap.lattice.rect(Window::square(cell, 2)).center();
        let before = is_open(overlap.old, &old, centre).then_some(0.0);
        let after = is_open(overlap.new, &new, centre).then_some(0.0);
        SurfaceChange::of_piece(centre, overlap.cell_area(), before, after)
    };
    Ok(SurfaceChange::total(cells.samples().map(change)))
}

fn openings(
    overlap: &Overlap,
    grid: &Terrain,
    block: Window,
    cancel: Cancel,
) -> Result<Openings, Cancelled> {
    let corners = cell_corners(grid, overlap.samples_under(grid, block));
    let read = corners.grown(grid.holes.margin(), grid.lattice().samples);
    let heights = grid.heights(read, cancel)?;
    let openings = grid.holes.voids(&heights, corners, cancel)?;
    Ok(openings.unwrap_or_else(|| Openings::closed(corners)))
}

fn is_open(grid: &Terrain, openings: &Openings, at: Vec2) -> bool {
    openings.is_open((at / grid.lattice().spacing()).as_uvec2())
}
