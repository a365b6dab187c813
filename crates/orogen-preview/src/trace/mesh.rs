//! Coloured triangles, met by the method of Möller and Trumbore.

use glam::{Mat3, Vec3};
use orogen_core::Surface;

use super::bvh::Bvh;
use super::ray::{Aabb, Ray};

/// How far outside a triangle still counts, as a weight, so that no ray slips between two.
const SEAM: f32 = 1e-4;

/// A surface with normals, and a colour at each vertex.
#[derive(Default)]
pub(crate) struct ColoredMesh {
    pub(crate) surface: Surface,
    pub(crate) colors: Vec<Vec3>,
}

/// A model that rays can meet, from either side.
pub(crate) struct BvhMesh {
    model: ColoredMesh,
    triangles: Bvh<[u32; 3]>,
}

#[derive(Clone, Copy)]
pub(crate) struct MeshHit {
    pub(crate) distance: f32,
    pub(crate) normal: Vec3,
    pub(crate) color: Vec3,
}

impl ColoredMesh {
    /// Adds a flat polygon that is convex, with its corners counter-clockwise.
    pub(crate) fn add_face(&mut self, corners: &[Vec3], color: Vec3) {
        let normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]);
        let normal = normal.normalize_or(Vec3::Y);
        self.add_shaded(corners, |_| (normal, color));
    }

    /// The same, with the normal and the colour that `shade` gives each corner.
    pub(crate) fn add_shaded(&mut self, corners: &[Vec3], shade: impl Fn(Vec3) -> (Vec3, Vec3)) {
        let first = self.colors.len() as u32;
        for &corner in corners {
            let (normal, color) = shade(corner);
            self.surface.positions.push(corner);
            self.surface.normals.push(normal);
            self.colors.push(color);
        }
        let fan = (2..corners.len() as u32).map(|last| [first, first + last - 1, first + last]);
        self.surface.triangles.extend(fan);
    }
}

impl BvhMesh {
    pub(crate) fn new(model: ColoredMesh) -> Self {
        let positions = &model.surface.positions;
        let bounds = |&triangle: &[u32; 3]| Aabb::around(corners(positions, triangle));
        Self {
            triangles: Bvh::new(&model.surface.triangles, bounds),
            model,
        }
    }

    pub(crate) fn bounds(&self) -> Aabb {
        self.triangles.bounds()
    }

    /// The nearest hit before `limit`.
    pub(crate) fn hit(&self, ray: &Ray, limit: f32) -> Option<MeshHit> {
        let mut nearest = None;
        self.triangles.search(ray, limit, |&triangle, limit| {
            if let Some((distance, weights)) = self.meet(ray, triangle, *limit) {
                *limit = distance;
                nearest = Some((distance, triangle, weights));
            }
        });
        let (distance, triangle, weights) = nearest?;
        let mix = |values: &[Vec3]| {
            let [a, b, c] = corners(values, triangle);
            Mat3::from_cols(a, b, c) * weights
        };
        Some(MeshHit {
            distance,
            normal: mix(&self.model.surface.normals).normalize_or(Vec3::Y),
            color: mix(&self.model.colors),
        })
    }

    pub(crate) fn blocks(&self, ray: &Ray) -> bool {
        let mut is_blocked = false;
        self.triangles.search(ray, f32::MAX, |&triangle, limit| {
            if self.meet(ray, triangle, *limit).is_some() {
                *limit = 0.0;
                is_blocked = true;
            }
        });
        is_blocked
    }

    /// The distance to a triangle, and its corners' weights there.
    #[inline]
    fn meet(&self, ray: &Ray, triangle: [u32; 3], limit: f32) -> Option<(f32, Vec3)> {
        let [a, b, c] = corners(&self.model.surface.positions, triangle);
        let across = ray.direction.cross(c - a);
        let scale = (b - a).dot(across).recip();
        let offset = ray.origin - a;
        let up = offset.cross(b - a);
        let u = offset.dot(across) * scale;
        let v = ray.direction.dot(up) * scale;
        let distance = (c - a).dot(up) * scale;
        let weights = Vec3::new(1.0 - u - v, u, v);
        let is_inside = weights.cmpge(Vec3::splat(-SEAM)).all();
        (is_inside && distance > 0.0 && distance < limit).then_some((distance, weights))
    }
}

#[inline]
fn corners(values: &[Vec3], [a, b, c]: [u32; 3]) -> [Vec3; 3] {
    [values[a as usize], values[b as usize], values[c as usize]]
}
