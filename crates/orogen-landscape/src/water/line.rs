//! From a way over cells to a smooth line that keeps to the valley's floor, and meanders where
//! that leaves it room.

use std::ops::{Add, Mul};

use glam::{Vec2, Vec3};
use orogen_displace::{Octaves, Perlin, Random};
use orogen_work::Cancelled;

use super::meanders::{Meanders, meander};
use super::sampler::GroundSampler;

/// A point of a line: X, Z, and the stream's width there.
pub(super) type Knot = Vec3;

/// The points that a line has for each of its greatest widths, at most.
const POINTS_PER_WIDTH: f32 = 2.5;
/// The passes that remove the cells from a line, and the steps from its shifts.
const SMOOTHING: u32 = 16;
/// The length of a bend and its swing, in widths. A narrow stream counts as `SLIMMEST` steps wide.
const BEND_LENGTH: f32 = 5.0;
const BEND_SWING: f32 = 3.0;
const SLIMMEST: f32 = 1.5;
/// The shifts that are tried to each side, a third of a width apart.
const SHIFTS: i16 = 6;
/// A line leaves its meander by one width for ground that falls at twice this grade.
const STIFFNESS: f32 = 0.05;
/// The points at each end over which shifts fade out.
const TAPER: f32 = 8.0;
/// The points of a line that are given up for the curve into what it joins.
const APPROACH: usize = 4;

/// The line through `way`, which has at least two knots about `cell` metres apart.
pub(super) fn natural_line(
    way: &[Knot],
    cell: f32,
    sampler: &GroundSampler,
    seed: u64,
) -> Result<Meanders, Cancelled> {
    let step = cell.max(way[way.len() - 1].z / POINTS_PER_WIDTH);
    let mut line = evenly(way, step);
    smooth(&mut line, SMOOTHING);
    let mut line = evenly(&line, step);
    let points: Vec<Vec2> = line.iter().map(|knot| knot.truncate()).collect();
    let sides = sides(&points);
    let mut shifts = shifts(&line, &sides, step, sampler, seed)?;
    smooth(&mut shifts, SMOOTHING / 2);
    let size = sampler.lattice().size;
    for (index, knot) in line.iter_mut().enumerate() {
        let from_an_end = index.min(points.len() - 1 - index) as f32;
        let weight = orogen_mask::fade(TAPER - from_an_end, TAPER);
        let at = points[index] + weight * shifts[index] * sides[index];
        *knot = at.clamp(Vec2::ZERO, size).extend(knot.z);
    }
    smooth(&mut line, SMOOTHING / 4);
    meander(evenly(&line, step), step, sampler)
}

/// The metres to the side at which each knot finds the best of low ground and its meander.
fn shifts(
    line: &[Knot],
    sides: &[Vec2],
    step: f32,
    sampler: &GroundSampler,
    seed: u64,
) -> Result<Vec<f32>, Cancelled> {
    let widths: Vec<f32> = line.iter().map(|at| at.z.max(SLIMMEST * step)).collect();
    let swings = swings(&widths, step, line[0].x + line[0].y, seed);
    let tries: Vec<f32> = (-SHIFTS..=SHIFTS).map(|k| f32::from(k) / 3.0).collect();
    let mut points = Vec::new();
    for (index, knot) in line.iter().enumerate() {
        let across = widths[index] * sides[index];
        points.extend(tries.iter().map(|&shift| knot.truncate() + shift * across));
    }
    let mut shifts = Vec::new();
    for (index, ground) in sampler.heights(&points)?.chunks(tries.len()).enumerate() {
        let cost = |option: usize| {
            let stray = tries[option] - swings[index];
            ground[option] + STIFFNESS * widths[index] * stray * stray
        };
        let best = (0..tries.len()).min_by(|&a, &b| cost(a).total_cmp(&cost(b)));
        shifts.push(widths[index] * best.map_or(0.0, |option| tries[option]));
    }
    Ok(shifts)
}

/// The widths by which a free stream would swing aside at each point. `lane` tells streams apart.
fn swings(widths: &[f32], step: f32, lane: f32, seed: u64) -> Vec<f32> {
    let mut bends = Vec::new();
    let mut passed = 0.0;
    for width in widths {
        passed += step / (BEND_LENGTH * width);
        bends.push(passed);
    }
    let octaves = Octaves {
        wavelength: 1.0,
        count: 1,
        gain: 1.0,
    };
    let lanes = vec![lane % 1024.0; widths.len()];
    let mut noise = vec![0.0; widths.len()];
    Perlin::new(&Random::new(seed, "meanders"), octaves).fill(&bends, &lanes, &mut noise);
    noise.into_iter().map(|value| BEND_SWING * value).collect()
}

/// Bends the end of a line, so that it runs on to `mouth`.
pub(super) fn lead_to(line: &mut Vec<Knot>, mouth: Vec2) {
    let corner = line[line.len() - 1];
    let kept = line.len().saturating_sub(APPROACH).max(1);
    let start = line[kept - 1];
    let end = mouth.extend(corner.z);
    let step = start.distance(corner) / (line.len() - kept).max(1) as f32;
    let length = start.distance(corner) + corner.distance(end);
    let count = (length / step.max(0.1 * corner.z)).ceil().max(1.0) as u32;
    line.truncate(kept);
    for part in 1..count {
        let share = part as f32 / count as f32;
        let point = start
            .lerp(corner, share)
            .lerp(corner.lerp(end, share), share);
        line.push(point);
    }
    line.push(end);
}

/// The unit vector across a line at each of its points.
pub(super) fn sides(points: &[Vec2]) -> Vec<Vec2> {
    let side = |index: usize| {
        let along = points[(index + 1).min(points.len() - 1)] - points[index.saturating_sub(1)];
        along.normalize_or_zero().perp()
    };
    (0..points.len()).map(side).collect()
}

/// Draws each value but the first and the last towards its neighbours, so many times.
pub(super) fn smooth<T>(values: &mut [T], passes: u32)
where
    T: Copy + Add<Output = T> + Mul<f32, Output = T>,
{
    for _ in 0..passes {
        let mut before = values[0];
        for index in 1..values.len() - 1 {
            let own = values[index];
            values[index] = (before + values[index + 1]) * 0.25 + own * 0.5;
            before = own;
        }
    }
}

/// Knots on a line that are evenly spaced, about `step` metres apart, with the same two ends.
pub(super) fn evenly(line: &[Knot], step: f32) -> Vec<Knot> {
    let length = |ends: &[Knot]| f64::from(ends[0].truncate().distance(ends[1].truncate()));
    let total: f64 = line.windows(2).map(length).sum();
    let count = (total / f64::from(step)).ceil().max(1.0) as usize;
    let mut even = vec![line[0]];
    let mut passed = 0.0;
    for ends in line.windows(2) {
        while even.len() < count {
            let ahead = total * even.len() as f64 / count as f64 - passed;
            if ahead >= length(ends) {
                break;
            }
            even.push(ends[0].lerp(ends[1], (ahead / length(ends)) as f32));
        }
        passed += length(ends);
    }
    even.push(line[line.len() - 1]);
    even
}
