//! The line that a road or a river follows, seen from above.

use glam::{DVec2, Vec2};
use orogen_core::Rect;
use orogen_core::interpolate::Interpolation;
use serde::{Deserialize, Serialize};

/// The most segments that a course is drawn with, besides one for each of its points.
const MOST_SEGMENTS: f64 = 8192.0;

/// What follows a course.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum CourseKind {
    /// A road.
    Road,
    /// A river.
    River,
}

/// A spline as short straight segments.
#[derive(Clone, Debug)]
pub struct Course {
    /// What follows it.
    pub kind: CourseKind,
    /// The recipe's name for it.
    pub name: Option<String>,
    /// Metres.
    pub width: f32,
    /// The segments' ends, among which are the recipe's points.
    pub points: Vec<Vec2>,
}

impl Course {
    /// The centripetal natural spline through points, of which no two neighbours are the same.
    pub fn new(kind: CourseKind, name: Option<String>, width: f32, through: &[(f32, f32)]) -> Self {
        let through: Vec<DVec2> = through
            .iter()
            .map(|&point| Vec2::from(point).as_dvec2())
            .collect();
        let lengths: Vec<f64> = through
            .windows(2)
            .map(|ends| ends[0].distance(ends[1]))
            .collect();
        let step = (f64::from(width) / 2.0).max(lengths.iter().sum::<f64>() / MOST_SEGMENTS);
        let (mut knots, mut times) = (vec![0.0], vec![0.0]);
        for length in lengths {
            let (start, count) = (knots[knots.len() - 1], (length / step).ceil() as u32);
            times.extend(
                (1..=count)
                    .map(|part| start + length.sqrt() * (f64::from(part) / f64::from(count))),
            );
            knots.push(start + length.sqrt());
        }
        let [xs, zs] = [0, 1].map(|axis| {
            let graph: Vec<DVec2> = knots
                .iter()
                .zip(&through)
                .map(|(&time, point)| DVec2::new(time, point[axis]))
                .collect();
            Interpolation::Spline.sample(&graph, times.iter().copied())
        });
        Self {
            kind,
            name,
            width,
            points: xs
                .into_iter()
                .zip(zs)
                .map(|point| DVec2::from(point).as_vec2())
                .collect(),
        }
    }

    /// A segment's ends.
    pub fn segment(&self, index: usize) -> [Vec2; 2] {
        [self.points[index], self.points[index + 1]]
    }

    /// The ground within `beyond` metres of one segment's edges.
    pub fn surroundings(&self, index: usize, beyond: f32) -> Rect {
        Rect::around(self.segment(index)).grown(self.width / 2.0 + beyond)
    }

    /// The segments whose edges may come within `beyond` metres of `rect`, in order.
    pub fn segments_near(&self, rect: Rect, beyond: f32) -> impl Iterator<Item = usize> {
        (0..self.points.len() - 1)
            .filter(move |&index| self.surroundings(index, beyond).meets(rect))
    }

    /// The share of the way along a segment that is nearest to a point, and the distance from there.
    pub fn nearest(&self, index: usize, at: Vec2) -> (f32, f32) {
        nearest(self.segment(index), at)
    }
}

#[inline]
pub(super) fn nearest([a, b]: [Vec2; 2], at: Vec2) -> (f32, f32) {
    let share =
        ((at - a).dot(b - a) / a.distance_squared(b).max(f32::MIN_POSITIVE)).clamp(0.0, 1.0);
    (share, (at - a).distance(share * (b - a)))
}
