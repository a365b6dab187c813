//! How far a coarse face strays from the full mesh, as where it would cover the mouth of a cave.
//!
//! Each point on the face walks over the full mesh to a vertex near it, from that of the last point.
//! A walk that stops short only overstates the distance.

use glam::Vec3;

use crate::decimation::{Fan, fans};
use crate::extraction::RockMesh;
use crate::triangle::squared_distance_to_origin;

/// The voxels between the points at which a face is measured, unless its error is more.
const STEP: f32 = 1.5;

/// A mesh at full resolution, with the faces at each vertex.
pub(crate) struct FullMesh {
    pub(crate) mesh: RockMesh,
    pub(crate) fans: Vec<Fan>,
    positions: Vec<Vec3>,
    voxel: f32,
}

impl FullMesh {
    pub(crate) fn new(mesh: RockMesh, voxel: f32) -> Self {
        Self {
            fans: fans(&mesh),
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
        let position = |vertex: u32| self.positions[vertex as usize];
        let faces = |vertex: u32| {
            let numbers = self.fans[vertex as usize].iter();
            numbers.map(|&face| self.mesh.triangles[face as usize])
        };
        let mut least = position(*near).distance_squared(at);
        while least > most {
            let start = *near;
            for corner in faces(start).flatten() {
                let squared = position(corner).distance_squared(at);
                if squared < least {
                    (*near, least) = (corner, squared);
                }
            }
            if *near == start {
                let distance =
                    |face: [u32; 3]| squared_distance_to_origin(face.map(|it| position(it) - at));
                let of_neighbours = faces(start).flatten().flat_map(faces);
                return faces(start)
                    .chain(of_neighbours)
                    .map(distance)
                    .find(|&it| it <= most);
            }
        }
        Some(least)
    }
}
