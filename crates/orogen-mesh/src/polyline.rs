//! A profile's line with fewer points, by the fan of slopes that pass near all that it has skipped.

use glam::Vec2;

/// Some of `points`, with the first and the last, such that no other lies more than `error` above
/// or below the line through them. The points are in order of x.
pub fn simplified(points: &[Vec2], error: f32) -> Vec<Vec2> {
    let mut kept = Vec::new();
    let mut rest = points;
    while rest.len() > 1 {
        kept.push(rest[0]);
        rest = &rest[reach(rest, error.into())..];
    }
    kept.extend(rest);
    kept
}

/// The index of the last point up to which one segment from the first will do.
fn reach(points: &[Vec2], error: f64) -> usize {
    let mut lowest = f64::NEG_INFINITY;
    let mut highest = f64::INFINITY;
    for (index, point) in points.iter().enumerate().skip(1) {
        let run = point.as_dvec2() - points[0].as_dvec2();
        if !(lowest..=highest).contains(&(run.y / run.x)) {
            return (index - 1).max(1);
        }
        lowest = lowest.max((run.y - error) / run.x);
        highest = highest.min((run.y + error) / run.x);
    }
    points.len() - 1
}
