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

    let grades = site.tier.grades(&heights.smoothed(3).sloping());
    let floors = site.field(|character| character.floors);
    let smallest = site.field(|character| 4.0 * character.hillslope * character.hillslope);
    let depths = floors.compute(
        [
            floors.here(),
            land.area.here(),
            smallest.here(),
            grades.here(),
        ],
        |[floors, area, smallest, grade]| {
            floors
                * power(area / SQUARE_KILOMETRE, 0.35)
                * ease(0.0, smallest, area)
                * (1.0 - ease(0.1, 0.4, grade))
        },
    );
    let mut floor = heights.clone();
    let levels = floor.cells_mut();
    let least = tune("least", 0.01);
    drainage.upstream(cancel, |at, outflow| {
        if outflow.main() != at {
            let fall = least
                * outflow.distance
                * power(1.0 + land.area.cells()[at] / SQUARE_KILOMETRE, -0.5);
            levels[at] = max(
                levels[at] + depths.cells()[at],
                outflow.level(levels) + fall,
            );
        }
    })?;

    let cover = tune("cover", 0.08) * cell;
    let sediment = floor.zip(&heights, |floor, rock| ease(0.0, cover, floor - rock));
    let mut floor = floor.sloping();
    for _ in 0..tune("floorsmooth", 2.0) as u32 {
        floor = among_sediment(&floor, &sediment);
    }
    land.heights = floor;
    land.sediment = land.sediment.zip(&sediment, max);
    guides.pin(land);
    Ok(())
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
