//! What glaciers leave: troughs, cirques, and scree under the rock faces.

use std::ops::Range;

use orogen_displace::Octaves;
use orogen_work::{Cancel, Cancelled};

use super::geology::LocalGeology;
use super::guides::Guides;
use super::land::Land;
use super::maths::{ease, lerp, max, min, power, saturate};
use super::padded_grid::PaddedGrid;

/// A glacier starts where a square with this share of a landform for its side drains, and has its
/// full depth at so many times that area.
const HEAD: f32 = 0.8;
const FULL_GLACIER: f32 = 1.3;
/// A trough's width to each side at its head, as a share of the largest landform.
const HEAD_WIDTH: f32 = 0.58;
/// It widens with this power of the area that it drains.
const WIDENING: f32 = 0.15;
/// At its head, its bed is below the river's by this share of that width. It deepens faster than it
/// widens, which leaves side valleys hanging.
const DEEPENING: f32 = 0.05;
/// The share of that width by which its walls rise.
const WALLS: f32 = 0.55;
/// Its bed falls in steps of this share of a landform, which take the next share of its fall.
const STEP: f32 = 0.15;
const STEPPING: f32 = 0.7;
/// The share of a landform by which knobs of rock stand out of it.
const KNOBS: f32 = 0.018;
/// The share of the way down to a trough that the ground is cut. The rest keeps its gullies.
const SCOURING: f32 = 0.82;

/// The grade at which scree comes to rest.
const REPOSE: f32 = 0.66;
/// The grades at the foot of a rock face, where a cone has its top.
const FEEDING: Range<f32> = 0.7..0.9;
/// The metres of a cone: how far it runs, how deep it gets, and how much its top's height varies.
const CONE_LENGTH: f32 = 100.0;
const CONE_DEPTH: f32 = 15.0;
const CONE_VARIETY: f32 = 10.0;
/// Scree thins out where there was less ice than this.
const THIN_ICE: f32 = 0.01;

/// Widens the valleys of a whole tier. Each sample of a glacier's bed scoops out a bowl, so a
/// valley becomes a U, its head a cirque, and the ridge between two an arête.
pub(crate) fn scour(
    land: &mut Land,
    site: &LocalGeology,
    guides: &Guides,
    cancel: Cancel,
) -> Result<(), Cancelled> {
    let landform = site.geology.landform;
    let mut ice = site.field(|params| params.ice);
    if let Some(plains) = site.plains() {
        ice = ice.zip(&plains, |ice, plain| ice * (1.0 - plain));
    }
    let drainage = guides.drainage(land.heights.clone().sloping(), cancel)?;
    let sizes = guides
        .areas(&drainage)
        .map(|area| area / (HEAD * HEAD * landform * landform));
    let beds = stepped(&land.heights, site);
    let mut troughs = PaddedGrid::filled(site.window, f32::MAX);
    for at in site.window.samples() {
        let size = sizes.at(at);
        if size < 1.0 || ice.at(at) == 0.0 {
            continue;
        }
        cancel.check()?;
        let growth = power(min(size, 200.0), WIDENING);
        let width = HEAD_WIDTH * landform * growth;
        let walls = WALLS * width;
        let bed = beds.at(at) - DEEPENING * width * growth + walls * ease(FULL_GLACIER, 1.0, size);
        site.tier.scoop(&mut troughs, at, 1.7 * width, |offset| {
            let across = offset.length() / width;
            bed + walls * across * across * across.sqrt()
        });
    }

    let octaves = Octaves {
        wavelength: landform / 2.0,
        count: 4,
        gain: 0.55,
    };
    land.heights = PaddedGrid::combine(
        [
            &land.heights,
            &troughs,
            &ice,
            &site.fractal("knobs", octaves),
        ],
        |[height, trough, ice, knob]| {
            height - SCOURING * ice * max(height - trough - KNOBS * landform * knob, 0.0)
        },
    );
    guides.restore_near(land, &ice);
    Ok(())
}

/// `heights` in treads and risers, whose levels differ from valley to valley.
fn stepped(heights: &PaddedGrid, site: &LocalGeology) -> PaddedGrid {
    let step = STEP * site.geology.landform;
    let octaves = Octaves {
        wavelength: 2.0 * site.geology.landform,
        count: 1,
        gain: 1.0,
    };
    heights.zip(&site.fractal("steps", octaves), |height, shift| {
        let steps = height / step + 0.5 * shift;
        let within = steps - steps.floor();
        height + STEPPING * step * (ease(0.7, 1.0, within) - within)
    })
}

/// Heaps scree at the foot of the rock faces of a whole tier, in cones under their gullies.
pub(crate) fn heap_scree(
    land: &mut Land,
    site: &LocalGeology,
    cancel: Cancel,
) -> Result<(), Cancelled> {
    let rock = land.heights.clone().sloping();
    let drops = site.tier.nearness().map(|nearness| REPOSE / nearness);
    let mut cones = cone_tops(&rock, site);
    for _ in 0..min(CONE_LENGTH / site.tier.cell(), 40.0) as u32 {
        cancel.check()?;
        cones = PaddedGrid::stencil(
            [&cones],
            [&cones],
            #[inline(always)]
            |[own], [ring]| (0..8).fold(own, |highest, way| max(highest, ring[way] - drops[way])),
        );
    }

    let ice = site.field(|params| params.ice);
    let depths = PaddedGrid::combine([&cones, &rock, &ice], |[cone, rock, ice]| {
        min(ice / THIN_ICE, 1.0) * saturate(max(cone - rock, 0.0), CONE_DEPTH)
    });
    let cover = depths.map(|depth| ease(0.0, CONE_DEPTH / 5.0, depth));
    let heaped = rock.plus(&depths);
    land.heights = PaddedGrid::combine(
        [&heaped, &heaped.rounded(1), &cover],
        |[height, smooth, cover]| lerp(height, smooth, cover),
    );
    land.sediment = land.sediment.zip(&cover, max);
    Ok(())
}

/// The height of a cone's top where a gully meets the foot of a face, and the lowest elsewhere.
fn cone_tops(rock: &PaddedGrid, site: &LocalGeology) -> PaddedGrid {
    /// A gully is so many metres below the ground around it.
    const GULLY_DEPTH: f32 = 1.5;
    let octaves = Octaves {
        wavelength: 0.9 * CONE_LENGTH,
        count: 2,
        gain: 0.6,
    };
    let noise = site.fractal("scree", octaves);
    let grades = site.tier.grades(rock);
    let ice = site.field(|params| params.ice);
    let around = site.tier.blurred(rock, 0.5 * CONE_LENGTH);
    PaddedGrid::combine(
        [rock, &grades, &ice, &noise, &around],
        |[height, grade, ice, noise, around]| {
            if FEEDING.contains(&grade) && around - height > GULLY_DEPTH {
                height + CONE_VARIETY * (noise - 3.0 * (1.0 - ice))
            } else {
                f32::MIN
            }
        },
    )
}
