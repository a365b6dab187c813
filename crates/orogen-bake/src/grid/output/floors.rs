//! The faces of roads or of rock that look up, for what stands on them.

use glam::{DVec3, Vec2, Vec3Swizzles};
use orogen_core::{Index, Rect};

/// The share of a face by which rounding may put a point on its edge outside it.
const SLACK: f64 = 1e-4;

/// The faces over some ground that look up.
#[derive(Default)]
pub(super) struct Floors {
    faces: Vec<[DVec3; 3]>,
    index: Index<usize>,
}

impl Floors {
    /// Those of some `faces` whose normals rise by more than `least_rise`.
    pub(super) fn new(faces: impl Iterator<Item = [DVec3; 3]>, least_rise: f64) -> Self {
        let normal = |&[a, b, c]: &[DVec3; 3]| (b - a).cross(c - a).normalize_or_zero();
        let faces: Vec<_> = faces.filter(|face| normal(face).y > least_rise).collect();
        let bounds = |face: &[DVec3; 3]| Rect::around(face.map(|at| at.xz().as_vec2())).grown(0.0);
        Self {
            index: Index::new(faces.iter().map(bounds).zip(0..)),
            faces,
        }
    }

    /// The height of the highest face over a point.
    pub(super) fn top(&self, at: Vec2) -> Option<f32> {
        self.heights(at).reduce(f32::max)
    }

    /// The height of the face over or under a point that is nearest to a `level`.
    pub(super) fn nearest(&self, at: Vec2, level: f32) -> Option<f32> {
        let off = |height: &f32| (height - level).abs();
        self.heights(at)
            .min_by(|a, b| off(a).total_cmp(&off(b)).then(a.total_cmp(b)))
    }

    fn heights(&self, at: Vec2) -> impl Iterator<Item = f32> {
        let near = self.index.entries_meeting(Rect::around([at]));
        near.filter_map(move |(_, face)| height(self.faces[face], at))
    }
}

/// The height of a face at a point that it covers.
fn height([a, b, c]: [DVec3; 3], at: Vec2) -> Option<f32> {
    let [to_a, to_b, to_c] = [a, b, c].map(|corner| corner.xz() - at.as_dvec2());
    let areas = DVec3::new(
        to_b.perp_dot(to_c),
        to_c.perp_dot(to_a),
        to_a.perp_dot(to_b),
    );
    let weights = areas / areas.element_sum();
    (weights.min_element() >= -SLACK).then(|| weights.dot(DVec3::new(a.y, b.y, c.y)) as f32)
}
