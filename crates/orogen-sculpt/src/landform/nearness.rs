//! A distance to a line, and the line's height there, that are smooth everywhere off the line.
//!
//! The true distance has a crease inside each bend, and there the nearest height jumps. Here every
//! point of the line pulls with 3 / r⁵, which has a closed integral over a segment. A straight line
//! at a distance d pulls with 4 / d⁴, so the sum gives a distance, and it weighs the heights.

use std::ops::Range;

use glam::{DVec2, Vec2};
use orogen_core::Rect;
use orogen_mask::fade;
use serde::Serialize;

/// A segment's pull fades from one half width away to so many.
pub(super) const REACH: f32 = 1.75;
/// The pull of an endless straight line that is a metre away.
const WHOLE_LINE: f64 = 4.0;
/// Added to squared distances, so that the pull on the line is finite.
const TOUCHING: f64 = 1e-24;
/// A reach that is so many times as long outweighs all rounding.
const SLACK: f64 = 1.001;
/// The most points that are computed at once.
const VECTOR: usize = 8;

/// A straight piece of a line.
#[derive(Clone, Copy, Debug, Serialize)]
pub(super) struct LineSegment {
    start: Vec2,
    direction: DVec2,
    length: f64,
    level: f32,
    /// The rise for each metre.
    grade: f64,
}

impl LineSegment {
    pub(super) fn new([start, end]: [Vec2; 2], levels: [f32; 2]) -> Self {
        let run = end.as_dvec2() - start.as_dvec2();
        let rise = f64::from(levels[1]) - f64::from(levels[0]);
        Self {
            start,
            direction: run.normalize_or(DVec2::X),
            length: run.length(),
            level: levels[0],
            grade: rise / run.length().max(TOUCHING),
        }
    }

    /// The points of a row that may feel it. It adds exactly nothing to the others.
    #[inline]
    fn felt_among(&self, xs: &[f32], z: f32, half_width: f32) -> Range<usize> {
        let middle = self.start.as_dvec2() + self.direction * self.length / 2.0;
        let radius = SLACK * (f64::from(REACH * half_width) + self.length / 2.0);
        let across = f64::from(z) - middle.y;
        let half_chord = (radius * radius - across * across).max(0.0).sqrt();
        let first = xs.partition_point(|&x| f64::from(x) < middle.x - half_chord);
        let end = xs.partition_point(|&x| f64::from(x) < middle.x + half_chord);
        // Whole vectors leave no points to be done one by one.
        first..xs.len().min(first + (end - first).next_multiple_of(VECTOR))
    }

    /// Whether all points between two `ends` lie within `half_width` of it.
    #[inline]
    fn is_felt_in_full(&self, ends: [Vec2; 2], half_width: f32) -> bool {
        let [one, other] = ends.map(|at| self.bearing(at).distance_squared());
        SLACK * one.max(other) < f64::from(half_width).powi(2)
    }

    /// Whether any point between two `ends` may lie neither before its start nor past its end.
    #[inline]
    fn may_be_abreast(&self, ends: [Vec2; 2]) -> bool {
        let [one, other] = ends.map(|at| self.bearing(at).along);
        one.max(other) >= 0.0 && one.min(other) <= self.length
    }

    #[inline(always)]
    fn bearing(&self, at: Vec2) -> Bearing {
        let offset = at.as_dvec2() - self.start.as_dvec2();
        let along = offset.dot(self.direction);
        let across = offset.perp_dot(self.direction);
        Bearing {
            along,
            across_squared: across * across + TOUCHING,
            beyond: along - along.max(0.0).min(self.length),
        }
    }
}

/// Where a point lies, as seen from a link.
#[derive(Clone, Copy)]
struct Bearing {
    along: f64,
    across_squared: f64,
    /// The metres before the link's start, below 0, or past its end.
    beyond: f64,
}

impl Bearing {
    #[inline(always)]
    fn distance_squared(self) -> f64 {
        self.across_squared + self.beyond * self.beyond
    }
}

/// An end of a line. It pulls as the missing half of the line would, which makes it round.
#[derive(Clone, Copy, Debug, Serialize)]
pub(super) struct EndCap {
    pub(super) at: Vec2,
    pub(super) level: f32,
}

