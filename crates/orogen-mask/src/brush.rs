//! The mark of a round brush along straight lines.

use glam::Vec2;
use orogen_core::Rect;
use orogen_validate::{Place, Validator};
use serde::Serialize;

use crate::blend::fade;
use crate::row::{Row, points_within};
use crate::segment::Segment;
use crate::weights::Weigh;

#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Brush {
    pub(crate) radius: f32,
    pub(crate) blend: f32,
}

impl Brush {
    pub(crate) fn reach(self, segment: Segment) -> Rect {
        segment.surroundings(self.radius + self.blend)
    }
}

/// Validates the `points` of the stroke `at` a place.
pub(crate) fn validate_points(validator: &mut Validator, at: &Place, points: &[(f32, f32)]) {
    let at = at.field("points");
    let help = "write each as `(x, z)`";
    validator.require(
        !points.is_empty(),
        &at,
        "this needs at least one point",
        help,
    );
    validator.line(&at, points, 0);
}

/// One point is a dab.
pub(crate) fn segments(points: &[(f32, f32)]) -> Vec<Segment> {
    if let [only] = *points {
        return vec![Segment([only.into(); 2])];
    }
    let between = |ends: &[(f32, f32)]| Segment([ends[0].into(), ends[1].into()]);
    points.windows(2).map(between).collect()
}

/// Where its segments overlap, it counts once.
#[derive(Debug, Serialize)]
pub(crate) struct BrushMark {
    pub(crate) brush: Brush,
    pub(crate) segments: Vec<Segment>,
}

impl Weigh for BrushMark {
    fn weigh(&self, row: &Row, weights: &mut [f32]) {
        weights.fill(0.0);
        for &segment in &self.segments {
            for point in points_within(row.xs, row.z, self.brush.reach(segment)) {
                let distance = segment.distance(Vec2::new(row.xs[point], row.z));
                let weight = fade(distance - self.brush.radius, self.brush.blend);
                weights[point] = weights[point].max(weight);
            }
        }
    }

    fn reach(&self) -> Rect {
        let reaches = self.segments.iter().map(|&part| self.brush.reach(part));
        reaches.fold(Rect::NOWHERE, Rect::union)
    }
}
