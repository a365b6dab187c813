//! Beds of rock: a cliff in each hard one, with a bench on top of it and an apron below.

use glam::Vec2;
use orogen_displace::Octaves;

use super::geology::LocalGeology;
use super::land::Land;
use super::maths::{clamp, ease, lerp, max, min};
use super::padded_grid::PaddedGrid;

/// The mean thickness of a bed as a share of the largest landform, and of a ledge as one of that.
const BED: f32 = 0.14;
const LEDGE: f32 = 0.137;
/// How far heights follow the ledges of full strata.
const LEDGING: f32 = 0.4;
/// The share of a bed by which joints move a cliff up or down, for each unit of grade.
const JOINTS: f32 = 0.04;
/// How far heights follow the beds. The rest keeps a bench from being level.
const BEDDING: f32 = 0.92;
/// An apron lies at most about this share of a bed under an even slope.
const SAG: f32 = 0.3;
/// The direction in which tilted beds rise, and the share of a landform by which folds move them.
const UPDIP: Vec2 = Vec2::new(0.62, 0.785);
const FOLDS: f32 = 0.08;

/// The heights of `land` with its beds standing out. No ground is lowered, and none is raised over
/// its upland or on sediment, so valleys still drain.
pub(crate) fn bedded(land: &Land, site: &LocalGeology) -> PaddedGrid {
    let landform = site.geology.landform;
    let bed = BED * landform;
    let noise = |purpose, wavelength, count| {
        let octaves = Octaves {
            wavelength,
            count,
            gain: 0.6,
        };
        site.fractal(purpose, octaves)
    };
    let patches = noise("outcrops", 1.3 * landform, 2);
    let joints = noise("joints", 0.8 * bed, 5);
    let runs = PaddedGrid::from_fn(site.window, |at| site.tier.lattice.position(at).dot(UPDIP));
    let grades = site.tier.grades(&land.heights.clone().sloping());
    let cell = site.tier.cell();
    let mut rises = PaddedGrid::filled(site.window, 0.0);
    // Beds are blended, and not their dips: a dip that varied would crowd them together.
    for dip in dips(site) {
        let strata = site.field(|params| {
            if params.dip == dip {
                params.strata
            } else {
                0.0
            }
        });
        let levels =
            PaddedGrid::combine([&land.heights, &runs, &patches], |[height, run, fold]| {
                height - dip * (run + FOLDS * landform * fold)
            });
        let full = PaddedGrid::combine(
            [&levels, &joints, &grades, &strata],
            #[inline(always)]
            |[level, joint, grade, strata]| {
                let joint = JOINTS * bed * joint * min(grade, 0.8);
                // Steps of a sample or two would show as hairlines.
                let shows = |thickness: f32| ease(1.5, 4.0, thickness / (cell * (grade + 0.4)));
                let stepped = benched(level, joint, bed, LEDGING * strata * shows(LEDGE * bed));
                max(lerp(level, stepped, shows(bed)) + SAG * bed - level, 0.0)
            },
        );
        rises = rises.plus(&full.times(&outcrops(&strata, &patches, land, site)));
    }
    if let Some(cut) = &land.cut {
        rises = rises.zip(cut, |rise, cut| min(rise, max(cut, 0.0)));
    }
    land.heights.plus(&rises)
}

/// Each dip that a style with beds has.
fn dips(site: &LocalGeology) -> Vec<f32> {
    let bedded = site.geology.styles().filter(|params| params.strata > 0.0);
    let mut dips: Vec<f32> = bedded.map(|params| params.dip).collect();
    dips.sort_by(f32::total_cmp);
    dips.dedup();
    dips
}

/// From 0 to 1, how far the beds show. Weak ones do so in `patches`.
fn outcrops(
    strata: &PaddedGrid,
    patches: &PaddedGrid,
    land: &Land,
    site: &LocalGeology,
) -> PaddedGrid {
    let cover = match site.plains() {
        Some(plains) => land.sediment.zip(&plains, max),
        None => land.sediment.clone(),
    };
    PaddedGrid::combine(
        [strata, patches, &cover, &land.exposure(site)],
        |[strata, patch, cover, exposure]| {
            let share = clamp(strata + 2.4 * strata * (1.0 - strata) * patch, 0.0, 1.0);
            BEDDING * share * (1.0 - cover) * exposure
        },
    )
}

/// A `level` in beds of about this `thickness` and in their ledges, which a `joint` has moved.
#[inline(always)]
fn benched(level: f32, joint: f32, thickness: f32, ledging: f32) -> f32 {
    let phase = ((level + joint) / (2.7 * thickness)).abs().fract();
    let squeeze = thickness * (0.5 * ease(0.0, 0.5, (phase - 0.5).abs()) - 0.25);
    let beds = stepped(level + joint + squeeze, thickness) - squeeze;
    let ledges = stepped(beds + 0.1 * joint, LEDGE * thickness);
    lerp(beds, ledges, ledging)
}

/// Each bed rises through a hollow apron to the foot of its cliff. No two share them out alike.
#[inline(always)]
fn stepped(height: f32, thickness: f32) -> f32 {
    let bed = (height / thickness).floor();
    let within = height / thickness - bed;
    let hash = (bed as i32 as u32).wrapping_mul(0x9e37_79b1) >> 16;
    let softness = hash as f32 / 65536.0;
    let foot = lerp(0.55, 0.8, softness);
    let cliff_share = lerp(0.75, 0.1, softness);

    let up_apron = min(within / foot, 1.0);
    let apron = up_apron * lerp(0.15, 1.0, up_apron);
    let cliff = ease(foot - 0.03, foot + 0.13, within);
    thickness * (bed + lerp(apron, cliff, cliff_share))
}
