//! A nearer origin for a mesh at map coordinates, which 32-bit floats would blur.

use glam::{DVec3, Vec3};
use orogen_core::mesh::Corner;

/// Within so many metres of the origin, a 32-bit float is exact to a millimetre.
const NEAR: f32 = 32_768.0;

/// The middle of a far mesh in whole metres, or `None` if it is to stay where it is.
/// Its heights are kept, unless they are far too.
pub(super) fn choose(faces: &[[Corner; 3]], vertical_axis: usize) -> Option<DVec3> {
    let (min, max) = bounds(faces);
    if !min.is_finite() || !max.is_finite() {
        return None;
    }
    let gap = min.max(-max);
    // A mesh that is larger than its distance would gain next to nothing.
    let is_far = gap.cmpgt((max - min).max(Vec3::splat(NEAR)));
    if !is_far.any() {
        return None;
    }
    // Adding zero turns -0 into 0.
    let mut origin = min.as_dvec3().midpoint(max.as_dvec3()).round() + 0.0;
    if !is_far.test(vertical_axis) {
        origin[vertical_axis] = 0.0;
    }
    Some(origin)
}

pub(super) fn bounds(faces: &[[Corner; 3]]) -> (Vec3, Vec3) {
    let mut min = Vec3::INFINITY;
    let mut max = Vec3::NEG_INFINITY;
    for corner in faces.as_flattened() {
        min = min.min(corner.position);
        max = max.max(corner.position);
    }
    (min, max)
}
