//! Many copies of a few meshes.

use glam::{Quat, Vec3};

use super::bvh::Bvh;
use super::mesh::{BvhMesh, MeshHit};
use super::ray::{Aabb, Ray};

pub(crate) struct Instances {
    meshes: Vec<BvhMesh>,
    instances: Bvh<Instance>,
}

/// A mesh that is scaled, turned and then moved.
#[derive(Clone, Copy)]
pub(crate) struct Instance {
    pub(crate) position: Vec3,
    pub(crate) scale: f32,
    pub(crate) rotation: Quat,
    /// The number of its mesh.
    pub(crate) mesh: u32,
}

impl Instances {
    pub(crate) fn new(meshes: Vec<BvhMesh>, instances: &[Instance]) -> Self {
        let bounds = |instance: &Instance| instance.bounds(&meshes[instance.mesh as usize]);
        Self {
            instances: Bvh::new(instances, bounds),
            meshes,
        }
    }

    /// The nearest hit before `limit`, and the position of the copy that it is on.
    pub(crate) fn hit(&self, ray: &Ray, limit: f32) -> Option<(MeshHit, Vec3)> {
        let mut nearest = None;
        self.instances.search(ray, limit, |instance, limit| {
            let mesh = &self.meshes[instance.mesh as usize];
            if let Some(hit) = mesh.hit(&instance.local(ray), *limit) {
                *limit = hit.distance;
                let normal = instance.rotation * hit.normal;
                nearest = Some((MeshHit { normal, ..hit }, instance.position));
            }
        });
        nearest
    }

    pub(crate) fn blocks(&self, ray: &Ray) -> bool {
        let mut is_blocked = false;
        self.instances.search(ray, f32::MAX, |instance, limit| {
            if !is_blocked && self.meshes[instance.mesh as usize].blocks(&instance.local(ray)) {
                *limit = 0.0;
                is_blocked = true;
            }
        });
        is_blocked
    }
}

impl Default for Instances {
    fn default() -> Self {
        Self::new(Vec::new(), &[])
    }
}

impl Instance {
    fn bounds(&self, mesh: &BvhMesh) -> Aabb {
        let own = mesh.bounds();
        let center = self.position + self.scale * (self.rotation * own.center());
        let half = self.scale * own.size() / 2.0;
        let reach = |axis: Vec3| (self.rotation * (half * axis)).abs();
        let half = reach(Vec3::X) + reach(Vec3::Y) + reach(Vec3::Z);
        Aabb::new(center - half, center + half)
    }

    /// A ray as its mesh sees it, with the same distances.
    fn local(&self, ray: &Ray) -> Ray {
        let inward = |vector: Vec3| self.rotation.conjugate() * vector / self.scale;
        Ray::new(inward(ray.origin - self.position), inward(ray.direction))
    }
}
