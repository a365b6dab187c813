//! The `Polygon` area.

use glam::Vec2;
use orogen_core::{Index, Rect};
use orogen_schema::Describe;
use orogen_validate::{Label, Place, Validator};
use orogen_work::{Fingerprint, Hashed};
use serde::{Deserialize, Serialize};

use super::kind::AreaKind;
use crate::region::{Figure, Region};
use crate::row::points_within;
use crate::segment::Segment;
use crate::warp::Warp;

/// A polygon. Where it crosses itself, the even-odd rule says what is inside.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields)]
pub struct Polygon {
    /// What a variant of the recipe calls it.
    #[serde(default, skip_serializing)]
    name: Label,
    /// Its corners, in either order.
    #[schema(position(), fewest(3))]
    points: Vec<(f32, f32)>,
    /// The metres outside it in which its weight fades to 0.
    #[serde(default)]
    #[schema(distance())]
    blend: f32,
    /// About the most metres by which its edge strays from where it is drawn.
    #[serde(default)]
    #[schema(distance())]
    warp: f32,
    /// Chooses the bays of its warp.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(unset("the recipe's in a mask, 0 in an outline"))]
    seed: Option<u64>,
}

impl Polygon {
    /// A polygon with straight, sharp sides.
    pub fn new(corners: &[Vec2]) -> Self {
        Self {
            name: Label,
            points: corners.iter().map(|&corner| corner.into()).collect(),
            blend: 0.0,
            warp: 0.0,
            seed: None,
        }
    }
}

impl AreaKind for Polygon {
    fn validate(&self, validator: &mut Validator, at: &Place) {
        validator.line(&at.field("points"), &self.points, 3);
    }

    fn warp(&self) -> f32 {
        self.warp
    }

    fn corners(&self, _chords: u16) -> Vec<Vec2> {
        self.points.iter().map(|&corner| corner.into()).collect()
    }

    fn seed(&self) -> Option<u64> {
        self.seed
    }

    fn seeded_region(&self, seed: u64) -> Region {
        let origin = Fingerprint::default().with(&self.points);
        Region::new(
            Hashed::derived(PolygonSides::new(&self.corners(0)), &origin),
            self.blend,
            Warp::new(self.warp, seed),
        )
    }
}

#[derive(Debug)]
struct PolygonSides {
    segments: Vec<Segment>,
    index: Index<usize>,
    bounds: Rect,
}

impl PolygonSides {
    fn new(corners: &[Vec2]) -> Self {
        let ends = corners.iter().zip(corners.iter().cycle().skip(1));
        let segments: Vec<Segment> = ends.map(|(&start, &end)| Segment([start, end])).collect();
        Self {
            index: Index::new(segments.iter().map(|side| side.surroundings(0.0)).zip(0..)),
            bounds: Rect::around(corners.iter().copied()),
            segments,
        }
    }

    fn meeting(&self, rect: Rect) -> impl Iterator<Item = Segment> {
        self.index
            .entries_meeting(rect)
            .map(|(_, side)| self.segments[side])
    }

    /// The X, in ascending order, at which sides cross the line from `start` to the east.
    fn crossings(&self, start: Vec2) -> Vec<f32> {
        let z = start.y;
        let line = Rect {
            min: start,
            max: start.with_x(f32::INFINITY),
        };
        let mut xs = Vec::new();
        for Segment([a, b]) in self.meeting(line) {
            if (a.y > z) != (b.y > z) {
                xs.push(a.x + (b.x - a.x) * (z - a.y) / (b.y - a.y));
            }
        }
        xs.sort_unstable_by(f32::total_cmp);
        xs
    }
}

impl Figure for Hashed<PolygonSides> {
    fn bounds(&self) -> Rect {
        self.bounds
    }

    fn distances(&self, xs: &[f32], z: f32, reach: f32, distances: &mut [f32]) {
        let row = Rect::around(xs.iter().map(|&x| Vec2::new(x, z)));
        let crossings = self.crossings(row.min);
        for (distance, &x) in distances.iter_mut().zip(xs) {
            let to_the_east = crossings.len() - crossings.partition_point(|&side| side <= x);
            *distance = if to_the_east % 2 == 1 {
                0.0
            } else {
                f32::INFINITY
            };
        }
        for side in self.meeting(row.grown(reach)) {
            for point in points_within(xs, z, side.surroundings(reach)) {
                distances[point] = distances[point].min(side.distance(Vec2::new(xs[point], z)));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::weight_at;

    #[test]
    fn a_notch_is_outside_and_fades_from_its_nearest_side() {
        let notched = "Polygon(
            points: [(2, 2), (30, 2), (30, 30), (22, 30), (22, 8), (10, 8), (10, 30), (2, 30)],
            blend: 4,
        )";
        assert_eq!(weight_at(notched, [5, 20], |_| 0.0), 1.0);
        assert_eq!(weight_at(notched, [12, 20], |_| 0.0), 0.5);
        assert_eq!(weight_at(notched, [16, 20], |_| 0.0), 0.0);
        assert_eq!(weight_at(notched, [25, 20], |_| 0.0), 1.0);
    }
}
