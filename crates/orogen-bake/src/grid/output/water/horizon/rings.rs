//! The sea past one side of the terrain: copies of the side's depths, each further out, deeper and
//! with fewer vertices than the last.

use glam::Vec3;
use orogen_core::Surface;

use super::super::surface::{Bed, add_vertex};
use super::super::tolerance::{depth_error, simplified};
use super::super::vertex::Attributes;
use super::border::{BorderPoint, BorderProfile};

/// The metres from the border to each ring but the outermost.
const RINGS: [f32; 5] = [0.0, 12.0, 50.0, 250.0, LEVEL_BED];
/// Past so many metres from the border, the sea gets no deeper.
const LEVEL_BED: f32 = 2500.0;
/// The metres by which the sea deepens for each metre from the border.
const SHELF: f32 = 0.15;
/// Depths that no ground stands for may stray so many times as far as others.
const LENIENCE: f32 = 2.0;

/// The metres from the border to each ring of a sea that goes on for `reach` metres.
pub(super) fn distances(reach: f32) -> Vec<f32> {
    let inner = RINGS.into_iter().filter(|&out| out < reach);
    inner.chain([reach]).collect()
}

/// Adds the sea between the rings at some `distances` from a side.
pub(super) fn add_sea(
    surface: &mut Surface,
    side: &BorderProfile,
    sea_level: f32,
    distances: &[f32],
) {
    let mut add_ring = |points: Vec<BorderPoint>, out: f32| -> Vec<(f32, u32)> {
        let add = |point: BorderPoint| {
            let place = side.place(point.along, out);
            let position = Vec3::new(place.x, sea_level, place.y);
            let water = Attributes::still(sea_level, point.depth);
            (
                point.along,
                add_vertex(surface, position, &water, Bed::Nothing),
            )
        };
        points.into_iter().map(add).collect()
    };
    let rings = distances.iter().map(|&out| add_ring(ring(side, out), out));
    let rings: Vec<_> = rings.collect();
    let is_mirrored = (side.axis == 0) == (side.outwards > 0.0);
    for pair in rings.windows(2) {
        let triangles = stitched(&pair[0], &pair[1]).into_iter();
        let facing_up = |[a, b, c]: [u32; 3]| if is_mirrored { [a, c, b] } else { [a, b, c] };
        surface.triangles.extend(triangles.map(facing_up));
    }
}

/// Every vertex of the tiles' water, and a few for the land between.
fn innermost(points: &[BorderPoint]) -> Vec<BorderPoint> {
    let stretches = points.chunk_by(|a, b| !a.is_shared && !b.is_shared);
    stretches.flat_map(|it| simplified(it, excess)).collect()
}

/// At a corner of the terrain it runs on to meet the ring of the next side.
fn ring(side: &BorderProfile, out: f32) -> Vec<BorderPoint> {
    if out == 0.0 {
        return innermost(&side.points);
    }
    let deepening = SHELF * out.min(LEVEL_BED);
    let moved = |point: &BorderPoint, by: f32| BorderPoint {
        along: point.along + by,
        depth: point.depth.max(0.0) + deepening,
        ..*point
    };
    let first = side.points.first().filter(|_| side.has_corners[0]);
    let last = side.points.last().filter(|_| side.has_corners[1]);
    let mut points = Vec::from_iter(first.map(|point| moved(point, -out)));
    points.extend(side.points.iter().map(|point| moved(point, 0.0)));
    points.extend(last.map(|point| moved(point, out)));
    simplified(&points, excess)
}

fn excess(point: &BorderPoint, [from, to]: [&BorderPoint; 2]) -> f32 {
    let share = (point.along - from.along) / (to.along - from.along);
    let drawn = from.depth + share * (to.depth - from.depth);
    (drawn - point.depth).abs() / (LENIENCE * depth_error(&Attributes::still(0.0, point.depth)))
}

/// The triangles between two rings, whose vertices are given by their places along the side.
fn stitched(mut inner: &[(f32, u32)], mut outer: &[(f32, u32)]) -> Vec<[u32; 3]> {
    let mut triangles = Vec::new();
    while inner.len() + outer.len() > 2 {
        let next = |ring: &[(f32, u32)]| match ring {
            [(from, _), (to, _), ..] => from + to,
            _ => f32::INFINITY,
        };
        if next(inner) <= next(outer) {
            triangles.push([inner[0].1, inner[1].1, outer[0].1]);
            inner = &inner[1..];
        } else {
            triangles.push([inner[0].1, outer[1].1, outer[0].1]);
            outer = &outer[1..];
        }
    }
    triangles
}