/// Whether every point of `rect` is sure to lie more than `half_width` from a line.
pub(super) fn is_far_from(
    links: &[LineSegment],
    tips: &[EndCap],
    rect: Rect,
    half_width: f32,
) -> bool {
    let middle = rect.center();
    let radius = f64::from(rect.min.distance(middle).max(rect.max.distance(middle)));
    let least = |from_middle: f64| (from_middle / SLACK - SLACK * radius).max(0.0);
    let mut most_pull = 0.0;
    for link in links {
        let distance = least(link.bearing(middle).distance_squared().sqrt());
        most_pull += 3.0 * link.length.max(TOUCHING) / distance.powi(5);
    }
    for tip in tips {
        most_pull += WHOLE_LINE / 2.0 / least(tip.at.distance(middle).into()).powi(4);
    }
    most_pull < WHOLE_LINE / (SLACK * f64::from(half_width)).powi(4)
}

/// What the points of a row have learnt from a line.
///
/// A link is added in three loops. In one loop its roots and divisions would wait for each other.
pub(super) struct Nearness<'a> {
    xs: &'a [f32],
    z: f32,
    half_width: f32,
    pulls: Vec<f64>,
    weighted_levels: Vec<f64>,
    /// Of the link that is being added: the share of it that is felt, and the ray from its start.
    shares: Vec<f32>,
    start_pulls: Vec<f64>,
    start_moments: Vec<f64>,
}

impl<'a> Nearness<'a> {
    pub(super) fn new(xs: &'a [f32], z: f32, half_width: f32) -> Self {
        Self {
            xs,
            z,
            half_width,
            pulls: vec![0.0; xs.len()],
            weighted_levels: vec![0.0; xs.len()],
            shares: vec![0.0; xs.len()],
            start_pulls: vec![0.0; xs.len()],
            start_moments: vec![0.0; xs.len()],
        }
    }

    #[inline(always)]
    pub(super) fn add_link(&mut self, link: LineSegment) {
        let felt = link.felt_among(self.xs, self.z, self.half_width);
        let xs = &self.xs[felt.clone()];
        let (Some(&west), Some(&east)) = (xs.first(), xs.last()) else {
            return;
        };
        let ends = [west, east].map(|x| Vec2::new(x, self.z));
        if link.is_felt_in_full(ends, self.half_width) {
            self.shares.fill(1.0);
        } else {
            self.feel(link, xs);
        }
        self.cast_from_start(link, xs);
        if link.may_be_abreast(ends) {
            self.sum::<true>(link, felt);
        } else {
            self.sum::<false>(link, felt);
        }
    }

    #[inline(always)]
    fn feel(&mut self, link: LineSegment, xs: &[f32]) {
        let (z, half_width) = (self.z, self.half_width);
        for (share, &x) in self.shares.iter_mut().zip(xs) {
            *share = share_felt(link.bearing(Vec2::new(x, z)).distance_squared(), half_width);
        }
    }

    #[inline(always)]
    fn cast_from_start(&mut self, link: LineSegment, xs: &[f32]) {
        let z = self.z;
        let rays = self.start_pulls.iter_mut().zip(&mut self.start_moments);
        for ((pull, moment), &x) in rays.zip(xs) {
            let bearing = link.bearing(Vec2::new(x, z));
            let ray = HalfLine::new(bearing.along.abs(), bearing.across_squared);
            *pull = ray.pull;
            *moment = ray.moment;
        }
    }

