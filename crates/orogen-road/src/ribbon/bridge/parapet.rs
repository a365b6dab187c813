//! The walls along both edges of a bridge, with a post at each end and over each pier.

use std::ops::Range;

use orogen_stage::Stack;

use super::solid::{Corner, cap, loft};
use super::viaduct::{Viaduct, stretch_around};
use crate::ribbon::polygon::RibbonFace;
use crate::roadway::Roadway;

/// The right one, counter-clockwise for one who looks along the road: the metres past the road's
/// edge, and over its surface. It has a cornice and a coping.
const WALL: [[f64; 2]; 9] = [
    [0.0, -0.35],
    [0.46, -0.35],
    [0.46, -0.08],
    [0.32, -0.08],
    [0.32, 0.92],
    [0.42, 0.92],
    [0.42, 1.05],
    [0.0, 1.05],
    [0.0, -0.35],
];
const POST: [[f64; 2]; 5] = [
    [-0.02, -0.7],
    [0.56, -0.7],
    [0.56, 1.25],
    [-0.02, 1.25],
    [-0.02, -0.7],
];
/// The metres that a post is long.
const POST_LENGTH: f64 = 0.6;
/// The metres between the places at which it looks for a junction.
const PROBE_STEP: f64 = 0.25;
/// Another road joins if its surface lies within these metres of this one's.
const JOINING: Range<f32> = -1.0..1.5;

/// `piers` are the places along it that get a post.
pub(super) fn faces(viaduct: &Viaduct, piers: &[f64], ground: &Stack) -> Vec<RibbonFace> {
    let mut faces = Vec::new();
    for side in [-1.0, 1.0] {
        for stretch in closed_stretches(viaduct, side, ground) {
            let reach = POST_LENGTH / 2.0;
            let inner = stretch.start + reach..stretch.end - reach;
            faces.extend(loft(&rings(viaduct, &inner, side, WALL)));

            let clear = inner.start + POST_LENGTH..inner.end - POST_LENGTH;
            let over_piers = piers.iter().copied().filter(|it| clear.contains(it));
            for along in over_piers.chain([inner.start, inner.end]) {
                let rings = rings(viaduct, &stretch_around(along, reach), side, POST);
                let ends: Vec<_> = rings.iter().map(|&[a, b, c, d, _]| [a, b, c, d]).collect();
                faces.extend([loft(&rings), cap(&ends)].concat());
            }
        }
    }
    faces
}

/// An `outline` along a stretch of the left `side`, which is -1, or of the right.
fn rings<const CORNERS: usize>(
    viaduct: &Viaduct,
    stretch: &Range<f64>,
    side: f64,
    mut outline: [[f64; 2]; CORNERS],
) -> Vec<[Corner; CORNERS]> {
    if side < 0.0 {
        outline.reverse();
    }
    let corner =
        |along, [out, up]: [f64; 2]| viaduct.corner(along, side * (viaduct.half_width + out), up);
    let ring = |along| outline.map(|place| corner(along, place));
    viaduct.stations(stretch).map(ring).collect()
}

/// The stretches of a side that no road joins, and that have room for two posts.
fn closed_stretches(viaduct: &Viaduct, side: f64, ground: &Stack) -> Vec<Range<f64>> {
    let steps = (viaduct.length() / PROBE_STEP).ceil();
    let probe = |step: u32| {
        let along = viaduct.length() * f64::from(step) / steps;
        let (at, height) = viaduct.place(along, side * (viaduct.half_width + POST[1][0] / 2.0));
        let mut surfaces = Roadway::surfaces_at(ground, at, 0.0);
        (
            along,
            surfaces.any(|other| JOINING.contains(&(other - height))),
        )
    };
    let probes: Vec<(f64, bool)> = (0..=steps as u32).map(probe).collect();
    let runs = probes.split(|&(_, is_joined)| is_joined);
    let stretches = runs.filter_map(|run| Some(run.first()?.0..run.last()?.0));
    stretches
        .filter(|it| it.end - it.start > 2.0 * POST_LENGTH)
        .collect()
}
