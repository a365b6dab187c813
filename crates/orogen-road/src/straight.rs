//! The ground as a road sees it that may bridge and tunnel.
//!
//! The line within a grade that has the least sum of distances to the ground is found by the slope
//! trick. Unlike the balance of cut and fill, that takes little notice of a narrow gorge or wall.
//! Those that it leaves far from the road are taken out of the ground, so that decks and bores run
//! straight.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use orogen_mask::Centreline;

use crate::measures::distances;
use crate::spans::Thresholds;

/// Heights are whole numbers of so many to the metre, so that sums are exact wherever they start.
const UNITS: f64 = (1 << 20) as f64;

/// Ground that slopes by less than this share of the road's limit is the foot of a wall.
const SLIGHT: f64 = 0.5;

/// The `ground` at each point of `centreline`, without the gorges and walls that pass `thresholds`.
/// `pins` has the points that are held, each with its height.
pub(crate) fn straightened(
    centreline: &Centreline,
    ground: &[f32],
    max_grade: f32,
    thresholds: Thresholds,
    pins: &[(usize, f32)],
) -> Vec<f64> {
    let mut section = LongSection::new(centreline, ground, max_grade);
    if !centreline.is_closed() {
        for &(point, height) in pins {
            let is_end = point == 0 || point == ground.len() - 1;
            if is_end && thresholds.are_passed_by(height - ground[point]) {
                section.remove_dead_end(point, height.into());
            }
        }
    }
    let line = section.nearest_line();
    if let Some(metres) = thresholds.bridge_above {
        section.remove_obstacles(&line, 1.0, metres.into());
    }
    if let Some(metres) = thresholds.tunnel_below {
        section.remove_obstacles(&line, -1.0, metres.into());
    }
    let first = if centreline.is_closed() {
        ground.len() - 1
    } else {
        0
    };
    section.ground[first..first + ground.len()].to_vec()
}

/// The ground along a road. A loop is unrolled three times, and the middle lap counts.
struct LongSection {
    along: Vec<f64>,
    ground: Vec<f64>,
    max_grade: f64,
}

impl LongSection {
    fn new(centreline: &Centreline, ground: &[f32], max_grade: f32) -> Self {
        let along = distances(centreline);
        let laps = if centreline.is_closed() { 3 } else { 1 };
        let mut section = Self {
            along: vec![0.0],
            ground: vec![ground[0].into()],
            max_grade: max_grade.into(),
        };
        for lap in 0..laps {
            let start = f64::from(lap) * f64::from(along[along.len() - 1]);
            for point in 1..along.len() {
                section.along.push(start + f64::from(along[point]));
                section.ground.push(ground[point].into());
            }
        }
        section
    }

    /// The most that the road can rise between two points.
    fn rise(&self, one: usize, other: usize) -> f64 {
        self.max_grade * (self.along[one] - self.along[other]).abs()
    }

    /// The least cost of the road so far is a convex function of its last height. The heaps hold
    /// the corners of that function on each side of its minimum, which move apart at every step.
    fn nearest_line(&self) -> Vec<f64> {
        let step = |point: usize| (UNITS * self.rise(point.saturating_sub(1), point)) as i64;
        let mut lower = BinaryHeap::new();
        let mut upper = BinaryHeap::new();
        let mut spread = 0;
        let mut best = Vec::with_capacity(self.ground.len());
        for (point, ground) in self.ground.iter().enumerate() {
            spread += step(point);
            let ground = (UNITS * ground).round() as i64;
            lower.push(ground + spread);
            let highest = lower.pop().map_or(ground, |corner| corner - spread);
            upper.push(Reverse(highest - spread));
            upper.push(Reverse(ground - spread));
            let lowest = upper.pop().map_or(ground, |corner| corner.0 + spread);
            lower.push(lowest + spread);

            let low = lower.peek().map_or(ground, |corner| corner - spread);
            let high = upper.peek().map_or(ground, |corner| corner.0 + spread);
            best.push(low.midpoint(high));
        }
        for point in (1..best.len()).rev() {
            let rise = step(point);
            best[point - 1] = best[point - 1].clamp(best[point] - rise, best[point] + rise);
        }
        best.into_iter().map(|units| units as f64 / UNITS).collect()
    }

    /// Straightens the ground wherever `line` comes more than `threshold` metres over it. With a
    /// `sign` of -1 all is upside down, so that this finds walls in place of gorges.
    fn remove_obstacles(&mut self, line: &[f64], sign: f64, threshold: f64) {
        let last = line.len() - 1;
        let mut point = 0;
        while point <= last {
            let clearance = |point: usize| sign * (line[point] - self.ground[point]);
            if clearance(point) <= threshold {
                point += 1;
                continue;
            }
            let start = (0..point).rfind(|&other| clearance(other) <= 0.0);
            let end = (point..=last).find(|&other| clearance(other) <= 0.0);
            let ends = [start.unwrap_or(0), end.unwrap_or(last)];
            let [start, end] = self.rims(ends, sign);
            self.straighten(start, end);
            point = end + 1;
        }
    }

    /// Takes out the wall in which the road's `end` is held at a `height`, or the gorge over which it
    /// is. That reaches as far as the road cannot get to the ground, and on to the foot of its side.
    fn remove_dead_end(&mut self, end: usize, height: f64) {
        let sign = (self.ground[end] - height).signum();
        let last = self.ground.len() - 1;
        let inwards = |steps: usize| if end == 0 { steps } else { last - steps };
        let beyond = |point: usize| sign * (self.ground[point] - height);
        let is_in_reach = |&steps: &usize| beyond(inwards(steps)) <= self.rise(end, inwards(steps));
        let is_foot = |&steps: &usize| {
            let [here, next] = [steps, steps + 1].map(inwards);
            beyond(here) <= 0.0 || beyond(here) - beyond(next) <= SLIGHT * self.rise(here, next)
        };
        let reached = (0..last).find(is_in_reach).unwrap_or(last);
        let foot = inwards((reached..last).find(is_foot).unwrap_or(last));
        self.ground[end] = height;
        self.straighten(end.min(foot), end.max(foot));
    }

    /// The line sags into a gorge, and so meets its sides below the top. This climbs both sides
    /// from there, until they flatten out, are higher than the line can sag, or one outgrows the
    /// other by more than a deck can rise.
    fn rims(&self, ends: [usize; 2], sign: f64) -> [usize; 2] {
        let height = |point: usize| sign * self.ground[point];
        let sag = self.rise(ends[0], ends[1]);
        let last = self.ground.len() - 1;
        let mut rims = ends;
        loop {
            let outwards = [rims[0].saturating_sub(1), (rims[1] + 1).min(last)];
            let can_climb = |&side: &usize| {
                let rim = rims[side];
                let next = outwards[side];
                let facing = rims[1 - side];
                let is_steep = height(next) - height(rim) > self.rise(rim, next);
                let is_in_reach = height(next) - height(facing) <= self.rise(facing, next);
                let has_sagged = height(rim) - height(ends[side]) <= sag;
                is_steep && has_sagged && (is_in_reach || height(rim) <= height(facing))
            };
            match (0..2).find(can_climb) {
                Some(side) => rims[side] = outwards[side],
                None => return rims,
            }
        }
    }

    fn straighten(&mut self, start: usize, end: usize) {
        let length = (self.along[end] - self.along[start]).max(f64::MIN_POSITIVE);
        let rise = self.ground[end] - self.ground[start];
        for point in start + 1..end {
            let share = (self.along[point] - self.along[start]) / length;
            self.ground[point] = self.ground[start] + share * rise;
        }
    }
}
