//! A road as it is built.

use std::sync::Arc;

use glam::{Vec2, Vec3};
use orogen_mask::Centreline;
use orogen_stage::Strip;
use serde::{Deserialize, Serialize};

use crate::bends::Slab;
use crate::look::RoadLook;

/// The metres by which two surfaces may differ and still count as one.
pub(crate) const STEP: f32 = 0.5;
/// The least metres from a road's surface up to that of another which passes over it.
pub(crate) const HEADROOM: f32 = 2.5;
/// The metres from a tunnel's floor to its roof.
pub(crate) const CLEAR_HEIGHT: f32 = 5.0;

/// A fitted road. A closed one has its first point again at the end of each list.
#[derive(Clone, Debug, Serialize)]
pub struct Roadway {
    /// Its centre line, seen from above.
    pub centreline: Arc<Centreline>,
    /// The height at each point of the centreline.
    pub levels: Arc<[f32]>,
    /// At each point, how much the surface rises for each metre along [`Centreline::across`].
    pub(crate) cross_falls: Arc<[f32]>,
    /// Its bridges and tunnels, in order. They share no segment.
    pub spans: Vec<Span>,
    /// Those of them that take it over or under itself.
    pub(crate) flyovers: Vec<Span>,
    /// Whether each segment belongs to a span or to its approach.
    pub(crate) is_carried: Arc<[bool]>,
    /// The metres from the surface to the roof of a tunnel.
    pub(crate) clear_height: f32,
    /// Whether the recipe asks for its mesh. Its spans have theirs in any case.
    pub has_mesh: bool,
    /// What it is made of. No query reads it.
    #[serde(skip)]
    pub look: Arc<RoadLook>,
    /// Its figures.
    pub report: RoadReport,
}

/// The figures of a built road.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RoadReport {
    /// The metres of its centre line.
    pub length: f32,
    /// In degrees.
    pub steepest_grade: f32,
    /// The least radius in metres, or `None` if it is straight.
    pub tightest_bend: Option<f32>,
    /// The cubic metres of ground that it removes, apart from its tunnels.
    pub cut: f32,
    /// The cubic metres that it adds.
    pub fill: f32,
}

/// A stretch of a road that leaves the ground as it is. One that passes the start of a closed road
/// is two spans.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Span {
    /// Whether it runs over the ground or under it.
    pub kind: SpanKind,
    /// The index of its first point.
    pub from: usize,
    /// The index of its last point, which is greater.
    pub to: usize,
}

/// What carries a span.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SpanKind {
    /// It runs over the ground.
    Bridge,
    /// It runs under the ground.
    Tunnel,
}

impl Roadway {
    /// A point of its centre line, with its height.
    pub fn point(&self, point: usize) -> Vec3 {
        let at = self.centreline.points()[point];
        Vec3::new(at.x, self.levels[point], at.y)
    }

    /// Along its surface at a point, for each metre to the right.
    pub(crate) fn across(&self, point: usize) -> Vec3 {
        let across = self.centreline.across(point);
        Vec3::new(across.x, self.cross_falls[point], across.y)
    }

    /// Whether the two are one road, or copies of it.
    pub(crate) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.centreline, &other.centreline)
    }

    /// What carries the segment that starts at a point, unless it lies on the ground.
    pub fn span_at(&self, segment: usize) -> Option<SpanKind> {
        let next = self.spans.partition_point(|span| span.to <= segment);
        let span = self.spans.get(next)?;
        (span.from <= segment).then_some(span.kind)
    }

    /// Whether a segment lies between the ends of a flyover, and so leaves the ground to another leg.
    pub(crate) fn is_in_flyover(&self, segment: usize) -> bool {
        let has_it = |span: &Span| span.from < segment && segment + 1 < span.to;
        self.flyovers.iter().any(has_it)
    }

    /// Whether the segment that starts at a point has a mesh.
    pub(crate) fn is_meshed(&self, segment: usize) -> bool {
        self.has_mesh || self.is_carried[segment]
    }

    /// The ground that it lies on.
    pub(crate) fn paved(&self) -> Vec<Strip> {
        let strip = |segment| Strip::of(&self.centreline, segment);
        let segments = 0..self.levels.len() - 1;
        let on_the_ground = segments.filter(|&segment| self.span_at(segment).is_none());
        on_the_ground.map(strip).collect()
    }

    /// The height of the surface that a segment has at a place, or would have if it were wider.
    pub(crate) fn surface(&self, segment: usize, at: Vec2) -> f32 {
        let slab = Slab::new(&self.centreline, segment);
        let (share, _) = slab.locate(at, self.centreline.width() / 2.0);
        let between =
            |values: &[f32]| orogen_mask::mix(values[segment], values[segment + 1], share);
        between(&self.levels) + between(&self.cross_falls) * slab.line.offset(at)
    }
}
