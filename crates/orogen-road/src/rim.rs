//! The edges of a road, and the banks that lean away from them.

use bytemuck::NoUninit;
use glam::{Vec2, Vec3, Vec3Swizzles};
use orogen_core::Rect;
use orogen_mask::Segment;

use crate::roadway::{Roadway, SpanKind};

/// The straight pieces of the half circle around an open end.
const CAP_PIECES: u32 = 12;
/// A bank's limit, as a multiple of the width for which it keeps its angle.
pub(crate) const RUN_OUT: f32 = 1.5;

/// A straight piece of a road's edge.
#[derive(Clone, Copy, Debug, NoUninit)]
#[repr(C)]
pub(crate) struct Rim {
    pub(crate) ends: [Vec3; 2],
    pub(crate) reach: Reach,
    pub(crate) duty: Duty,
}

/// How far from its rim a bank goes.
#[derive(Clone, Copy, Debug, Default, NoUninit)]
#[repr(C)]
pub(crate) struct Reach {
    /// The metres for which it keeps its angle. Beyond them it steepens.
    pub(crate) even: f32,
    /// The metres at which it is upright.
    pub(crate) limit: f32,
}

/// What a rim's bank does to the ground.
#[derive(Clone, Copy, Debug, PartialEq, NoUninit)]
#[repr(u32)]
pub(crate) enum Duty {
    /// It cuts and fills.
    Build,
    /// It only cuts, beside a bridge.
    Cut,
    /// It belongs to an earlier road, and only keeps other banks off that.
    Guard,
}

/// The height that a bank allows at a place.
#[derive(Clone, Copy)]
pub(crate) struct Bound {
    pub(crate) height: f32,
    /// The metres to the point of the rim that sets it.
    pub(crate) distance: f32,
}

impl Rim {
    #[inline(always)]
    pub(crate) fn plan(&self) -> Segment {
        Segment([self.ends[0].xz(), self.ends[1].xz()])
    }

    /// The ground that its bank can reach.
    pub(crate) fn surroundings(&self) -> Rect {
        self.plan().surroundings(self.reach.limit)
    }

    /// The lowest and the highest that the ground may lie at a place, for a bank that rises by
    /// `grade` a metre. They are the envelopes of the cones around all the rim's points, and
    /// infinite out of its reach.
    #[inline(always)]
    pub(crate) fn bounds(&self, at: Vec2, grade: f32) -> [Bound; 2] {
        [self.bound(at, grade, -1.0), self.bound(at, grade, 1.0)]
    }

    #[inline(always)]
    fn bound(&self, at: Vec2, grade: f32, sign: f32) -> Bound {
        let Segment([start, end]) = self.plan();
        let distance = self.plan().distance(at);
        let is_reached = distance < self.reach.limit;
        let past = (distance - self.reach.even).max(0.0);
        let steepening = past * past / (self.reach.limit - distance);

        let length = start.distance_squared(end).sqrt().max(1e-6);
        let along = (at - start).dot(end - start) / length;
        let across = (end - start).perp_dot(at - start).abs() / length;
        let climb = (self.ends[1].y - self.ends[0].y) / length;
        // On a climbing rim, the cone that counts stands a little up or down the road.
        let shift = across * climb / (grade * grade - climb * climb).max(1e-6).sqrt();
        let apex = (along - sign * shift).max(0.0).min(length);
        let tip = start + (end - start) * (apex / length);
        let distance = at.distance_squared(tip).sqrt();
        let height = self.ends[0].y + climb * apex + sign * grade * (distance + steepening);
        let unbounded = sign * f32::INFINITY;
        Bound {
            height: if is_reached { height } else { unbounded },
            distance,
        }
    }
}

impl Reach {
    /// That of a bank which keeps its angle for so many metres.
    pub(crate) fn even_for(metres: f32) -> Self {
        Self {
            even: metres,
            limit: RUN_OUT * metres,
        }
    }

    pub(crate) fn max(self, other: Self) -> Self {
        Self {
            even: self.even.max(other.even),
            limit: self.limit.max(other.limit),
        }
    }
}

/// What the banks of a segment do, if it has any.
pub(crate) fn duty(road: &Roadway, segment: usize) -> Option<Duty> {
    match road.span_at(segment) {
        None => Some(Duty::Build),
        Some(SpanKind::Bridge) => Some(Duty::Cut),
        Some(SpanKind::Tunnel) => None,
    }
}

/// The points at which the road stops in the open, and what their banks do.
pub(crate) fn open_ends(road: &Roadway) -> Vec<(usize, Duty)> {
    if road.centreline.is_closed() {
        return Vec::new();
    }
    let last = road.levels.len() - 1;
    let ends = [(0, 0), (last, last - 1)].into_iter();
    ends.filter_map(|(point, segment)| Some((point, duty(road, segment)?)))
        .collect()
}

/// The point of a road's edge that lies in a direction from one of its points, beyond a level
/// shoulder.
pub(crate) fn edge(road: &Roadway, point: usize, direction: Vec2, shoulder: f32) -> Vec3 {
    let outwards = direction * road.centreline.width() / 2.0;
    let at = road.centreline.points()[point] + outwards + direction * shoulder;
    let rise = road.cross_falls[point] * outwards.dot(road.centreline.across(point));
    Vec3::new(at.x, road.levels[point] + rise, at.y)
}

/// The ends of a segment's left edge and of its right.
pub(crate) fn edges(road: &Roadway, segment: usize, shoulder: f32) -> [[Vec3; 2]; 2] {
    [-1.0, 1.0].map(|side| {
        [segment, segment + 1]
            .map(|point| edge(road, point, side * road.centreline.across(point), shoulder))
    })
}

/// The directions around the open end at a point, from one edge to the other.
pub(crate) fn around_end(road: &Roadway, point: usize) -> Vec<Vec2> {
    let across = road.centreline.across(point);
    let first = if point == 0 { across } else { -across };
    let turned = |piece: u32| {
        let angle = std::f32::consts::PI * piece as f32 / CAP_PIECES as f32;
        Vec2::from_angle(angle).rotate(first)
    };
    (0..=CAP_PIECES).map(turned).collect()
}
