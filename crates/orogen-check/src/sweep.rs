//! Finds the worst place in an area, block by block on all threads.

use std::cmp::Reverse;

use glam::{UVec2, Vec3};
use orogen_core::{Heights, Lattice, Rect, Window};
use orogen_mask::{Area, Holes, Polygon, Region};
use orogen_stage::Stack;
use orogen_work::{Cancel, Cancelled};
use rayon::prelude::*;

use crate::fringe::Fringe;
use crate::slope::cell_at;
use crate::spot::SurfacePoint;

/// The columns that a thread measures at a time.
const BLOCK_COLUMNS: u32 = 2048;

/// The side of the blocks in which an outline is measured, in cells.
const FRINGE_BLOCK: u32 = 256;

/// The ground, as solids leave it.
#[derive(Clone, Copy)]
pub(crate) struct Ground<'a> {
    pub(crate) stack: &'a Stack,
    pub(crate) holes: Option<&'a Holes>,
}

impl Ground<'_> {
    fn heights(self, samples: Window, cancel: Cancel) -> Result<Heights, Cancelled> {
        let Some(solids) = self.holes.and_then(|holes| holes.solids_near(samples)) else {
            return self.stack.heights(samples, cancel);
        };
        let read = samples.grown(solids.margin(), self.stack.lattice().samples);
        let heights = self.stack.heights(read, cancel)?;
        let surface = solids.surface(&heights, samples);
        Ok(surface.unwrap_or_else(|| heights.crop(samples)))
    }
}

/// A way to score squares of the ground. The greatest score is the worst.
pub(crate) trait Gauge: Sync {
    /// The cells along a square's side: 0 for a single sample, or 1.
    const SIDE: u32;

    /// A reading for each square between `corners`.
    fn readings(&self, corners: &Heights, lattice: Lattice) -> Heights;

    /// The spots on `cells` that can be worse than the squares which lie wholly in the area.
    fn spots(&self, fringe: &Fringe, cells: Window) -> Vec<SurfacePoint>;

    /// The reading at a spot, and the place to report for it.
    fn read_spot(&self, spot: SurfacePoint, heights: &Heights, lattice: Lattice) -> (f32, Vec3);

    /// The score of a reading. It never falls as the reading rises, so few readings need one.
    fn score(&self, reading: f32) -> f32;
}

/// The square with the greatest score. Of equals it is the first, row by row.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Worst {
    pub(crate) score: f32,
    /// Its first corner, or the place in it that was measured.
    pub(crate) at: Vec3,
    square: UVec2,
}

/// The worst place in `area`, or anywhere, within the ground's region. An area that just misses
/// the world is judged by the square nearest to its middle.
pub(crate) fn worst<G: Gauge>(
    ground: Ground,
    area: Option<&Area>,
    gauge: &G,
    cancel: Cancel,
) -> Result<Option<Worst>, Cancelled> {
    let lattice = ground.stack.lattice();
    let traced = area.and_then(|area| as_polygon_if_warped(area, lattice));
    let area = traced.as_ref().or(area);
    let rect = match area {
        Some(area) => Rect::around(area.outline()),
        None => lattice.rect(lattice.whole()),
    };
    let Some(mut squares) = lattice.window(rect).intersection(ground.stack.region()) else {
        return Ok(None);
    };
    squares.end -= G::SIDE;
    let region = area.map(|area| area.region());
    let block = UVec2::new(BLOCK_COLUMNS, ground.stack.band_rows());
    let blocks: Vec<Window> = squares.blocks(block).collect();
    let inside = blocks
        .into_par_iter()
        .map(|block| worst_in_block(ground, block, region.as_ref(), gauge, cancel))
        .try_reduce(|| None, |one, other| Ok(worse(one, other)))?;
    let on_fringe = match area {
        Some(area) => worst_on_fringe(ground, area, gauge, cancel)?,
        None => None,
    };
    // Of equals, a whole square says more than a sliver.
    let is_worse = |spot: &Worst| inside.is_none_or(|square| spot.score > square.score);
    if let Some(worst) = on_fringe.filter(is_worse).or(inside) {
        return Ok(Some(worst));
    }
    let middle = cell_at(lattice, rect.center());
    if !ground.stack.region().cells().contains(middle) {
        return Ok(None);
    }
    worst_in_block(ground, Window::square(middle, 1), None, gauge, cancel)
}

