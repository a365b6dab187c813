//! Several meshes, each with a tag that says what it is.

use super::bvh::Bvh;
use super::mesh::{BvhMesh, MeshHit};
use super::ray::{Aabb, Ray};

pub(crate) struct MeshGroup<'a, T> {
    meshes: Vec<(BvhMesh<'a>, T)>,
    numbers: Bvh<usize>,
}

impl<'a, T: Sync> MeshGroup<'a, T> {
    pub(crate) fn new(meshes: Vec<(BvhMesh<'a>, T)>) -> Self {
        let numbers: Vec<usize> = (0..meshes.len()).collect();
        Self {
            numbers: Bvh::new(&numbers, |&number| meshes[number].0.bounds()),
            meshes,
        }
    }

    pub(crate) fn with(mut self, more: Vec<(BvhMesh<'a>, T)>) -> Self {
        self.meshes.extend(more);
        Self::new(self.meshes)
    }

    pub(crate) fn bounds(&self) -> Aabb {
        self.numbers.bounds()
    }

    /// The nearest hit before `limit` that `is_solid`, on a mesh that `is_wanted`.
    #[inline]
    pub(crate) fn hit(
        &self,
        ray: &Ray,
        limit: f32,
        is_wanted: impl Fn(&T) -> bool,
        is_solid: impl Fn(&T, &MeshHit) -> bool,
    ) -> Option<(MeshHit<'_>, &T)> {
        let mut nearest = None;
        self.search(ray, limit, is_wanted, |hit, tag, limit| {
            if is_solid(tag, &hit) {
                *limit = hit.distance;
                nearest = Some((hit, tag));
            }
        });
        nearest
    }

    /// Whether there is any such hit.
    #[inline]
    pub(crate) fn blocks(
        &self,
        ray: &Ray,
        limit: f32,
        is_wanted: impl Fn(&T) -> bool,
        is_solid: impl Fn(&T, &MeshHit) -> bool,
    ) -> bool {
        let mut is_blocked = false;
        self.search(ray, limit, is_wanted, |hit, tag, limit| {
            if is_solid(tag, &hit) {
                *limit = 0.0;
                is_blocked = true;
            }
        });
        is_blocked
    }

    /// Visits the hits before `limit` on the meshes that are wanted. A visit may lower the limit.
    #[inline]
    fn search<'s>(
        &'s self,
        ray: &Ray,
        limit: f32,
        is_wanted: impl Fn(&T) -> bool,
        mut visit: impl FnMut(MeshHit<'s>, &'s T, &mut f32),
    ) {
        self.numbers.search(ray, limit, |&number, limit| {
            let (mesh, tag) = &self.meshes[number];
            if is_wanted(tag) {
                mesh.search(ray, limit, |hit, limit| visit(hit, tag, limit));
            }
        });
    }
}