    /// Only a point that is abreast of the link costs another division.
    #[inline(always)]
    fn sum<const MAY_BE_ABREAST: bool>(&mut self, link: LineSegment, felt: Range<usize>) {
        let z = self.z;
        let xs = &self.xs[felt.clone()];
        let pulls = &mut self.pulls[felt.clone()];
        let weighted_levels = &mut self.weighted_levels[felt];
        let shares = &self.shares[..xs.len()];
        let start_pulls = &self.start_pulls[..xs.len()];
        let start_moments = &self.start_moments[..xs.len()];
        for point in 0..xs.len() {
            let Bearing {
                along,
                across_squared,
                beyond,
            } = link.bearing(Vec2::new(xs[point], z));
            let end = HalfLine::new((link.length - along).abs(), across_squared);
            let pull = if MAY_BE_ABREAST && beyond == 0.0 {
                WHOLE_LINE / (across_squared * across_squared) - start_pulls[point] - end.pull
            } else {
                (start_pulls[point] - end.pull).abs()
            };
            let level_abreast = f64::from(link.level) + link.grade * along;
            let tilt = link.grade * (start_moments[point] - end.moment);
            let share = f64::from(shares[point]);
            pulls[point] += share * pull;
            weighted_levels[point] += share * (pull * level_abreast + tilt);
        }
    }

    #[inline(always)]
    pub(super) fn add_tip(&mut self, tip: EndCap) {
        let (z, half_width) = (self.z, self.half_width);
        let sums = self.pulls.iter_mut().zip(&mut self.weighted_levels);
        for ((pulls, weighted_levels), &x) in sums.zip(self.xs) {
            let at = Vec2::new(x, z).as_dvec2();
            let squared = at.distance_squared(tip.at.as_dvec2()) + TOUCHING;
            let share = f64::from(share_felt(squared, half_width));
            let pull = share * WHOLE_LINE / (2.0 * squared * squared);
            *pulls += pull;
            *weighted_levels += pull * f64::from(tip.level);
        }
    }

    /// Each point's distance, which is infinite out of reach, and the line's height there.
    #[inline(always)]
    pub(super) fn distances_and_levels(&self) -> impl Iterator<Item = (f32, f32)> {
        let sums = self.pulls.iter().zip(&self.weighted_levels);
        sums.map(|(&pull, &weighted_levels)| {
            let distance = (WHOLE_LINE / pull).sqrt().sqrt() as f32;
            let distance = if pull > 0.0 { distance } else { f32::INFINITY };
            (distance, (weighted_levels / pull) as f32)
        })
    }
}

#[inline(always)]
fn share_felt(distance_squared: f64, half_width: f32) -> f32 {
    let outside = (distance_squared as f32).sqrt() - half_width;
    fade(outside, (REACH - 1.0) * half_width)
}

/// The part of an endless line that starts some way past its nearest point.
struct HalfLine {
    pull: f64,
    /// The pull, weighted by the metres past the nearest point.
    moment: f64,
}

impl HalfLine {
    #[inline(always)]
    fn new(past: f64, across_squared: f64) -> Self {
        let squared = across_squared + past * past;
        let distance = squared.sqrt();
        let sum = distance + past;
        let common = 1.0 / (squared * distance * sum * sum);
        Self {
            pull: (distance + sum) * common,
            moment: sum * sum * common,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ground_that_is_passed_over_lies_beyond_the_half_width() {
        let corners = [[0.0, 0.0], [40.0, 10.0], [45.0, 50.0], [10.0, 55.0]].map(Vec2::from);
        let link = |ends: &[Vec2]| LineSegment::new([ends[0], ends[1]], [0.0; 2]);
        let links: Vec<LineSegment> = corners.windows(2).map(link).collect();
        let tips = [corners[0], corners[3]].map(|at| EndCap { at, level: 0.0 });
        let mut passed_over = 0;
        for sample in 0..40 * 40 {
            let min = 4.0 * Vec2::new((sample % 40) as f32, (sample / 40) as f32) - 50.0;
            let max = min + 4.0;
            if !is_far_from(&links, &tips, Rect { min, max }, 15.0) {
                continue;
            }
            passed_over += 1;
            let xs = [min.x, max.x];
            for z in [min.y, max.y] {
                let mut nearness = Nearness::new(&xs, z, 15.0);
                links.iter().for_each(|&link| nearness.add_link(link));
                tips.iter().for_each(|&tip| nearness.add_tip(tip));
                for (distance, _) in nearness.distances_and_levels() {
                    assert!(distance > 15.0, "{min}");
                }
            }
        }
        assert!(passed_over > 800, "{passed_over}");
    }
}
