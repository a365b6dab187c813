//! Triangles for physics.

use std::sync::Arc;

use bevy::prelude::*;

use super::{Geometry, Trimesh};
use crate::cache::Content;
use crate::source::Source;

#[derive(Debug)]
pub(crate) struct Collider {
    /// Where its vertices are measured from.
    pub(crate) origin: Vec3,
    pub(crate) mesh: Arc<Trimesh>,
}

impl Collider {
    pub(crate) fn source(geometry: &Source<Geometry>) -> Source<Self> {
        geometry.map((), |geometry, _| {
            let parts = geometry.primitives.iter();
            let parts = parts.map(|part| (&*part.positions, &*part.triangles, Transform::IDENTITY));
            Ok(Self::merge(geometry.origin, parts))
        })
    }

    /// One mesh of several, each of which is vertices, triangles and their place.
    pub(crate) fn merge<'a>(
        origin: Vec3,
        parts: impl IntoIterator<Item = (&'a [Vec3], &'a [[u32; 3]], Transform)>,
    ) -> Self {
        let (mut all_vertices, mut all_triangles) = (Vec::new(), Vec::new());
        for (vertices, triangles, place) in parts {
            let first = all_vertices.len() as u32;
            let renumbered = |triangle: &[u32; 3]| triangle.map(|index| first + index);
            all_triangles.extend(triangles.iter().map(renumbered));
            all_vertices.extend(vertices.iter().map(|&vertex| place * vertex));
        }
        let mesh = Arc::new(Trimesh::new(all_vertices, all_triangles));
        Self { origin, mesh }
    }
}

impl Content for Collider {
    fn bytes(&self) -> u64 {
        self.mesh.bytes()
    }
}
