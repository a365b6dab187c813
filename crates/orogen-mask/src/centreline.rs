//! The line that a road or a river follows, seen from above.

use std::ops::Range;

use glam::{DVec2, Vec2};
use orogen_core::interpolate::Interpolation;
use orogen_core::{Index, Rect};
use orogen_work::Bulk;
use serde::{Deserialize, Serialize};

use crate::segment::Segment;

/// The most segments that a centreline is drawn with, besides one for each of its points.
const MOST_SEGMENTS: f64 = 8192.0;
/// The segments that are indexed under one rectangle.
const STRETCH: usize = 16;

/// A spline as short straight segments.
#[derive(Clone, Debug, Serialize)]
pub struct Centreline {
    kind: CentrelineKind,
    name: Option<String>,
    width: f32,
    points: Bulk<Vec2>,
    is_closed: bool,
    /// The segments that run over or under the ground, in order.
    spans: Vec<Range<usize>>,
    /// Those of them that run under it.
    tunnels: Vec<Range<usize>>,
    /// One for each point.
    #[serde(skip)]
    headings: Vec<Vec2>,
    /// The first segment of each stretch, under the ground between its edges.
    #[serde(skip)]
    stretches: Index<usize>,
}

/// What follows a centreline.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum CentrelineKind {
    /// A road.
    Road,
    /// A river.
    River,
}

impl Centreline {
    /// The centripetal natural spline through points, of which no two neighbours are the same.
    pub fn new(
        kind: CentrelineKind,
        name: Option<String>,
        width: f32,
        through: &[(f32, f32)],
    ) -> Self {
        let points = spline(through, f64::from(width) / 2.0, Interpolation::Spline);
        Self::along(kind, name, width, points, false)
    }

    /// The same for a loop, which runs on from the last point to the first with no kink.
    pub fn closed(
        kind: CentrelineKind,
        name: Option<String>,
        width: f32,
        through: &[(f32, f32)],
    ) -> Self {
        let round = [through, &through[..1]].concat();
        let mut points = spline(
            &round,
            f64::from(width) / 2.0,
            Interpolation::PeriodicSpline,
        );
        let last = points.len() - 1;
        points[last] = points[0];
        Self::along(kind, name, width, points, true)
    }

    /// Straight segments between two or more points. If it is closed, the last is the first.
    pub fn along(
        kind: CentrelineKind,
        name: Option<String>,
        width: f32,
        points: Vec<Vec2>,
        is_closed: bool,
    ) -> Self {
        let mut centreline = Self {
            kind,
            name,
            width,
            points: points.into(),
            is_closed,
            spans: Vec::new(),
            tunnels: Vec::new(),
            headings: Vec::new(),
            stretches: Index::default(),
        };
        let points = 0..centreline.points.len();
        centreline.headings = points.map(|point| centreline.bisector(point)).collect();
        let firsts = (0..centreline.points.len() - 1).step_by(STRETCH);
        centreline.stretches = Index::new(centreline.footprint(0.0).into_iter().zip(firsts));
        centreline
    }

    /// The same line, of which the segments in `spans` leave the ground, and those in `tunnels`
    /// do so downwards. Both must be in order.
    #[must_use]
    pub fn with_spans(self, spans: Vec<Range<usize>>, tunnels: Vec<Range<usize>>) -> Self {
        Self {
            spans,
            tunnels,
            ..self
        }
    }

    /// Whether it is `other` before that was given its spans.
    pub(crate) fn is_plan_of(&self, other: &Self) -> bool {
        self.spans.is_empty()
            && (self.kind, &self.name, self.width) == (other.kind, &other.name, other.width)
            && self.points() == other.points()
    }

    /// Whether the segment that starts at a point lies on the ground.
    pub fn is_grounded(&self, segment: usize) -> bool {
        !is_among(segment, &self.spans)
    }

    /// Whether it runs under the ground.
    pub fn is_in_tunnel(&self, segment: usize) -> bool {
        is_among(segment, &self.tunnels)
    }

    /// What follows it.
    pub fn kind(&self) -> CentrelineKind {
        self.kind
    }

    /// The recipe's name for it.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// Metres.
    pub fn width(&self) -> f32 {
        self.width
    }

    /// The segments' ends, among which are the recipe's points.
    pub fn points(&self) -> &[Vec2] {
        &self.points
    }

    /// Whether it is a loop, whose last point is its first.
    pub fn is_closed(&self) -> bool {
        self.is_closed
    }

