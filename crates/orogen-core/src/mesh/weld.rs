//! From loose faces to a connected mesh.

use std::collections::HashMap;
use std::hash::Hash;

use glam::{Vec2, Vec3};

use super::texture::UvLayer;
use super::topology::Topology;

/// One corner of a face, as a modelling tool stores it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Corner {
    /// Metres.
    pub position: Vec3,
    /// With glTF's origin, at the top left of the texture.
    pub uv: Option<Vec2>,
}

impl Corner {
    fn position_bits(&self) -> [u32; 3] {
        // Adding zero turns -0 into 0.
        (self.position + 0.0).to_array().map(f32::to_bits)
    }

    fn uv_or_zero(&self) -> Vec2 {
        self.uv.unwrap_or_default()
    }
}

pub(super) fn has_distinct_corners([a, b, c]: &[Corner; 3]) -> bool {
    a.position != b.position && b.position != c.position && c.position != a.position
}

/// One vertex for each position, and the faces over those.
pub(super) fn by_position(faces: &[[Corner; 3]]) -> (Vec<Vec3>, Topology) {
    let (vertices, topology) = join(faces, Corner::position_bits);
    let positions = vertices.iter().map(|corner| corner.position).collect();
    (positions, topology)
}

/// One vertex for each pair of a position and texture coordinates, if any corner has those.
pub(super) fn texture(faces: &[[Corner; 3]]) -> Option<UvLayer> {
    if faces.iter().flatten().all(|corner| corner.uv.is_none()) {
        return None;
    }
    let (vertices, topology) = join(faces, |corner| {
        let uv_bits = corner.uv_or_zero().to_array().map(f32::to_bits);
        (corner.position_bits(), uv_bits)
    });
    let uvs = vertices.iter().map(Corner::uv_or_zero).collect();
    Some(UvLayer { uvs, topology })
}

/// The first corner with each key, and the faces over those.
fn join<K: Hash + Eq>(
    faces: &[[Corner; 3]],
    key: impl Fn(&Corner) -> K,
) -> (Vec<Corner>, Topology) {
    let mut vertices = Vec::new();
    let mut numbers = HashMap::new();
    let mut number = |corner: Corner| {
        *numbers.entry(key(&corner)).or_insert_with(|| {
            vertices.push(corner);
            vertices.len() as u32 - 1
        })
    };
    let triangles = faces.iter().map(|face| face.map(&mut number)).collect();
    (vertices, Topology::new(triangles))
}
