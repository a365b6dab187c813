//! One bridge, or several in a row, with their approaches.

use std::ops::Range;

use glam::{DVec2, DVec3, Vec2, Vec3Swizzles};

use super::solid::Corner;
use crate::passages::stretches;
use crate::ribbon::strip::RoadStrip;
use crate::roadway::SpanKind;

/// The metres within which two places along it are one.
const TOUCHING: f64 = 0.01;

/// Places on it are given by the metres along it, in plan.
pub(super) struct Viaduct {
    pub(super) half_width: f64,
    /// Where it leaves the ground.
    pub(super) spans: Vec<Range<f64>>,
    /// The left and the right edge of its surface, at each of `alongs`.
    edges: Vec<[DVec3; 2]>,
    alongs: Vec<f64>,
}

impl Viaduct {
    pub(super) fn all(strip: &RoadStrip) -> Vec<Self> {
        let is_in_tunnel = |segment: &usize| strip.road.span_at(*segment) == Some(SpanKind::Tunnel);
        let stretches = stretches(strip.road);
        let in_the_open = stretches.iter().flat_map(|it| it.split(is_in_tunnel));
        in_the_open.filter_map(|it| Self::new(strip, it)).collect()
    }

    /// There is none unless one of the `segments`, which follow each other, is on a bridge.
    fn new(strip: &RoadStrip, segments: &[usize]) -> Option<Self> {
        let edges = |point: usize| strip.sections[point].map(|edge| edge.position);
        let mut viaduct = Self {
            half_width: f64::from(strip.road.centreline.width()) / 2.0,
            spans: Vec::new(),
            edges: vec![edges(*segments.first()?)],
            alongs: vec![0.0],
        };
        for &segment in segments {
            let [from, to] = strip.road.centreline.segment(segment).0;
            let start = viaduct.length();
            let end = start + f64::from(from.distance(to));
            viaduct.edges.push(edges(segment + 1));
            viaduct.alongs.push(end);
            if strip.road.span_at(segment).is_some() {
                match viaduct.spans.last_mut() {
                    Some(span) if span.end == start => span.end = end,
                    _ => viaduct.spans.push(start..end),
                }
            }
        }
        (!viaduct.spans.is_empty()).then_some(viaduct)
    }

    pub(super) fn length(&self) -> f64 {
        self.alongs[self.alongs.len() - 1]
    }

    /// The ends of a stretch, and the places between at which the road bends.
    pub(super) fn stations(&self, stretch: &Range<f64>) -> impl Iterator<Item = f64> {
        let inside = stretch.start + TOUCHING..stretch.end - TOUCHING;
        let between = self
            .alongs
            .iter()
            .copied()
            .filter(move |it| inside.contains(it));
        [stretch.start]
            .into_iter()
            .chain(between)
            .chain([stretch.end])
    }

    /// The place so many metres to the right of the centre line, and `up` from the surface.
    pub(super) fn corner(&self, along: f64, across: f64, up: f64) -> Corner {
        let next = self.alongs.partition_point(|&it| it <= along);
        let next = next.clamp(1, self.alongs.len() - 1);
        let length = self.alongs[next] - self.alongs[next - 1];
        let share = (along - self.alongs[next - 1]) / length.max(f64::MIN_POSITIVE);
        let edge = |side: usize| self.edges[next - 1][side].lerp(self.edges[next][side], share);
        let on_surface = edge(0).lerp(edge(1), 0.5 + 0.5 * across / self.half_width);
        Corner {
            position: on_surface + DVec3::Y * up,
            on_road: DVec2::new(across, along),
        }
    }

    /// The x and z of such a place, and the height of the surface there.
    pub(super) fn place(&self, along: f64, across: f64) -> (Vec2, f32) {
        let position = self.corner(along, across, 0.0).position.as_vec3();
        (position.xz(), position.y)
    }
}

/// The stretch of so many metres on each side of a place.
pub(super) fn stretch_around(along: f64, reach: f64) -> Range<f64> {
    along - reach..along + reach
}
