//! The piers under a span. They keep off roads, and out of streams that are narrow enough.

use std::ops::Range;

use glam::Vec2;
use orogen_core::Rect;
use orogen_mask::{CentrelineKind, Station};
use orogen_stage::{Feature, Transect};
use orogen_work::Cancelled;

use super::solid::{loft, quad};
use super::viaduct::{Viaduct, stretch_around};
use super::{BridgeFaces, DECK, FOUNDATION, Surroundings};
use crate::roadway::{HEADROOM, Roadway};

/// A bay is so many times as long as the bridge is high, within these metres.
const BAY_RATIO: f64 = 1.2;
const BAYS: [f64; 2] = [14.0, 28.0];
/// The share of a bay by which a pier may move to clear ground, and the steps in which it tries.
const MOST_SHIFT: f64 = 0.35;
const SHIFTS: i32 = 16;
/// The metres from a pier's middle to its faces along the road, and from the road's edge to its
/// sides: of its cap, and of the top of its shaft.
const CAP: [f64; 2] = [0.85, 0.6];
const SHAFT: [f64; 2] = [0.6, 0.3];
/// The metres from the surface down to the top and to the bottom of the cap.
const CAP_DEPTHS: [f64; 2] = [0.3, DECK + 0.5];
/// The metres that a shaft stands out for each metre down, and the most that it does.
const BATTER: f64 = 0.03;
const MOST_BATTER: f64 = 0.8;
/// The places across a pier that are tried for what lies under it.
const PROBES: i32 = 8;

/// What lies where a pier might stand, from the best to the worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Footing {
    Clear,
    Stream,
    Road,
}

/// The places along a viaduct of the piers of one `span`.
pub(super) fn places(
    viaduct: &Viaduct,
    span: &Range<f64>,
    around: Surroundings,
) -> Result<Vec<f64>, Cancelled> {
    let length = span.end - span.start;
    if length <= BAYS[0] {
        return Ok(Vec::new());
    }
    let longest = (BAY_RATIO * height(viaduct, span, around)?).clamp(BAYS[0], BAYS[1]);
    let bays = (length / longest).ceil();
    let bay = length / bays;
    let mut places = Vec::new();
    for pier in 1..bays as u32 {
        around.evaluation.cancel().check()?;
        let even = span.start + bay * f64::from(pier);
        let shifted = |shift: i32| {
            let along = even + MOST_SHIFT * bay * f64::from(shift) / f64::from(SHIFTS);
            (footing(viaduct, along, around), shift.abs(), along)
        };
        let shifts = (-SHIFTS..=SHIFTS).map(shifted);
        let best = shifts.min_by_key(|&(footing, shift, _)| (footing, shift));
        let before = places.last().copied().unwrap_or(span.start);
        let is_needed = even + bay - before > BAYS[1];
        match best {
            Some((Footing::Clear, _, along)) => places.push(along),
            Some((Footing::Stream, _, along)) if is_needed => places.push(along),
            _ => {}
        }
    }
    Ok(places)
}

/// The stretch that a pier's foundation may cover, and the metres past the road's edges.
pub(super) fn footprint(along: f64) -> (Range<f64>, f64) {
    let [reach, side] = SHAFT.map(|metres| metres + MOST_BATTER);
    (stretch_around(along, reach), side)
}

/// Adds a pier that reaches down to a `floor`.
pub(super) fn add(faces: &mut BridgeFaces, viaduct: &Viaduct, along: f64, floor: f64) {
    // Clockwise from above, and closed.
    let ring = |[reach, side]: [f64; 2], depth: f64| {
        let half = viaduct.half_width + side;
        let corners = [
            [-1.0, -1.0],
            [1.0, -1.0],
            [1.0, 1.0],
            [-1.0, 1.0],
            [-1.0, -1.0],
        ];
        corners.map(|[ahead, right]| viaduct.corner(along + ahead * reach, right * half, -depth))
    };
    let [top, neck] = CAP_DEPTHS.map(|depth| ring(CAP, depth));
    let shaft = ring(SHAFT, CAP_DEPTHS[1]);
    let lowest = shaft
        .iter()
        .map(|it| it.position.y)
        .fold(f64::INFINITY, f64::min);
    let floor = floor.min(lowest - FOUNDATION);
    let batter = MOST_BATTER.min(BATTER * (lowest - floor));
    let foot = ring(SHAFT.map(|metres| metres + batter), 0.0).map(|it| it.at_height(floor));

    faces.walls.extend(loft(&[foot, shaft, neck, top]));
    // The cap's top shows only beside the deck.
    let edge = ring([CAP[0], 0.0], CAP_DEPTHS[0]);
    faces.walls.extend(quad([top[0], edge[0], edge[1], top[1]]));
    faces.walls.extend(quad([top[2], edge[2], edge[3], top[3]]));
    faces
        .foundations
        .extend(quad([foot[0], foot[1], foot[2], foot[3]]));
}

/// The most metres from the surface down to the ground.
fn height(viaduct: &Viaduct, span: &Range<f64>, around: Surroundings) -> Result<f64, Cancelled> {
    let stations = viaduct
        .stations(span)
        .map(|along| viaduct.place(along, 0.0));
    let (places, levels): (Vec<_>, Vec<_>) = stations.unzip();
    let ground = Transect::new(around.ground, &places).cached_heights(around.evaluation)?;
    let heights = levels
        .iter()
        .zip(ground)
        .map(|(level, ground)| level - ground);
    Ok(heights.fold(0.0, f32::max).into())
}

fn footing(viaduct: &Viaduct, along: f64, around: Surroundings) -> Footing {
    let (stretch, side) = footprint(along);
    let half = viaduct.half_width + side;
    let step = 2.0 * half / f64::from(PROBES);
    let reach = (stretch.end - along).max(step / 2.0) as f32;
    let at_probe = |probe: i32| {
        let (at, height) = viaduct.place(along, step * f64::from(probe) - half);
        let mut surfaces = Roadway::surfaces_at(around.ground, at, reach);
        if surfaces.any(|other| other < height - HEADROOM / 2.0) {
            Footing::Road
        } else if has_stream(around, at, reach) {
            Footing::Stream
        } else {
            Footing::Clear
        }
    };
    (0..=PROBES).map(at_probe).max().unwrap_or(Footing::Clear)
}

/// Whether a stream or a `River` layer comes within `reach` metres of a place.
fn has_stream(around: Surroundings, at: Vec2, reach: f32) -> bool {
    let rect = Rect::around([at]).grown(reach);
    let is_stream = |(stream, segment): (usize, usize)| {
        let (_, outside) = Station::nearest(around.waters.streams()[stream].segment(segment), at);
        outside < reach
    };
    let is_river = |feature: &Feature| match feature {
        Feature::Way {
            centreline: line, ..
        } if line.kind() == CentrelineKind::River => {
            let is_near = |segment| line.segment(segment).distance(at) < line.width() / 2.0 + reach;
            line.segments_near(rect, 0.0).any(is_near)
        }
        _ => false,
    };
    around.waters.segments_near(rect).any(is_stream)
        || around.ground.features_near(rect).any(is_river)
}
