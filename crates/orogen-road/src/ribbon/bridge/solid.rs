//! Flat faces between corners that are measured along a road.

use glam::{DVec2, DVec3};

use crate::ribbon::polygon::{RibbonFace, RibbonVertex};

#[derive(Clone, Copy)]
pub(super) struct Corner {
    pub(super) position: DVec3,
    /// The metres to the right of the centre line, and along it.
    pub(super) on_road: DVec2,
}

impl Corner {
    pub(super) fn at_height(self, height: f64) -> Self {
        Self {
            position: self.position.with_y(height),
            ..self
        }
    }
}

/// The faces that join each ring to the next. For one who looks from a ring to the next, its
/// corners run counter-clockwise. It is open between its last corner and its first.
pub(super) fn loft<const CORNERS: usize>(rings: &[[Corner; CORNERS]]) -> Vec<RibbonFace> {
    let mut faces = Vec::new();
    for pair in rings.windows(2) {
        for (near, far) in pair[0].windows(2).zip(pair[1].windows(2)) {
            faces.extend(quad([near[0], far[0], far[1], near[1]]));
        }
    }
    faces
}

/// The faces that close both ends of a [`loft`].
pub(super) fn cap(rings: &[[Corner; 4]]) -> Vec<RibbonFace> {
    let [a, b, c, d] = rings[rings.len() - 1];
    [quad(rings[0]), quad([d, c, b, a])].concat()
}

/// Its corners are counter-clockwise from outside. Its texture is in metres, and upright on a wall.
pub(super) fn quad(corners: [Corner; 4]) -> [RibbonFace; 2] {
    let [a, b, c, d] = corners.map(|corner| corner.position);
    let normal = (c - a).cross(d - b).normalize_or(DVec3::Y);
    let extent = |axis: usize| {
        let apart = |other: &Corner| (other.on_road - corners[0].on_road)[axis].abs();
        corners.iter().map(apart).fold(0.0, f64::max)
    };
    let is_wall = normal.y.abs() < 0.5;
    let axis = usize::from(extent(1) > extent(0));
    RibbonFace::pair(corners.map(|corner| {
        let on_wall = DVec2::new(corner.on_road[axis], -corner.position.y);
        RibbonVertex {
            position: corner.position,
            normal: normal.as_vec3(),
            uv: if is_wall { on_wall } else { corner.on_road }.as_vec2(),
        }
    }))
}
