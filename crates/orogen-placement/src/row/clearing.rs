//! Where the pieces of a row may stand.

use std::ptr;

use glam::Vec2;
use orogen_core::{Lattice, Rect};
use orogen_mask::{Centreline, CentrelineIndex, Segment};
use orogen_stage::OrientedRect;

use super::line::RowLine;
use crate::contact::contact_points;
use crate::footprints::Footprints;
use crate::ground_blocks::GroundBlocks;

/// The metres that a row leaves beside a road or a river that crosses it.
const JUNCTION_MARGIN: f32 = 0.5;
/// The metres by which two things may overlap and still count as touching.
pub(super) const TOUCHING: f32 = 0.05;

/// All that is in the way of one side of a row.
pub(super) struct Clearing<'a> {
    pub(super) line: &'a RowLine<'a>,
    pub(super) ground: &'a GroundBlocks,
    pub(super) lattice: Lattice,
    pub(super) ways: &'a CentrelineIndex,
}

impl Clearing<'_> {
    /// Whether a wall that reaches `half_depth` metres to each side may pass through a point.
    pub(super) fn is_free(&self, at: Vec2, half_depth: f32, taken: &Footprints) -> bool {
        let point = Rect::around([at]);
        let mut props = taken.near(point.grown(half_depth));
        self.is_site(at)
            && self.ground.is_dry_land(at)
            && props.all(|other| other.distance(at) > half_depth)
            && self.clears_other_ways(point, half_depth, |line| line.distance(at))
    }

    /// Whether there is room for a footprint whose origin lies `at` a point of the offset line.
    pub(super) fn has_room(&self, footprint: OrientedRect, at: Vec2, taken: &Footprints) -> bool {
        let is_dry = || {
            let mut points = contact_points(footprint, self.lattice).into_iter();
            points.all(|point| self.ground.is_dry_land(point))
        };
        let to_line = |line| footprint.distance_to_line(line);
        self.is_site(at)
            && !taken.overlap(footprint.grown(-TOUCHING))
            && self.clears_own_way(footprint)
            && self.clears_other_ways(footprint.bounds(), 0.0, to_line)
            && is_dry()
    }

    /// Whether a footprint keeps off what its row lines, or is meant to stand on that.
    pub(super) fn clears_own_way(&self, footprint: OrientedRect) -> bool {
        let own = self.line.centreline;
        let edge = own.width() / 2.0 - TOUCHING;
        let mut near = own.segments_near(footprint.bounds(), 0.0);
        self.line.offset < edge
            || near.all(|segment| footprint.distance_to_line(own.segment(segment)) >= edge)
    }

    /// Whether the mask allows a point of the offset line, and no bridge or tunnel lies beside it.
    fn is_site(&self, at: Vec2) -> bool {
        let own = self.line.centreline;
        // A mitred corner lies farther out than the offset.
        let near = own.segments_near(Rect::around([at]), 2.0 * self.line.offset);
        let distances = near.map(|segment| (segment, own.segment(segment).distance(at)));
        let nearest = distances.min_by(|a, b| a.1.total_cmp(&b.1));
        self.ground.is_allowed(at) && nearest.is_none_or(|(segment, _)| own.is_grounded(segment))
    }

    /// Whether something in `rect`, which lies `distance` from a line, keeps `beyond` metres and a
    /// margin from all other roads and rivers. It may stand over a tunnel.
    fn clears_other_ways(
        &self,
        rect: Rect,
        beyond: f32,
        distance: impl Fn(Segment) -> f32,
    ) -> bool {
        let beyond = beyond + JUNCTION_MARGIN;
        let clears = |way: &Centreline| {
            let is_far = |segment| distance(way.segment(segment)) >= way.width() / 2.0 + beyond;
            let mut near = way.segments_near(rect, beyond);
            near.all(|segment| way.is_in_tunnel(segment) || is_far(segment))
        };
        let mut ways = self.ways.near(rect.grown(beyond));
        ways.all(|way| ptr::eq(way, self.line.centreline) || clears(way))
    }
}
