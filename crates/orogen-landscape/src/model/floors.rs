//! The floors of the valleys, which give all water its way out.

use std::f32::consts::FRAC_PI_8;

use glam::{UVec2, Vec2};
use orogen_core::Heights;
use orogen_work::{Cancel, Cancelled};

use super::geology::LocalGeology;
use super::guides::Guides;
use super::land::Land;
use super::maths::{ease, max, min, power, saturate};
use super::padded_grid::PaddedGrid;
use super::scaling::blurred;
use crate::drainage::Drainage;

const SQUARE_KILOMETRE: f32 = 1e6;
/// A dam is cut down by at most this share of a cell's width. What is left of its lake is filled.
const DEEPEST_BREACH: f32 = 0.5;
/// The least grade of a small valley's floor.
const LEAST_GRADE: f32 = 0.01;
/// On a plain it is less: this share of the design's own slope, and never below the last.
const GRADE_OF_TILT: f32 = 0.15;
const PLAIN_GRADE: f32 = 0.0005;
/// A floor widens with this power of the area that it drains.
const WIDENING: f32 = 0.45;
/// The most cells from a floor's middle to its side.
const WIDEST: f32 = 16.0;
/// A floor's sides are lower than its middle by this share of its depth, as a fan's are.
const DOME: f32 = 0.25;
/// They also fall at this share of the valley's own grade.
const SIDE_FALL: f32 = 0.1;
/// Levelling moves a floor by at most this share of a cell's width.
const MOST_LEVELLING: f32 = 0.1;
/// A stream carries gravel where it drains a square with this share of a landform for its side.
const GRAVEL_HEAD: f32 = 0.4;
/// Sediment hides the rock when it is as deep as this share of a cell's width.
const FULL_COVER: f32 = 0.08;

/// Breaches the dams in the valleys of a whole tier, and fills them with sediment up to a floor
/// that falls all the way and widens downstream.
pub(crate) fn lay(
    land: &mut Land,
    site: &LocalGeology,
    guides: &Guides,
    cancel: Cancel,
) -> Result<(), Cancelled> {
    let cell = site.tier.cell();
    let heights = land.heights.clone().sloping();
    let drainage = guides.drainage(heights.clone(), cancel)?;
    land.area = guides.areas(&drainage);

    // A hollow in a plain is filled, since a cut would lead from nowhere to nowhere.
    let deepest = land
        .sediment
        .map(|cover| DEEPEST_BREACH * cell * ease(1.0, 0.7, cover));
    let rock = breached(&heights, &drainage, &deepest, cancel)?;
    let floor = buried(&rock, land, site, cancel)?;
    let floor = falling(floor, &least_grades(land, site), &drainage, cancel)?;
    let sediment = floor.zip(&rock, |floor, rock| {
        ease(0.0, FULL_COVER * cell, floor - rock)
    });
    let floor = levelled(&floor, &sediment, cell);
    land.heights = evened(&evened(&floor, &sediment), &sediment);
    land.sediment = land
        .sediment
        .zip(&sediment, max)
        .zip(&gravel(land, site), max);
    guides.pin(land);
    Ok(())
}

/// `heights` with a cut of at most `deepest` metres wherever water would have to climb.
fn breached(
    heights: &PaddedGrid,
    drainage: &Drainage,
    deepest: &PaddedGrid,
    cancel: Cancel,
) -> Result<PaddedGrid, Cancelled> {
    let mut beds = heights.clone();
    let levels = beds.cells_mut();
    drainage.downstream(cancel, |at, outflow| {
        let to = outflow.main();
        let wanted = max(levels[at], heights.cells()[to] - deepest.cells()[to]);
        levels[to] = min(levels[to], wanted);
    })?;
    let cuts = heights.minus(&beds);
    // A cut one cell wide would keep to the grid's lines.
    let widened = cuts.zip(&cuts.smoothed(1), |cut, around| max(cut, 1.5 * around));
    Ok(heights.minus(&widened).sloping())
}

