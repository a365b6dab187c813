//! Triangles, met by the method of Möller and Trumbore.

use std::borrow::Cow;
use std::ops::{Add, Mul};

use glam::{U16Vec4, Vec2, Vec3, Vec4};
use orogen_core::Surface;

use super::bvh::Bvh;
use super::ray::{Aabb, Ray};

/// How far outside a triangle still counts, as a weight, so that no ray slips between two.
const SEAM: f32 = 1e-4;

/// A surface that rays can meet, from either side.
pub(crate) struct BvhMesh<'a> {
    surface: Cow<'a, Surface>,
    triangles: Bvh<[u32; 3]>,
}

/// A point on a triangle.
#[derive(Clone, Copy)]
pub(crate) struct MeshHit<'a> {
    pub(crate) distance: f32,
    /// Whether the ray came from behind the triangle.
    pub(crate) is_back: bool,
    surface: &'a Surface,
    triangle: [u32; 3],
    /// Those of the triangle's corners.
    weights: Vec3,
}

impl<'a> BvhMesh<'a> {
    pub(crate) fn new(surface: Cow<'a, Surface>) -> Self {
        let bounds = |&triangle: &[u32; 3]| Aabb::around(corners(&surface.positions, triangle));
        Self {
            triangles: Bvh::new(&surface.triangles, bounds),
            surface,
        }
    }

    pub(crate) fn bounds(&self) -> Aabb {
        self.triangles.bounds()
    }

    /// Offers `visit` the hits before `limit`, which it may lower.
    #[inline]
    pub(super) fn search<'m>(
        &'m self,
        ray: &Ray,
        limit: &mut f32,
        mut visit: impl FnMut(MeshHit<'m>, &mut f32),
    ) {
        let mut lowest = *limit;
        self.triangles.search(ray, lowest, |&triangle, limit| {
            if let Some(hit) = self.meet(ray, triangle, *limit) {
                visit(hit, limit);
                lowest = *limit;
            }
        });
        *limit = lowest;
    }

    #[inline]
    fn meet(&self, ray: &Ray, triangle: [u32; 3], limit: f32) -> Option<MeshHit<'_>> {
        let [a, b, c] = corners(&self.surface.positions, triangle);
        let across = ray.direction.cross(c - a);
        let scale = (b - a).dot(across).recip();
        let offset = ray.origin - a;
        let up = offset.cross(b - a);
        let u = offset.dot(across) * scale;
        let v = ray.direction.dot(up) * scale;
        let distance = (c - a).dot(up) * scale;
        let weights = Vec3::new(1.0 - u - v, u, v);
        let is_inside = weights.cmpge(Vec3::splat(-SEAM)).all();
        (is_inside && distance > 0.0 && distance < limit).then_some(MeshHit {
            distance,
            is_back: scale < 0.0,
            surface: &self.surface,
            triangle,
            weights,
        })
    }
}

impl MeshHit<'_> {
    pub(crate) fn normal(&self) -> Vec3 {
        let normal = self.mix(corners(&self.surface.normals, self.triangle));
        normal.normalize_or(Vec3::Y)
    }

    /// The normal of the flat triangle, on the side that the ray came from.
    pub(crate) fn face_normal(&self) -> Vec3 {
        let normal = self.area_normal().normalize_or(Vec3::Y);
        if self.is_back { -normal } else { normal }
    }

    /// Its vertex colour in linear light, if the surface has those.
    pub(crate) fn color(&self) -> Option<Vec4> {
        let colors = &self.surface.colors;
        let decode = |color| U16Vec4::from(color).as_vec4() / f32::from(u16::MAX);
        (!colors.is_empty()).then(|| self.mix(corners(colors, self.triangle).map(decode)))
    }

    /// Its texture coordinates in a set, or 0 if the surface has no such set.
    #[inline]
    pub(crate) fn uv(&self, set: usize) -> Vec2 {
        self.mix(self.corner_uvs(set))
    }

    /// By how much the first texture coordinates grow in a metre.
    pub(crate) fn uv_density(&self) -> f32 {
        let [a, b, c] = self.corner_uvs(0);
        ((b - a).perp_dot(c - a).abs() / self.area_normal().length()).sqrt()
    }

    /// The directions in which the first u grows and v falls, as a normal map's red and green do.
    pub(crate) fn tangent_frame(&self) -> [Vec3; 2] {
        let [a, b, c] = corners(&self.surface.positions, self.triangle);
        let [at_a, at_b, at_c] = self.corner_uvs(0);
        let (to_b, to_c) = (at_b - at_a, at_c - at_a);
        let along_u = (b - a) * to_c.y - (c - a) * to_b.y;
        let along_v = (c - a) * to_b.x - (b - a) * to_c.x;
        let sign = to_b.perp_dot(to_c).signum();
        let normal = self.normal();
        let upright = |axis: Vec3| axis.reject_from_normalized(normal).normalize_or_zero();
        [sign * along_u, -sign * along_v].map(upright)
    }

    #[inline]
    fn corner_uvs(&self, set: usize) -> [Vec2; 3] {
        let uvs = self.surface.uvs.get(set);
        uvs.map_or([Vec2::ZERO; 3], |uvs| corners(uvs, self.triangle))
    }

    fn area_normal(&self) -> Vec3 {
        let [a, b, c] = corners(&self.surface.positions, self.triangle);
        (b - a).cross(c - a)
    }

    #[inline]
    fn mix<T: Add<Output = T> + Mul<f32, Output = T>>(&self, [a, b, c]: [T; 3]) -> T {
        a * self.weights.x + b * self.weights.y + c * self.weights.z
    }
}

#[inline]
fn corners<T: Copy>(values: &[T], [a, b, c]: [u32; 3]) -> [T; 3] {
    [values[a as usize], values[b as usize], values[c as usize]]
}
