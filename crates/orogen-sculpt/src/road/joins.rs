//! Where a road meets what was built before it.

use glam::Vec2;
use orogen_core::Rect;
use orogen_stage::{Feature, Roadway, Stack};

use super::measures::grade_of;

/// The points of a course that look for pads and other roads together.
const POINTS_AT_A_TIME: usize = 16;

/// The surface of a pad or of another road, at a point.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Join {
    pub(crate) level: f32,
    /// Its rise for each metre along X and Z.
    pub(crate) gradient: Vec2,
}

/// What each point lies on, if anything. A road passes under a bridge and over a tunnel.
pub(crate) fn joins(ground: &Stack, points: &[Vec2]) -> Vec<Option<Join>> {
    let mut found = Vec::with_capacity(points.len());
    for run in points.chunks(POINTS_AT_A_TIME) {
        let near: Vec<&Feature> = ground
            .features_near(Rect::around(run.iter().copied()))
            .collect();
        for &at in run {
            found.push(near.iter().rev().find_map(|feature| join(feature, at)));
        }
    }
    found
}

fn join(feature: &Feature, at: Vec2) -> Option<Join> {
    match feature {
        Feature::Pad { region, level, .. } => region.covers(at).then_some(Join {
            level: *level,
            gradient: Vec2::ZERO,
        }),
        Feature::Road(road) => join_road(road, at),
        Feature::Way { .. } | Feature::Line { .. } | Feature::Water(_) => None,
    }
}

fn join_road(road: &Roadway, at: Vec2) -> Option<Join> {
    let course = &road.course;
    let (segment, distance) = course
        .segments_near(Rect::around([at]), 0.0)
        .map(|segment| (segment, course.segment(segment).distance(at)))
        .min_by(|a, b| a.1.total_cmp(&b.1))?;
    if distance > course.width() / 2.0 || road.span_at(segment).is_some() {
        return None;
    }
    let along = grade_of(course, &road.levels, segment) * course.heading(segment);
    let across = road.cross_falls[segment] * course.across(segment);
    Some(Join {
        level: road.surface(segment, at),
        gradient: along + across,
    })
}
