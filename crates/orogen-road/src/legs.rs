//! Where a road comes back to itself. Legs that touch share one level, and legs with no room
//! between them for the grid to show a bank stay near each other's.

use orogen_core::Rect;
use orogen_mask::{Centreline, mix};
use orogen_work::{Cancel, Cancelled};

use crate::bends::INNER_STEEPENING;
use crate::flyovers::Flyover;
use crate::links::{GradeLink, chain};
use crate::measures::{apart, distances};

/// Two places lie on different legs if the road between them is so many times as long as the
/// straight line. That takes a corner of 60°, or an arc of about 100°.
const DETOUR: f32 = 1.15;

/// The [`chain`], and the links between legs that no flyover parts.
/// Each needs a `shoulder` of so many metres.
pub(crate) fn all_links(
    centreline: &Centreline,
    shoulder: f32,
    flyovers: &[Flyover],
    cancel: Cancel,
) -> Result<Vec<GradeLink>, Cancelled> {
    let room = 2.0 * shoulder;
    let along = distances(centreline);
    let mut links = chain(centreline);
    let mut plateaus = Plateaus((0..along.len()).collect());
    for point in 0..along.len() {
        cancel.check()?;
        let mut nearest = None;
        let mut narrowest = room;
        for (segment, gap) in other_legs(centreline, &along, point, room) {
            if flyovers.iter().any(|it| it.parts(point, segment)) {
                continue;
            }
            if gap <= 0.0 {
                let ends = [segment, segment + 1].into_iter();
                let new = ends.filter(|&end| plateaus.join(point, end));
                links.extend(new.map(|end| GradeLink::between_legs(point, end, 0.0)));
            } else if gap < narrowest {
                nearest = Some(segment);
                narrowest = gap;
            }
        }
        if let Some(segment) = nearest {
            let length = INNER_STEEPENING * narrowest / (1.0 - narrowest / room);
            let ends = [segment, segment + 1];
            links.extend(ends.map(|end| GradeLink::between_legs(point, end, length)));
        }
    }
    Ok(links)
}

/// The segments of other legs that may come within `room` of the edges at a point, each with the
/// metres between the edges. `along` has the [`distances`].
fn other_legs(
    centreline: &Centreline,
    along: &[f32],
    point: usize,
    room: f32,
) -> impl Iterator<Item = (usize, f32)> {
    let at = centreline.points()[point];
    let near = centreline.segments_near(Rect::around([at]), centreline.width() / 2.0 + room);
    near.filter_map(move |segment| {
        let (share, distance) = centreline.segment(segment).nearest(at);
        let [to_start, to_end] =
            [segment, segment + 1].map(|end| apart(centreline, along, [point, end]));
        let by_road = mix(to_start, to_end, share);
        let is_other_leg = to_start.min(to_end) > 0.0 && by_road > DETOUR * distance;
        is_other_leg.then_some((segment, distance - centreline.width()))
    })
}

/// The sets of points that share a level, as a union-find. A road that is drawn over itself again
/// and again thus needs no more links than it has points.
struct Plateaus(Vec<usize>);

impl Plateaus {
    /// Puts two points into one set, and returns whether they were in two.
    fn join(&mut self, one: usize, other: usize) -> bool {
        let [one, other] = [one, other].map(|point| self.root(point));
        self.0[one] = other;
        one != other
    }

    fn root(&mut self, mut point: usize) -> usize {
        while self.0[point] != point {
            self.0[point] = self.0[self.0[point]];
            point = self.0[point];
        }
        point
    }
}
