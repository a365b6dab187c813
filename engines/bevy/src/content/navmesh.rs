//! A tile's navmesh, welded, since path finders know neighbours by the vertices that they share.

use bevy::platform::collections::HashMap;
use bevy::prelude::*;

use super::Geometry;
use crate::cache::Content;
use crate::piece::NavmeshArea;
use crate::source::Source;

#[derive(Debug, Default)]
pub(crate) struct Navmesh {
    /// Where its vertices are measured from.
    pub(crate) origin: Vec3,
    pub(crate) vertices: Vec<Vec3>,
    pub(crate) triangles: Vec<[u32; 3]>,
    /// One for each triangle.
    pub(crate) areas: Vec<NavmeshArea>,
}

impl Navmesh {
    pub(crate) fn source(geometry: &Source<Geometry>) -> Source<Self> {
        geometry.map((), |geometry, _| Ok(Self::weld(&geometry)))
    }

    fn weld(geometry: &Geometry) -> Self {
        let mut navmesh = Self {
            origin: geometry.origin,
            ..default()
        };
        let mut indices = HashMap::new();
        let mut index_of = |vertex: Vec3| {
            // Adding zero takes the sign off a negative one.
            let bits = (vertex + 0.0).to_array().map(f32::to_bits);
            *indices.entry(bits).or_insert_with(|| {
                navmesh.vertices.push(vertex);
                navmesh.vertices.len() as u32 - 1
            })
        };
        for primitive in &geometry.primitives {
            let area = match primitive.look.name.as_str() {
                "road" => NavmeshArea::Road,
                "shallows" => NavmeshArea::Shallows,
                _ => NavmeshArea::Ground,
            };
            for triangle in &primitive.triangles {
                let corners = triangle.map(|index| primitive.positions[index as usize]);
                navmesh.triangles.push(corners.map(&mut index_of));
                navmesh.areas.push(area);
            }
        }
        navmesh
    }
}

impl Content for Navmesh {
    fn bytes(&self) -> u64 {
        let mesh = size_of_val(&self.vertices[..]) + size_of_val(&self.triangles[..]);
        (mesh + size_of_val(&self.areas[..])) as u64
    }
}