/// Buries the bottom of each gentle valley, up to a floor that widens downstream.
fn buried(
    rock: &PaddedGrid,
    land: &Land,
    site: &LocalGeology,
    cancel: Cancel,
) -> Result<PaddedGrid, Cancelled> {
    let cell = site.tier.cell();
    let smooth = rock.rounded(2);
    let grades = site.tier.grades(&smooth);
    let widths = site.field(|params| params.floors);
    let reaches = PaddedGrid::combine(
        [&widths, &land.area, &grades, &land.sediment],
        |[width, area, grade, cover]| {
            let width = width * power(min(area / SQUARE_KILOMETRE, 100.0), WIDENING);
            let gentleness = 1.0 - ease(0.08, 0.35, grade);
            let is_no_plain = ease(1.0, 0.7, cover);
            min(is_no_plain * gentleness * width / 2.0, WIDEST * cell)
        },
    );

    let ground = rock.to_heights(site.window);
    let smooth = smooth.to_heights(site.window);
    let across: [Vec2; 8] = std::array::from_fn(|way| {
        Vec2::from_angle(way as f32 * FRAC_PI_8) / site.tier.lattice.spacing()
    });
    // A heap is a hollow in the ground turned upside down.
    let mut upturned = rock.map(|height| -height);
    for at in site.window.samples() {
        let reach = reaches.at(at);
        if reach <= 0.3 * cell {
            continue;
        }
        cancel.check()?;
        let top = between_banks(&ground, at, across.map(|way| way * reach));
        let slope = smooth.gradient(at, site.tier.lattice.spacing());
        let fall =
            (DOME * (top - rock.at(at)) + SIDE_FALL * slope.length() * reach) / (reach * reach);
        site.tier.scoop(&mut upturned, at, 2.0 * reach, |offset| {
            fall * offset.length_squared() - top - min(slope.dot(offset), 0.0)
        });
    }
    Ok(upturned.map(|height| -height).sloping())
}

/// The highest level at which two opposite banks, each one of `steps` away, hold a sample's cover.
fn between_banks(ground: &Heights, at: UVec2, steps: [Vec2; 8]) -> f32 {
    let bank = |step: Vec2| ground.interpolate(at.as_vec2() + step);
    let held = steps.map(|step| min(bank(step), bank(-step)));
    held.into_iter().fold(ground.at(at), max)
}

/// The grade below which water would stand. A large river makes do with less.
fn least_grades(land: &Land, site: &LocalGeology) -> PaddedGrid {
    let tilts = site.tier.grades(&land.design.clone().sloping());
    tilts.zip(&land.area, |tilt, area| {
        let grade = min(GRADE_OF_TILT * tilt + PLAIN_GRADE, LEAST_GRADE);
        grade / (1.0 + area / SQUARE_KILOMETRE).sqrt()
    })
}

/// `floor`, raised wherever it falls by less than `grades`.
fn falling(
    mut floor: PaddedGrid,
    grades: &PaddedGrid,
    drainage: &Drainage,
    cancel: Cancel,
) -> Result<PaddedGrid, Cancelled> {
    let levels = floor.cells_mut();
    drainage.upstream(cancel, |at, outflow| {
        if outflow.main() != at {
            let lowest = outflow.level(levels) + grades.cells()[at] * outflow.distance;
            levels[at] = max(levels[at], lowest);
        }
    })?;
    Ok(floor.sloping())
}

/// From 0 to 1, the gravel along the streams that cross beds of rock, which keeps those from
/// damming them.
fn gravel(land: &Land, site: &LocalGeology) -> PaddedGrid {
    let head = GRAVEL_HEAD * site.geology.landform;
    let streams = land.area.map(|area| ease(0.5, 1.0, area.sqrt() / head));
    let has_beds = site.field(|params| min(10.0 * params.strata, 1.0));
    streams.smoothed(1).zip(&has_beds, |stream, has_beds| {
        has_beds * min(2.5 * stream, 1.0)
    })
}

/// Draws the floor towards the mean of the sediment around it, which hides the steps of its making.
fn levelled(floor: &PaddedGrid, sediment: &PaddedGrid, cell: f32) -> PaddedGrid {
    let [sums, weights] =
        [&floor.times(sediment), sediment].map(|grid| blurred(grid, Vec2::splat(2.0)));
    let levelled = PaddedGrid::combine(
        [floor, &sums, &weights, sediment],
        |[height, sum, weight, cover]| {
            height + cover * saturate(sum / max(weight, 1e-6) - height, MOST_LEVELLING * cell)
        },
    );
    levelled.sloping()
}

/// Evens out the floor, without drawing it up the valley's sides.
fn evened(heights: &PaddedGrid, sediment: &PaddedGrid) -> PaddedGrid {
    let evened = PaddedGrid::stencil(
        [heights, sediment],
        [heights, sediment],
        #[inline(always)]
        |[own, cover], [heights, covers]| {
            let mut change = 0.0;
            for way in 0..4 {
                // Only opposite pairs count, so that a slope stays as it is.
                let weight = min(covers[way], covers[way + 4]);
                change += weight * (heights[way] + heights[way + 4] - 2.0 * own);
            }
            own + cover * change / 10.0
        },
    );
    evened.sloping()
}
