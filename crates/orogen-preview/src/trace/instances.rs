//! Many copies of a few shapes.

use glam::{Quat, Vec3};

use super::bvh::Bvh;
use super::group::MeshGroup;
use super::mesh::MeshHit;
use super::ray::{Aabb, Ray};

/// The meshes of its shapes have tags of the type `T`, and its instances of the type `U`.
pub(crate) struct Instances<'a, T, U> {
    shapes: &'a [MeshGroup<'a, T>],
    instances: Bvh<Instance<U>>,
}

/// A shape that is scaled, turned and then moved.
#[derive(Clone, Copy)]
pub(crate) struct Instance<U> {
    pub(crate) position: Vec3,
    pub(crate) scale: f32,
    pub(crate) rotation: Quat,
    /// The number of its shape.
    pub(crate) shape: u32,
    pub(crate) tag: U,
}

/// A hit in the space of an instance's shape.
pub(crate) struct InstanceHit<'a, T, U> {
    pub(crate) hit: MeshHit<'a>,
    pub(crate) tag: &'a T,
    pub(crate) instance: Instance<U>,
}

impl<'a, T: Sync, U: Copy + Send + Sync> Instances<'a, T, U> {
    pub(crate) fn new(shapes: &'a [MeshGroup<'a, T>], instances: &[Instance<U>]) -> Self {
        let bounds =
            |instance: &Instance<U>| instance.placed(shapes[instance.shape as usize].bounds());
        Self {
            instances: Bvh::new(instances, bounds),
            shapes,
        }
    }

    /// The nearest hit before `limit` that `is_solid`.
    pub(crate) fn hit(
        &self,
        ray: &Ray,
        limit: f32,
        is_solid: impl Fn(&T, &MeshHit) -> bool,
    ) -> Option<InstanceHit<'a, T, U>> {
        let mut nearest = None;
        self.instances.search(ray, limit, |&instance, limit| {
            let shape = &self.shapes[instance.shape as usize];
            if let Some((hit, tag)) = shape.hit(&instance.local(ray), *limit, |_| true, &is_solid) {
                *limit = hit.distance;
                nearest = Some(InstanceHit { hit, tag, instance });
            }
        });
        nearest
    }

    /// Whether any hit before `limit` `is_solid`, other than on an instance at `spared`.
    pub(crate) fn blocks(
        &self,
        ray: &Ray,
        limit: f32,
        spared: Option<Vec3>,
        is_solid: impl Fn(&T, &MeshHit) -> bool,
    ) -> bool {
        let mut is_blocked = false;
        self.instances.search(ray, limit, |instance, limit| {
            let shape = &self.shapes[instance.shape as usize];
            if spared != Some(instance.position)
                && shape.blocks(&instance.local(ray), *limit, |_| true, &is_solid)
            {
                *limit = 0.0;
                is_blocked = true;
            }
        });
        is_blocked
    }
}

impl<U> Instance<U> {
    /// The box around it, if its shape has this one.
    fn placed(&self, own: Aabb) -> Aabb {
        let center = self.position + self.scale * (self.rotation * own.center());
        let half = self.scale * own.size() / 2.0;
        let reach = |axis: Vec3| (self.rotation * (half * axis)).abs();
        let half = reach(Vec3::X) + reach(Vec3::Y) + reach(Vec3::Z);
        Aabb::new(center - half, center + half)
    }

    /// A ray as its shape sees it, with the same distances.
    fn local(&self, ray: &Ray) -> Ray {
        let inward = |vector: Vec3| self.rotation.conjugate() * vector / self.scale;
        Ray::new(inward(ray.origin - self.position), inward(ray.direction))
    }
}
