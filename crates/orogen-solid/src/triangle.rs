//! Distances to a triangle.

use glam::Vec3;

pub(crate) fn squared_distance_to_origin([a, b, c]: [Vec3; 3]) -> f32 {
    let normal = (b - a).cross(c - a);
    let sides = [(b, c), (c, a), (a, b)];
    if sides
        .iter()
        .all(|(from, to)| from.cross(*to).dot(normal) > 0.0)
    {
        return normal.dot(a) * normal.dot(a) / normal.length_squared();
    }
    let distances = sides.map(|(from, to)| squared_distance_to_side(from, to));
    distances.into_iter().fold(f32::MAX, f32::min)
}

/// From the origin.
pub(crate) fn squared_distance_to_side(from: Vec3, to: Vec3) -> f32 {
    let length = from.distance_squared(to).max(f32::MIN_POSITIVE);
    let share = (-from.dot(to - from) / length).clamp(0.0, 1.0);
    (from + share * (to - from)).length_squared()
}
