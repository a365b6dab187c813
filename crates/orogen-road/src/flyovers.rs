//! Where a road crosses itself, and may do so on a bridge or in a tunnel.

use std::ops::RangeInclusive;

use orogen_core::Rect;
use orogen_mask::{Centreline, Segment};

use crate::measures::distances;
use crate::roadway::{CLEAR_HEIGHT, HEADROOM, STEP};
use crate::spans::Thresholds;

/// The most crossings of one road that are tried. It makes any others on the level.
const MOST: usize = 64;

/// Two legs of a road whose centre lines cross.
#[derive(Clone, Debug)]
pub(crate) struct Flyover {
    /// The points of each that lie over or beside the other.
    legs: [RangeInclusive<usize>; 2],
}

impl Flyover {
    /// All that a road has, if its legs need `room` metres between their edges.
    pub(crate) fn all(centreline: &Centreline, room: f32) -> Vec<Self> {
        let along = distances(centreline);
        let width = centreline.width();
        let mut all = Vec::new();
        for one in 0..along.len() - 1 {
            let line = centreline.segment(one);
            let later = centreline.segments_near(Rect::around(line.0), 0.0);
            for other in later.filter(|&other| other > one + 1) {
                let Some(sine) = crossing_sine(line, centreline.segment(other)) else {
                    continue;
                };
                let between = along[other] - along[one + 1];
                let reach = (width + (width + room) / sine).min(between / 3.0);
                let leg = |segment: usize| {
                    let first = along.partition_point(|&it| it < along[segment] - reach);
                    first..=along.partition_point(|&it| it <= along[segment + 1] + reach) - 1
                };
                all.push(Self {
                    legs: [leg(one), leg(other)],
                });
                if all.len() == MOST {
                    return all;
                }
            }
        }
        all
    }

    /// Whether it has a point on one of its legs, and an end of a segment on the other.
    pub(crate) fn parts(&self, point: usize, segment: usize) -> bool {
        let has_end =
            |leg: &RangeInclusive<usize>| leg.contains(&segment) || leg.contains(&(segment + 1));
        let [one, other] = &self.legs;
        (one.contains(&point) && has_end(other)) || (other.contains(&point) && has_end(one))
    }

    /// Whether a bridge or a tunnel keeps its legs apart, wherever one lies over the other.
    pub(crate) fn is_clear(
        &self,
        centreline: &Centreline,
        levels: &[f32],
        ground: &[f32],
        thresholds: Thresholds,
    ) -> bool {
        let passes = |one: usize, other: usize| {
            let points = centreline.points();
            if points[one].distance(points[other]) > centreline.width() {
                return true;
            }
            let [low, high] = if levels[one] < levels[other] {
                [one, other]
            } else {
                [other, one]
            };
            let clearance = |point: usize| levels[point] - ground[point];
            let apart = levels[high] - levels[low];
            if clearance(low) < 0.0 && thresholds.are_passed_by(clearance(low)) {
                return apart >= CLEAR_HEIGHT + STEP;
            }
            clearance(high) > 0.0 && thresholds.are_passed_by(clearance(high)) && apart >= HEADROOM
        };
        let [one, other] = self.legs.clone();
        one.into_iter()
            .all(|point| other.clone().all(|it| passes(point, it)))
    }

    /// The points of both legs.
    pub(crate) fn points(&self) -> impl Iterator<Item = usize> {
        self.legs.clone().into_iter().flatten()
    }
}

/// That of the angle at which two segments cross, if they do.
fn crossing_sine(one: Segment, other: Segment) -> Option<f32> {
    let straddles = |line: Segment, Segment(ends): Segment| {
        let [from, to] = ends.map(|end| line.offset(end) > 0.0);
        from != to
    };
    let [first, second] = [one, other].map(|Segment([from, to])| (to - from).normalize_or_zero());
    (straddles(one, other) && straddles(other, one)).then(|| first.perp_dot(second).abs())
}
