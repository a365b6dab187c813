//! The plains of sediment at the foot of higher land, and the fans on which its rivers spread.
//!
//! A plain's surface is the design where that is gentle, and runs on into the range at the
//! plain's steepest. The range has its foot where the rock comes through that.

use orogen_displace::Octaves;
use orogen_work::{Cancel, Cancelled};

use super::envelope::slope_limited;
use super::geology::{LocalGeology, Plains, TierMap};
use super::land::Land;
use super::maths::{ease, max, min, saturate};
use super::padded_grid::PaddedGrid;

/// There is sediment enough if the land within a few landforms is steeper than a plain by this
/// grade, on average.
const FULL_SUPPLY: f32 = 0.01;
/// Ground is a top, and gets none, if it stands this share of a landform over its surroundings.
const TOP_HEIGHT: f32 = 0.04;
/// A surface that runs on into a range slopes so many times as much as a plain may.
const PIEDMONT: f32 = 1.2;
/// Smoothing raises a hollow by at most this share of a landform.
const MOST_FILL: f32 = 0.004;
/// The share of a landform by which the rock lies under a plain.
const BURIAL: f32 = 0.016;
/// For each unit of roughness, the share of the buried relief that shows through, and the share of
/// a landform by which the plain swells.
const SHOWING: f32 = 0.15;
const SWELL: f32 = 0.004;
/// The most landforms from a fan's apex to its toe.
const LONGEST_FAN: f32 = 1.5;
/// At its apex a fan is steeper than the plain under it by so many times a plain's slope.
const FAN_GRADE: f32 = 2.0;
/// Sediment hides the rock when it is as deep as this share of a cell's width.
const FULL_COVER: f32 = 0.05;

/// The plains of the `design` of a whole tier.
pub(crate) fn find(design: &PaddedGrid, site: &LocalGeology) -> Plains {
    let landform = site.geology.landform;
    let sea = site.geology.sea.unwrap_or(f32::MIN);
    let design = design.map(|height| max(height, sea)).sloping();
    let tilts = site.blurred(&site.tier.grades(&design), 0.2);
    let limits = site.field(|params| params.plains);
    let supply = supply(&design, &tilts, &limits, site);
    let weights = PaddedGrid::combine([&tilts, &limits, &supply], |[tilt, limit, supply]| {
        supply * ease(0.6, 1.4, limit / (tilt + 1e-6))
    });
    let limited = slope_limited(&design, &limits.map(|limit| PIEDMONT * limit), site.tier);
    let surface = PaddedGrid::combine(
        [&site.blurred(&limited, 0.15), &design, &supply],
        |[smooth, design, supply]| {
            let lack = (1.0 - supply) * (1.0 - supply) / (1.0 + 100.0 * supply).sqrt();
            min(smooth, design + MOST_FILL * landform) - lack * landform
        },
    );
    Plains {
        weights: TierMap::new(&weights, site.tier),
        surface: TierMap::new(&surface, site.tier),
    }
}

/// Buries the rock of a whole tier. `floors` is 1 in the valleys and basins that were drawn.
pub(crate) fn bury(
    plains: &Plains,
    land: &mut Land,
    floors: &PaddedGrid,
    site: &LocalGeology,
    cancel: Cancel,
) -> Result<(), Cancelled> {
    let weights = site.sampled(&plains.weights);
    let level = site.sampled(&plains.surface);
    let fans = fans(land, &weights, &level, site, cancel)?;
    let fans = thinned(&fans, &level, floors, site);
    let surface = level.plus(&fans).plus(&relief(land, &weights, site));
    let burial = BURIAL * site.geology.landform;
    let rock = land
        .heights
        .zip(&weights, |height, weight| height - burial * weight * weight);
    let full_cover = FULL_COVER * site.tier.cell();
    let cover = surface.zip(&rock, |surface, rock| ease(0.0, full_cover, surface - rock));
    land.heights = rock.zip(&surface, max);
    land.sediment = land.sediment.zip(&cover, max);
    Ok(())
}

/// From 0 to 1, how much sediment comes to each sample from steeper land.
fn supply(
    design: &PaddedGrid,
    tilts: &PaddedGrid,
    limits: &PaddedGrid,
    site: &LocalGeology,
) -> PaddedGrid {
    let top = TOP_HEIGHT * site.geology.landform;
    let prominence = design.minus(&site.blurred(design, 2.0));
    let excess = site.blurred(
        &tilts.zip(limits, |tilt, limit| max(tilt - limit, 0.0)),
        3.0,
    );
    PaddedGrid::combine(
        [&excess, &prominence, limits],
        |[excess, prominence, limit]| {
            ease(0.0, FULL_SUPPLY, excess) * ease(top, 0.0, prominence) * ease(0.0, 0.005, limit)
        },
    )
}

/// The metres by which a plain is uneven: shallow washes where valleys are buried, and swells.
fn relief(land: &Land, weights: &PaddedGrid, site: &LocalGeology) -> PaddedGrid {
    let landform = site.geology.landform;
    let octaves = Octaves {
        wavelength: landform / 2.0,
        count: 4,
        gain: 0.4,
    };
    let swells = site.fractal("plain", octaves);
    let buried = land.heights.minus(&site.blurred(&land.heights, 0.2));
    PaddedGrid::combine(
        [
            &buried,
            &swells,
            weights,
            &site.field(|params| params.roughness),
        ],
        |[buried, swell, weight, roughness]| {
            roughness * (SHOWING * buried * weight + SWELL * landform * swell)
        },
    )
}

/// The metres of sediment in the cones that spread from where rivers meet a plain's `level`.
fn fans(
    land: &Land,
    weights: &PaddedGrid,
    level: &PaddedGrid,
    site: &LocalGeology,
    cancel: Cancel,
) -> Result<PaddedGrid, Cancelled> {
    let landform = site.geology.landform;
    let reaches = PaddedGrid::combine(
        [&land.heights, level, weights, &land.area],
        |[height, level, weight, area]| {
            let is_mouth = ease(0.02, 0.01, (height - level).abs() / landform);
            let is_in_range = ease(0.4, 0.15, weight);
            let length = area.sqrt() / landform;
            let reach = landform * saturate(length, LONGEST_FAN) * ease(0.3, 0.5, length);
            reach * is_mouth * is_in_range
        },
    );
    let grades = site.field(|params| FAN_GRADE * params.plains);
    // A heap is a hollow in the ground turned upside down.
    let mut upturned = PaddedGrid::filled(site.window, 0.0);
    for at in site.window.samples() {
        let (reach, grade) = (reaches.at(at), grades.at(at));
        if reach < site.tier.cell() {
            continue;
        }
        cancel.check()?;
        site.tier.scoop(&mut upturned, at, reach, |offset| {
            let left = max(reach - offset.length(), 0.0);
            -grade * left * (0.3 + 0.35 * left / reach)
        });
    }
    Ok(upturned.zip(&site.blurred(&upturned, 1.0), |own, mean| 0.3 * mean - own))
}

/// `fans` that end at the sea, and before the `floors` that were drawn.
fn thinned(
    fans: &PaddedGrid,
    level: &PaddedGrid,
    floors: &PaddedGrid,
    site: &LocalGeology,
) -> PaddedGrid {
    let sea = site.geology.sea.unwrap_or(f32::MIN);
    PaddedGrid::combine(
        [fans, level, &site.blurred(floors, 0.3)],
        |[depth, level, floor]| {
            let room = max(level - sea, 0.0);
            min(depth, 0.6 * room) * ease(0.15, 0.0, floor)
        },
    )
}
