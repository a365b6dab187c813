//! How far a coarse face strays from the full mesh, as where it would cover the mouth of a cave.
//!
//! Each point on the face walks over the full mesh to a vertex near it, from that of the last point.
//! A walk that stops short only overstates the distance.

use std::iter::once;

use glam::Vec3;

use crate::decimation::{fans, far_side};
use crate::extraction::RockMesh;
use crate::triangle::squared_distance_within;

/// The voxels between the points at which a face is measured, unless its error is more.
const STEP: f32 = 1.5;

/// A mesh at full resolution, with the faces at each vertex.
pub(crate) struct FullMesh {
    pub(crate) mesh: RockMesh,
    links: Vec<[u32; 2]>,
    /// Where each vertex's `links` start, and where the last one's end.
    link_starts: Vec<u32>,
    positions: Vec<Vec3>,
    voxel: f32,
}

impl FullMesh {
    pub(crate) fn new(mesh: RockMesh, voxel: f32) -> Self {
        let mut links = Vec::with_capacity(3 * mesh.triangles.len());
        let mut link_starts = vec![0];
        for (vertex, fan) in (0..).zip(fans(&mesh)) {
            let side = |&face: &u32| far_side(mesh.triangles[face as usize], vertex);
            links.extend(fan.iter().map(side));
            link_starts.push(links.len() as u32);
        }
        Self {
            links,
            link_starts,
            positions: mesh.vertices.iter().map(|vertex| vertex.position).collect(),
            mesh,
            voxel,
        }
    }

    /// The square of the most that a face with a corner at the vertex `apex` is off, if that is within
    /// `limit` metres. Its side from there to the second corner of its `base` is left to the next face.
    pub(crate) fn stray(&self, apex: u32, base: [Vec3; 2], limit: f32) -> Option<f32> {
        let step = limit.max(STEP * self.voxel);
        let from = self.positions[apex as usize];
        let rays = (base[0].distance(base[1]) / step).ceil().max(2.0);
        let mut worst = 0_f32;
        for ray in 0..rays as u32 {
            let to = base[0] + ray as f32 / rays * (base[1] - base[0]);
            let points = (from.distance(to) / step).ceil();
            let mut near = apex;
            for point in 0..points as u32 {
                let at = from + (point as f32 + 0.5) / points * (to - from);
                worst = worst.max(self.approach(&mut near, at, limit * limit)?);
            }
        }
        Some(worst)
    }

    /// Moves `near` towards a point until the squared distance to the mesh is within `most`.
    fn approach(&self, near: &mut u32, at: Vec3, most: f32) -> Option<f32> {
        let mut least = self.offset(*near, at).length_squared();
        while least > most {
            let start = *near;
            for &[neighbour, _] in self.link(start) {
                let squared = self.offset(neighbour, at).length_squared();
                if squared < least {
                    (*near, least) = (neighbour, squared);
                }
            }
            if *near == start {
                let neighbours = self.link(start).iter().map(|side| side[0]);
                let mut vertices = once(start).chain(neighbours);
                return vertices.find_map(|vertex| self.within_fan(vertex, at, most));
            }
        }
        Some(least)
    }

    /// The squared distance from a point to a face at `vertex` that is within `most`.
    fn within_fan(&self, vertex: u32, at: Vec3, most: f32) -> Option<f32> {
        let apex = self.offset(vertex, at);
        self.link(vertex).iter().find_map(|&[from, to]| {
            squared_distance_within([apex, self.offset(from, at), self.offset(to, at)], most)
        })
    }

    /// The far side of each face at a vertex.
    fn link(&self, vertex: u32) -> &[[u32; 2]] {
        let vertex = vertex as usize;
        &self.links[self.link_starts[vertex] as usize..self.link_starts[vertex + 1] as usize]
    }

    fn offset(&self, vertex: u32, from: Vec3) -> Vec3 {
        self.positions[vertex as usize] - from
    }
}
