//! Distances to a triangle.

use glam::Vec3;

/// The squared distance from the origin, unless that is over `most`.
#[inline]
pub(crate) fn squared_distance_within([a, b, c]: [Vec3; 3], most: f32) -> Option<f32> {
    let normal = (b - a).cross(c - a);
    let off_plane = normal.dot(a) * normal.dot(a) / normal.length_squared();
    if off_plane > most {
        return None;
    }
    let is_outside = |(from, to): &(Vec3, Vec3)| from.cross(*to).dot(normal) <= 0.0;
    let facing = [(b, c), (c, a), (a, b)].into_iter().filter(is_outside);
    let distances = facing.map(|(from, to)| squared_distance_to_side(from, to));
    let squared = distances.reduce(f32::min).unwrap_or(off_plane);
    (squared <= most).then_some(squared)
}

/// From the origin.
pub(crate) fn squared_distance_to_side(from: Vec3, to: Vec3) -> f32 {
    let length = from.distance_squared(to).max(f32::MIN_POSITIVE);
    let share = (-from.dot(to - from) / length).clamp(0.0, 1.0);
    (from + share * (to - from)).length_squared()
}
