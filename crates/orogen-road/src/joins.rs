//! Where a road meets what was built before it.

use glam::Vec2;
use orogen_core::Rect;
use orogen_mask::Centreline;
use orogen_stage::{Feature, Fit, Stack};
use serde::Serialize;

use crate::measures::grade_of;
use crate::roadway::Roadway;

/// The points of a centreline that look for pads and other roads together.
const POINTS_AT_A_TIME: usize = 16;

/// The surface of a pad or of another road, at a point.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Join {
    pub(crate) level: f32,
    /// Its rise for each metre along X and Z.
    pub(crate) gradient: Vec2,
    /// Whether the point lies beside that road, and only an edge lies on it.
    pub(crate) is_fork: bool,
}

/// What each point lies on, if anything. A road passes under a bridge and over a tunnel.
pub(crate) fn joins(ground: &Stack, centreline: &Centreline) -> Vec<Option<Join>> {
    let points = centreline.points();
    let mut found = Vec::with_capacity(points.len());
    for run in points.chunks(POINTS_AT_A_TIME) {
        let near: Vec<&Fit> = ground
            .fits_near(Rect::around(run.iter().copied()))
            .collect();
        for &at in run {
            found.push(near.iter().rev().find_map(|fit| join(fit, at)));
        }
    }
    add_forks(ground, centreline, &mut found);
    found
}

/// Extends each junction with a road for as long as an edge of `centreline` still lies on that
/// road, as it does at a fork.
fn add_forks(ground: &Stack, centreline: &Centreline, joins: &mut [Option<Join>]) {
    let steps = (1..joins.len()).map(|point| (point - 1, point));
    let back = steps.clone().rev().map(|(before, point)| (point, before));
    for (joined, point) in steps.chain(back) {
        if joins[joined].is_some() && joins[point].is_none() {
            joins[point] = fork(ground, centreline, point);
        }
    }
}

fn fork(ground: &Stack, centreline: &Centreline, point: usize) -> Option<Join> {
    let at = centreline.points()[point];
    let to_edge = centreline.across(point) * centreline.width() / 2.0;
    let mut roads = Roadway::near(ground, Rect::around([at - to_edge, at + to_edge]));
    roads.find_map(|road| join_road(road, at, to_edge))
}

fn join(fit: &Fit, at: Vec2) -> Option<Join> {
    if let Some(Feature::Pad { region, level, .. }) = &fit.feature {
        return region.covers(at).then_some(Join {
            level: *level,
            gradient: Vec2::ZERO,
            is_fork: false,
        });
    }
    join_road(Roadway::of(fit)?, at, Vec2::ZERO)
}

/// The join of a point, whose edges lie `to_edge` to each side of it.
fn join_road(road: &Roadway, at: Vec2, to_edge: Vec2) -> Option<Join> {
    let centreline = &road.centreline;
    let (segment, distance) = centreline
        .segments_near(Rect::around([at]), to_edge.length())
        .map(|segment| (segment, centreline.segment(segment).distance(at)))
        .min_by(|a, b| a.1.total_cmp(&b.1))?;
    let overhang = to_edge.dot(centreline.across(segment)).abs();
    if distance > centreline.width() / 2.0 + overhang || road.span_at(segment).is_some() {
        return None;
    }
    let along = grade_of(centreline, &road.levels, segment) * centreline.heading(segment);
    let across = road.cross_falls[segment] * centreline.across(segment);
    Some(Join {
        level: road.surface(segment, at),
        gradient: along + across,
        is_fork: distance > centreline.width() / 2.0,
    })
}
