//! From the arcs that a search found to close points on a line without their small wobbles.

use glam::{DVec2, Vec2};

use super::arc::ArcMove;
use super::cost_grid::CostGrid;
use super::params::RouteParams;
use super::primitives::MotionPrimitives;
use super::search::berth;
use super::trail::PathNode;

/// The distance between points, in widths.
const PITCH: f32 = 0.5;
/// A longer road has its points farther apart.
const MOST_POINTS: f32 = 8000.0;
/// The lengths over which wobbles are averaged away, in moves. The first that keeps the bends wide
/// enough is used.
const REACHES: [f32; 3] = [2.0, 1.2, 0.6];

/// Points along `way`, among which are its waypoints.
pub(super) fn faired(
    way: &[PathNode],
    params: &RouteParams,
    primitives: &MotionPrimitives,
    grid: &CostGrid,
) -> Vec<Vec2> {
    let length = way[way.len() - 1].along;
    let pitch = (PITCH * params.width).max(length / MOST_POINTS);
    let is_fixed = |at: Vec2, curvature: f32| {
        curvature * primitives.radius > 0.6 || grid.clearance(at) < 0.6 * berth(params, primitives)
    };
    let (points, fixed) = sampled(way, pitch, is_fixed);
    for reach in REACHES {
        let smoothed = smoothed(&points, &fixed, reach * primitives.step / pitch);
        if smoothed
            .windows(3)
            .all(|three| radius(three) >= 1.03 * params.min_radius)
        {
            return smoothed;
        }
    }
    points
}

/// Evenly spaced points between each two waypoints, and whether each must stay where it is.
fn sampled(
    way: &[PathNode],
    pitch: f32,
    is_fixed: impl Fn(Vec2, f32) -> bool,
) -> (Vec<Vec2>, Vec<bool>) {
    let mut points = vec![way[0].pose.at];
    let mut fixed = vec![true];
    let mut from = 0.0;
    for waypoint in way[1..].iter().filter(|node| node.is_stop) {
        let count = ((waypoint.along - from) / pitch).ceil();
        for part in 1..count as u32 {
            let along = from + (waypoint.along - from) * part as f32 / count;
            let next = way.partition_point(|node| node.along < along).max(1);
            let before = &way[next - 1];
            let curve = ArcMove::new(way[next].along - before.along, way[next].turn);
            let part = curve.part((along - before.along) / curve.length);
            let at = part.after(before.pose).at;
            points.push(at);
            fixed.push(is_fixed(at, curve.curvature()));
        }
        points.push(waypoint.pose.at);
        fixed.push(true);
        from = waypoint.along;
    }
    (points, fixed)
}

/// Averages over about `reach` points, and adds back what that takes from long bends.
fn smoothed(points: &[Vec2], fixed: &[bool], reach: f32) -> Vec<Vec2> {
    let radius = (reach as usize).max(1);
    let exact: Vec<DVec2> = points.iter().map(|at| at.as_dvec2()).collect();
    let once = blurred(&exact, radius);
    let twice = blurred(&once, radius);
    let mut smoothed = Vec::with_capacity(points.len());
    for (index, distance) in distances_to(fixed).into_iter().enumerate() {
        let share = (distance as f64 / (3 * radius) as f64).min(1.0);
        let freedom = share * share * (3.0 - 2.0 * share);
        let ideal = 2.0 * once[index] - twice[index];
        smoothed.push((exact[index] + freedom * (ideal - exact[index])).as_vec2());
    }
    smoothed
}

/// Three running means, which narrow towards the ends.
fn blurred(points: &[DVec2], radius: usize) -> Vec<DVec2> {
    let last = points.len() - 1;
    let mut points = points.to_vec();
    for _ in 0..3 {
        let mean = |index: usize| {
            let radius = radius.min(index).min(last - index);
            let around = &points[index - radius..=index + radius];
            around.iter().sum::<DVec2>() / around.len() as f64
        };
        points = (0..=last).map(mean).collect();
    }
    points
}

/// The number of points from each to the nearest that is fixed. Both ends are.
fn distances_to(fixed: &[bool]) -> Vec<usize> {
    let mut distances = vec![0; fixed.len()];
    for index in 1..fixed.len() {
        if !fixed[index] {
            distances[index] = distances[index - 1] + 1;
        }
    }
    for index in (1..fixed.len()).rev() {
        distances[index - 1] = distances[index - 1].min(distances[index] + 1);
    }
    distances
}

/// Of the circle through three points.
pub(super) fn radius(three: &[Vec2]) -> f32 {
    let first = three[1] - three[0];
    let second = three[2] - three[1];
    let sides = first.length() * second.length() * (first + second).length();
    sides / (2.0 * first.perp_dot(second).abs())
}