    /// The points before and after one. At an open end, that is the end itself.
    pub fn neighbours(&self, point: usize) -> [usize; 2] {
        let last = self.points.len() - 1;
        if self.is_closed && (point == 0 || point == last) {
            return [last - 1, 1];
        }
        [point.saturating_sub(1), (point + 1).min(last)]
    }

    /// The unit vector along it at a point.
    #[inline]
    pub fn heading(&self, point: usize) -> Vec2 {
        self.headings[point]
    }

    fn bisector(&self, point: usize) -> Vec2 {
        let [before, after] = self.neighbours(point);
        let arriving = (self.points[point] - self.points[before]).normalize_or_zero();
        let leaving = (self.points[after] - self.points[point]).normalize_or_zero();
        (arriving + leaving).normalize_or(arriving)
    }

    /// The unit vector across it at a point: +Z where it heads along +X, which is to its right.
    pub fn across(&self, point: usize) -> Vec2 {
        self.heading(point).perp()
    }

    /// The segment that starts at a point.
    pub fn segment(&self, index: usize) -> Segment {
        Segment([self.points[index], self.points[index + 1]])
    }

    /// Rectangles that together hold the ground within `beyond` metres of its edges.
    pub fn footprint(&self, beyond: f32) -> Vec<Rect> {
        let around = |first: usize| {
            let ends = &self.points[first..=self.stretch(first).end];
            Rect::around(ends.iter().copied()).grown(self.width / 2.0 + beyond)
        };
        (0..self.points.len() - 1)
            .step_by(STRETCH)
            .map(around)
            .collect()
    }

    /// The segments whose edges may come within `beyond` metres of `rect`, in order.
    pub fn segments_near(&self, rect: Rect, beyond: f32) -> impl Iterator<Item = usize> {
        let reach = self.width / 2.0 + beyond;
        let stretches = self.stretches.meeting(rect.grown(beyond));
        let segments = stretches.into_iter().flat_map(|first| self.stretch(first));
        segments.filter(move |&index| self.segment(index).surroundings(reach).meets(rect))
    }

    /// Whether a point lies between its edges.
    pub fn covers(&self, at: Vec2) -> bool {
        let mut near = self.segments_near(Rect::around([at]), 0.0);
        near.any(|index| self.segment(index).distance(at) <= self.width / 2.0)
    }

    fn stretch(&self, first: usize) -> Range<usize> {
        first..(first + STRETCH).min(self.points.len() - 1)
    }
}

fn is_among(segment: usize, spans: &[Range<usize>]) -> bool {
    let next = spans.partition_point(|span| span.end <= segment);
    spans.get(next).is_some_and(|span| span.start <= segment)
}

/// Points on the spline about `step` metres apart, or more if it is very long.
fn spline(through: &[(f32, f32)], step: f64, curve: Interpolation) -> Vec<Vec2> {
    let through: Vec<DVec2> = through
        .iter()
        .map(|&point| Vec2::from(point).as_dvec2())
        .collect();
    let lengths: Vec<f64> = through
        .windows(2)
        .map(|ends| ends[0].distance(ends[1]))
        .collect();
    let step = step.max(lengths.iter().sum::<f64>() / MOST_SEGMENTS);

    let mut knots = vec![0.0];
    let mut times = vec![0.0];
    for length in lengths {
        let start = knots[knots.len() - 1];
        let count = (length / step).ceil() as u32;
        let shares = (1..=count).map(|part| f64::from(part) / f64::from(count));
        times.extend(shares.map(|share| start + length.sqrt() * share));
        knots.push(start + length.sqrt());
    }

    let [xs, zs] = [0, 1].map(|axis| {
        let graph = knots
            .iter()
            .zip(&through)
            .map(|(&time, point)| DVec2::new(time, point[axis]));
        curve.sample(&graph.collect::<Vec<_>>(), times.iter().copied())
    });
    xs.into_iter()
        .zip(zs)
        .map(|point| DVec2::from(point).as_vec2())
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_straight_centreline_covers_half_its_width_to_each_side() {
        let centreline = Centreline::new(
            CentrelineKind::Road,
            None,
            4.0,
            &[(0.0, 0.0), (1000.0, 0.0)],
        );
        assert!(centreline.covers(Vec2::new(731.0, 1.9)));
        assert!(!centreline.covers(Vec2::new(731.0, 2.1)));
        let near: Vec<_> = centreline
            .segments_near(Rect::around([Vec2::new(101.0, 0.0)]), 0.0)
            .collect();
        assert_eq!(near, [49, 50, 51]);
    }
}
