//! The shallow, winding channels that water leaves on sediment.

use orogen_work::{Cancel, Cancelled};

use super::geology::LocalGeology;
use super::guides::Guides;
use super::land::Land;
use super::maths::{ease, max, min};
use super::padded_grid::PaddedGrid;

/// Water winds around swells so many cells long, and as tall as the ground falls over the next.
const BEND_LENGTH: f32 = 7.0;
const BEND_HEIGHT: f32 = 1.1;
/// A wash begins and has its full depth where squares of so many cells a side drain.
const HEAD: f32 = 6.0;
const FULL: f32 = 60.0;
/// That depth is this share of a cell's width, and no more than the ground falls over the next.
const DEPTH: f32 = 0.07;
const DEPTH_BY_FALL: f32 = 5.0;

/// Cuts them into the sediment of a whole tier.
pub(crate) fn cut(
    land: &mut Land,
    site: &LocalGeology,
    guides: &Guides,
    cancel: Cancel,
) -> Result<(), Cancelled> {
    let cell = site.tier.cell();
    let grades = site.tier.grades(&land.heights.rounded(2));
    let bends = site.noise("washes", BEND_LENGTH);
    let bent = PaddedGrid::combine(
        [&land.heights, &grades, &bends, &land.sediment],
        |[height, grade, bend, cover]| height + BEND_HEIGHT * cell * min(grade, 0.1) * cover * bend,
    );
    let drainage = guides.drainage(bent.sloping(), cancel)?;
    let sizes = guides
        .areas(&drainage)
        .map(|area| ease(HEAD, FULL, area.sqrt() / cell).sqrt());
    // One that is a cell wide would keep to the grid's lines.
    let sizes = sizes.zip(&sizes.smoothed(1), |own, around| {
        max(0.6 * own, 1.4 * around)
    });
    land.heights = PaddedGrid::combine(
        [&land.heights, &sizes, &grades.smoothed(4), &land.sediment],
        |[height, size, grade, cover]| {
            height - cell * min(DEPTH, DEPTH_BY_FALL * grade) * size * cover
        },
    );
    guides.pin(land);
    Ok(())
}
