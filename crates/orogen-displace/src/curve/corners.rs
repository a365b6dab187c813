//! The corners of a curve that equal steps would cut off.

use glam::{DVec2, Vec2};
use orogen_core::interpolate::Interpolation;

use super::Curve;

/// The metres by which any line may miss a point.
const NEGLIGIBLE: f64 = 0.01;

/// The share of the rise to a neighbour by which a line may miss a point and still show its shape.
const SHARE_OF_RISE: f64 = 0.1;

impl Curve {
    /// The corners to add to `samples` of it, in order of x: none if they follow the points that
    /// the designer placed, or else all. `are_steps_chosen` if the designer gave their number.
    pub fn missed_corners(&self, samples: &[Vec2], are_steps_chosen: bool) -> Vec<Vec2> {
        let interpolate = match *self {
            Self::Points { interpolate, .. } => interpolate,
            Self::Slope { .. }
            | Self::Hills { .. }
            | Self::Noise { .. }
            | Self::FourPoint { .. } => return Vec::new(),
        };
        let points = self.control_points(0);
        let is_exact = interpolate == Interpolation::Linear && !are_steps_chosen;
        let share = if is_exact { 0.0 } else { SHARE_OF_RISE };
        if follows(samples, &points, share) {
            return Vec::new();
        }
        if interpolate == Interpolation::Nearest {
            return risers(&points);
        }
        points.into_iter().map(DVec2::as_vec2).collect()
    }
}

/// Whether the line through `samples` misses no point by more than a `share` of the rise beside it.
fn follows(samples: &[Vec2], points: &[DVec2], share: f64) -> bool {
    let line: Vec<DVec2> = samples.iter().copied().map(Vec2::as_dvec2).collect();
    let xs = points[1..].iter().map(|point| point.x);
    let heights = Interpolation::Linear.sample(&line, xs);
    for (&[before, point, after], height) in points.array_windows().zip(heights) {
        let rise = (point.y - before.y).abs().max((after.y - point.y).abs());
        if (height - point.y).abs() > NEGLIGIBLE.max(share * rise) {
            return false;
        }
    }
    true
}

/// Both ends of each upright wall between the levels of `points`.
fn risers(points: &[DVec2]) -> Vec<Vec2> {
    let mut corners = Vec::new();
    for &[before, after] in points.array_windows() {
        if before.y != after.y {
            let x = before.x.midpoint(after.x);
            corners.push(before.with_x(x).as_vec2());
            corners.push(after.with_x(x).as_vec2());
        }
    }
    corners
}
