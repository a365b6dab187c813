//! The few long valleys that gather all others.
//!
//! Water is routed over the design, and each river that drains more than a landform sinks a valley
//! that widens with the root of its area. Routing again lets the larger ones capture their
//! neighbours.

use orogen_work::{Cancel, Cancelled};

use super::geology::LocalGeology;
use super::guides::Guides;
use super::maths::{ease, min, saturate};
use super::padded_grid::PaddedGrid;
use crate::drainage::Drainage;

/// The times that water is routed.
const ROUNDS: u32 = 5;
/// A valley's sides slope so many times as much as the region does, and at most at this share of a
/// hillside's slope.
const SIDE_OF_TILT: f32 = 2.3;
const SIDE_OF_STEEPNESS: f32 = 0.7;
/// Rivers wind around swells so many landforms long, and as tall as the region falls over the next
/// share of one.
const BEND_LENGTH: f32 = 4.0;
const BEND_HEIGHT: f32 = 0.3;
/// The most landforms from a river to its valley's rim.
const WIDEST: f32 = 2.2;
/// The least grade of a river that drains a square landform.
const RIVER_GRADE: f32 = 0.07;
/// The share of what the valleys take that the ridges between them gain.
const UPLIFT: f32 = 0.8;
/// How strongly the design's own valleys hold back new ones.
const DEFERENCE: f32 = 30.0;

/// The metres by which trunk valleys and the ridges between them move the `design` of a whole tier.
pub(crate) fn relief(
    design: &PaddedGrid,
    site: &LocalGeology,
    guides: &Guides,
    cancel: Cancel,
) -> Result<PaddedGrid, Cancelled> {
    let landform = site.geology.landform;
    let region = site.blurred(design, 1.3).sloping();
    let tilts = site.blurred(&site.tier.grades(&region), 1.0);
    let steepness = site.field(|params| params.steepness * (1.0 - params.plateau));
    let sides = guides.where_free(&tilts.zip(&steepness, |tilt, steepness| {
        min(SIDE_OF_TILT * tilt, SIDE_OF_STEEPNESS * steepness)
    }));
    let bends = site.noise("trunks", BEND_LENGTH * landform / site.tier.cell());
    let bent = PaddedGrid::combine([design, &tilts, &bends], |[height, tilt, bend]| {
        height + BEND_HEIGHT * landform * tilt * bend
    });

    let mut depths = PaddedGrid::filled(site.window, 0.0);
    for _ in 0..ROUNDS {
        let drainage = guides.drainage(bent.minus(&depths).sloping(), cancel)?;
        let lengths = guides.areas(&drainage).map(|area| area.sqrt() / landform);
        let room = design.minus(&lowest_beds(design, &lengths, &drainage, cancel)?);
        depths = depths.zip(&valleys(&lengths, &sides, &room, site), f32::midpoint);
    }
    let relief = site
        .blurred(&depths, 3.0)
        .zip(&depths, |mean, depth| UPLIFT * mean - depth);
    Ok(guides.where_free(&where_needed(&relief, design, site)))
}

/// How low each river can lie, and still fall to where it leaves the `design`. `lengths` are the
/// sides of the squares that they drain, in landforms.
fn lowest_beds(
    design: &PaddedGrid,
    lengths: &PaddedGrid,
    drainage: &Drainage,
    cancel: Cancel,
) -> Result<PaddedGrid, Cancelled> {
    let mut beds = design.clone().sloping();
    let levels = beds.cells_mut();
    drainage.upstream(cancel, |at, outflow| {
        if outflow.main() != at {
            let rise = outflow.distance * RIVER_GRADE / lengths.cells()[at];
            levels[at] = min(levels[at], outflow.level(levels) + rise);
        }
    })?;
    Ok(beds)
}

/// The depths of valleys with these `sides`, none of which is deeper than it has `room` to be.
fn valleys(
    lengths: &PaddedGrid,
    sides: &PaddedGrid,
    room: &PaddedGrid,
    site: &LocalGeology,
) -> PaddedGrid {
    let mut ground = PaddedGrid::filled(site.window, 0.0);
    for at in site.window.samples() {
        let length = lengths.at(at);
        let width = site.geology.landform * saturate(length / 2.0, WIDEST) * ease(1.0, 3.0, length);
        let depth = min(width * sides.at(at), room.at(at));
        if depth > 0.0 {
            let cone = |offset: glam::Vec2| depth * (offset.length() / width - 1.0);
            site.tier.scoop(&mut ground, at, width, cone);
        }
    }
    ground.map(|height| -height)
}

/// `relief`, faded where the `design` has valleys of that size already.
fn where_needed(relief: &PaddedGrid, design: &PaddedGrid, site: &LocalGeology) -> PaddedGrid {
    let detail = |grid: &PaddedGrid| grid.minus(&site.blurred(grid, 0.8));
    let mean_square = |grid: &PaddedGrid| site.blurred(&grid.times(grid), 3.0);
    // Taking the detail twice leaves none of a smooth dome.
    let designed = mean_square(&detail(&detail(design)));
    PaddedGrid::combine(
        [relief, &mean_square(relief), &designed],
        |[relief, new, designed]| relief * new / (new + DEFERENCE * designed + 1e-6),
    )
}
