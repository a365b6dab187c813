//! The floors of the valleys, which give all water its way out.

use orogen_work::{Cancel, Cancelled};

use super::geology::Site;
use super::grid::Grid;
use super::guides::Guides;
use super::land::Land;
use super::maths::{ease, lerp, max, min, power};
use super::tune;

const SQUARE_KILOMETRE: f32 = 1e6;

/// Breaches the dams in the valleys of a whole tier, and fills them with sediment up to a floor
/// that falls all the way and widens downstream.
pub(crate) fn lay(
    land: &mut Land,
    site: &Site,
    guides: &Guides,
    cancel: Cancel,
) -> Result<(), Cancelled> {
    let cell = site.tier.cell();
    let mut heights = land.heights.clone().sloping();
    let drainage = guides.drainage(heights.clone(), cancel)?;
    land.area =
        Grid::from_padded(site.window, drainage.areas.clone()).map(|cells| cells * cell * cell);

    let mut breached = heights.clone();
    let beds = breached.cells_mut();
    let deepest = tune("breach", 0.5) * cell;
    drainage.downstream(cancel, |at, outflow| {
        let to = outflow.main();
        beds[to] = min(beds[to], max(beds[at], heights.cells()[to] - deepest));
    })?;
    // A cut one cell wide would keep to the grid's lines.
    let cuts = heights.zip(&breached, |height, bed| height - bed);
    let (wide, narrow) = (tune("cutwide", 1.5), tune("cutnarrow", 1.0));
    let cuts = cuts.zip(&cuts.smoothed(1), |cut, around| {
        max(narrow * cut, wide * around)
    });
    heights = heights.zip(&cuts, |height, cut| height - cut).sloping();

    let mut floor = buried(&heights, &land.area, site, cancel)?;
    let levels = floor.cells_mut();
    let least = tune("least", 0.01);
    drainage.upstream(cancel, |at, outflow| {
        if outflow.main() != at {
            let fall = least
                * outflow.distance
                * power(1.0 + land.area.cells()[at] / SQUARE_KILOMETRE, -0.5);
            levels[at] = max(
                levels[at],
                outflow.level(levels) + fall,
            );
        }
    })?;

    let cover = tune("cover", 0.08) * cell;
    let sediment = floor.zip(&heights, |floor, rock| ease(0.0, cover, floor - rock));
    let mut floor = floor.sloping();
    for _ in 0..tune("floorsmooth", 2.0) as u32 {
        floor = among_sediment(&floor, &sediment).sloping();
    }
    land.heights = floor;
    land.sediment = land.sediment.zip(&sediment, max);
    guides.pin(land);
    Ok(())
}

/// Buries the bottom of each gentle valley, up to a floor that widens downstream.
fn buried(heights: &Grid, area: &Grid, site: &Site, cancel: Cancel) -> Result<Grid, Cancelled> {
    let cell = site.tier.cell();
    let grades = site.tier.grades(&heights.rounded(2));
    let floors = site.field(|character| character.floors);
    let reaches = floors.compute([&floors, area, &grades].map(Grid::here), |[floors, area, grade]| {
        let width = floors * power(min(area / SQUARE_KILOMETRE, 100.0), 0.45);
        min(width / 2.0 * (1.0 - ease(0.08, 0.35, grade)), 16.0 * cell)
    });
    let padded = heights.to_heights(site.window);
    let spacing = site.tier.lattice.spacing();
    // A heap is a hollow in the ground turned upside down.
    let mut upturned = heights.map(|height| -height);
    let dome = tune("dome", 0.25);
    for at in site.window.samples().filter(|&at| reaches.at(at) > 0.3 * cell) {
        cancel.check()?;
        let reach = reaches.at(at);
        let bank = |way: glam::Vec2| padded.interpolate(at.as_vec2() + way * reach / spacing);
        let ways = [[1.0, 0.0], [0.92, 0.38], [0.71, 0.71], [0.38, 0.92], [0.0, 1.0], [-0.38, 0.92], [-0.71, 0.71], [-0.92, 0.38]].map(glam::Vec2::from);
        let top = ways.map(|way| min(bank(way), bank(-way))).into_iter().fold(heights.at(at), max);
        let depth = top - heights.at(at);
        let fall = dome * depth + grades.at(at) * reach;
        site.tier.scoop(&mut upturned, at, 2.0 * reach, |distance| fall * (distance / reach) * (distance / reach) - top);
    }
    Ok(upturned.map(|height| -height).sloping())
}

/// Evens out the floor, without drawing it up the valley's sides.
fn among_sediment(heights: &Grid, sediment: &Grid) -> Grid {
    heights.compute_around(
        [heights.here(), sediment.here()],
        [heights, sediment],
        #[inline(always)]
        |[own, cover], [heights, covers]| {
            let mut change = 0.0;
            for way in 0..4 {
                // Only opposite pairs count, so that a slope stays as it is.
                let weight = min(covers[way], covers[way + 4]);
                change += weight * (heights[way] + heights[way + 4] - 2.0 * own);
            }
            lerp(own, own + change / 10.0, cover)
        },
    )
}
