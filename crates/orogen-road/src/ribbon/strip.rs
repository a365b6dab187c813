//! A road's surface as a row of cross-sections.

use glam::{DVec3, Vec2, Vec3};

use super::polygon::{RibbonFace, RibbonVertex};
use crate::roadway::Roadway;

/// The metres after which v starts again, so that a float holds it to a millimetre. They are whole
/// repeats of each built-in paving.
const V_PERIOD: f64 = 12_288.0;

/// The left and the right end of a cross-section.
pub(super) type CrossSection = [RibbonVertex; 2];

pub(super) struct RoadStrip<'a> {
    pub(super) road: &'a Roadway,
    /// One for each point of its centreline.
    pub(super) sections: Vec<CrossSection>,
}

impl<'a> RoadStrip<'a> {
    /// The surface, raised at each point by so many metres.
    pub(super) fn new(road: &'a Roadway, lifts: &[f32]) -> Self {
        let points = road.centreline.points();
        let mut sections = Vec::with_capacity(points.len());
        let mut along = 0.0;
        for (point, &lift) in lifts.iter().enumerate() {
            along += f64::from(points[point].distance(points[point.saturating_sub(1)]));
            let ends = [0.0, road.centreline.width()].map(|u| RibbonVertex {
                position: position(road, point, u) + DVec3::Y * f64::from(lift),
                normal: normal(road, point),
                uv: Vec2::new(u, (along % V_PERIOD) as f32),
            });
            sections.push(ends);
        }
        Self { road, sections }
    }

    /// The sections at both ends of the segment that starts at a point. Between them, v only grows.
    pub(super) fn ends(&self, segment: usize) -> [CrossSection; 2] {
        let (start, mut end) = (self.sections[segment], self.sections[segment + 1]);
        for vertex in end.iter_mut().filter(|it| it.uv.y < start[0].uv.y) {
            vertex.uv.y += V_PERIOD as f32;
        }
        [start, end]
    }

    /// The faces of the segment that starts at a point. A bend that is tighter than half the
    /// width turns one of them over, and that is left out.
    pub(super) fn faces(&self, segment: usize) -> impl Iterator<Item = RibbonFace> + use<> {
        let [[left, right], [next_left, next_right]] = self.ends(segment);
        let faces = RibbonFace::pair([left, right, next_right, next_left]);
        faces.into_iter().filter(RibbonFace::faces_up)
    }
}

/// The place `u` metres from the left edge.
pub(super) fn position(road: &Roadway, point: usize, u: f32) -> DVec3 {
    let offset = f64::from(u - road.centreline.width() / 2.0);
    road.point(point).as_dvec3() + offset * road.across(point).as_dvec3()
}

fn normal(road: &Roadway, point: usize) -> Vec3 {
    let [before, after] = road.centreline.neighbours(point);
    let along = road.point(after) - road.point(before);
    road.across(point).cross(along).normalize_or(Vec3::Y)
}