fn as_polygon_if_warped(area: &Area, lattice: Lattice) -> Option<Area> {
    let corners = area.trace(lattice.spacing().min_element())?;
    Some(Area::Polygon(Polygon::new(&corners)))
}

fn worse(one: Option<Worst>, other: Option<Worst>) -> Option<Worst> {
    let (Some(one), Some(other)) = (one, other) else {
        return one.or(other);
    };
    let rank = |worst: Worst| (worst.score, Reverse([worst.square.y, worst.square.x]));
    Some(if rank(other) > rank(one) { other } else { one })
}

fn worst_in_block<G: Gauge>(
    ground: Ground,
    squares: Window,
    region: Option<&Region>,
    gauge: &G,
    cancel: Cancel,
) -> Result<Option<Worst>, Cancelled> {
    cancel.check()?;
    let lattice = ground.stack.lattice();
    let corners = Window {
        end: squares.end + G::SIDE,
        ..squares
    };
    let weights = match region {
        Some(region) => weigh(region, corners, lattice, cancel)?,
        None => Heights::filled(corners, 1.0),
    };
    if !weights.values().contains(&1.0) {
        return Ok(None);
    }
    let is_inside = |square: UVec2| {
        let mut corners = Window::square(square, G::SIDE + 1).samples();
        corners.all(|corner| weights.at(corner) == 1.0)
    };

    let heights = ground.heights(corners, cancel)?;
    let readings = gauge.readings(&heights, lattice);
    let mut highest_reading = f32::NEG_INFINITY;
    let mut worst = None;
    for row in squares.rows() {
        cancel.check()?;
        for (column, &reading) in squares.columns().zip(readings.row(row)) {
            let square = UVec2::new(column, row);
            if reading > highest_reading && is_inside(square) {
                highest_reading = reading;
                let candidate = Worst {
                    score: gauge.score(reading),
                    at: Vec3::new(lattice.x(column), heights.at(square), lattice.z(row)),
                    square,
                };
                worst = worse(worst, Some(candidate));
            }
        }
    }
    Ok(worst)
}

fn worst_on_fringe<G: Gauge>(
    ground: Ground,
    area: &Area,
    gauge: &G,
    cancel: Cancel,
) -> Result<Option<Worst>, Cancelled> {
    let around = ground.stack.lattice().window(Rect::around(area.outline()));
    let Some(cells) = around.cells().intersection(ground.stack.region().cells()) else {
        return Ok(None);
    };
    let fringe = Fringe::new(area, ground.stack);
    let blocks: Vec<Window> = cells.blocks(UVec2::splat(FRINGE_BLOCK)).collect();
    blocks
        .into_par_iter()
        .map(|block| worst_spot_in_block(ground, block, &fringe, gauge, cancel))
        .try_reduce(|| None, |one, other| Ok(worse(one, other)))
}

fn worst_spot_in_block<G: Gauge>(
    ground: Ground,
    cells: Window,
    fringe: &Fringe,
    gauge: &G,
    cancel: Cancel,
) -> Result<Option<Worst>, Cancelled> {
    cancel.check()?;
    let mut spots = gauge.spots(fringe, cells);
    spots.retain(|&spot| !fringe.is_on_rim_of_pad(spot, G::SIDE));
    let corners = spots.iter().map(|spot| Window::square(spot.cell, 2));
    let Some(window) = corners.reduce(Window::union) else {
        return Ok(None);
    };
    let heights = ground.heights(window, cancel)?;
    let mut worst = None;
    for spot in spots {
        let (reading, at) = gauge.read_spot(spot, &heights, ground.stack.lattice());
        let candidate = Worst {
            score: gauge.score(reading),
            at,
            square: spot.cell,
        };
        worst = worse(worst, Some(candidate));
    }
    Ok(worst)
}

fn weigh(
    region: &Region,
    window: Window,
    lattice: Lattice,
    cancel: Cancel,
) -> Result<Heights, Cancelled> {
    let xs: Vec<f32> = window.columns().map(|column| lattice.x(column)).collect();
    let mut weights = Heights::filled(window, 0.0);
    for (row, weights) in weights.rows_mut() {
        cancel.check()?;
        region.weigh_points(&xs, lattice.z(row), weights);
    }
    Ok(weights)
}
