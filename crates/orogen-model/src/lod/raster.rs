//! An orthographic rasteriser, which finds the unlit colour and the normal at each pixel.

use glam::{Mat3, UVec2, Vec2, Vec3, Vec3Swizzles, Vec4Swizzles};
use orogen_core::{Rect, Window};

use super::sampler::MaterialSampler;
use crate::mesh::color_at;
use crate::model::Primitive;

/// What a picture shows.
#[derive(Clone, Copy)]
pub(super) struct Projection {
    /// Its columns are the picture's right, its top, and the way to the viewer.
    pub(super) axes: Mat3,
    /// The metres that the picture spans along the first two.
    pub(super) rect: Rect,
    /// Its columns and rows.
    pub(super) size: UVec2,
    /// Whether images are filtered over a whole pixel, as an engine would.
    pub(super) is_filtered: bool,
}

/// The nearest thing at one pixel.
#[derive(Clone, Copy)]
pub(super) struct Fragment {
    /// Metres towards the viewer.
    pub(super) depth: f32,
    /// In linear light.
    pub(super) color: Vec3,
    /// The part of that which comes from vertex colours.
    pub(super) tint: Vec3,
    pub(super) normal: Vec3,
    pub(super) material: usize,
}

impl Projection {
    /// One that just holds `primitives`, seen from `viewer` with `top` roughly at the top.
    pub(super) fn around(primitives: &[Primitive], viewer: Vec3, top: Vec3, side: u32) -> Self {
        let right = top.cross(viewer).normalize();
        let axes = Mat3::from_cols(right, viewer.cross(right), viewer);
        let positions = primitives.iter().flat_map(|it| &it.surface.positions);
        Self {
            axes,
            rect: Rect::around(positions.map(|&at| axes.transpose_mul_vec3(at).xy())),
            size: UVec2::splat(side),
            is_filtered: false,
        }
    }

    /// Each pixel, top row first.
    pub(super) fn render(
        &self,
        primitives: &[Primitive],
        samplers: &[MaterialSampler],
    ) -> Vec<Option<Fragment>> {
        let mut pixels = vec![None; Window::whole(self.size).area()];
        for primitive in primitives {
            let positions = primitive.surface.positions.iter();
            let projected: Vec<Vec3> = positions.map(|&at| self.project(at)).collect();
            for &triangle in &primitive.surface.triangles {
                let corners = triangle.map(|vertex| projected[vertex as usize]);
                let sampler = &samplers[primitive.material];
                self.draw(primitive, triangle, corners, sampler, &mut pixels);
            }
        }
        pixels
    }

    /// The number of pixels that show something.
    pub(super) fn coverage(&self, primitives: &[Primitive], samplers: &[MaterialSampler]) -> f32 {
        self.render(primitives, samplers).iter().flatten().count() as f32
    }

    /// The mean of the vertex colours that show, if any do.
    pub(super) fn mean_tint(
        &self,
        primitives: &[Primitive],
        samplers: &[MaterialSampler],
    ) -> Option<Vec3> {
        let pixels = self.render(primitives, samplers);
        let tints = pixels.iter().flatten().map(|fragment| fragment.tint);
        let count = tints.clone().count();
        (count > 0).then(|| tints.sum::<Vec3>() / count as f32)
    }

    /// A column, a row and a depth.
    fn project(&self, position: Vec3) -> Vec3 {
        let seen = self.axes.transpose_mul_vec3(position);
        let Rect { min, max } = self.rect;
        let share = Vec2::new(seen.x - min.x, max.y - seen.y) / (max - min);
        (share * self.size.as_vec2()).extend(seen.z)
    }

    fn draw(
        &self,
        primitive: &Primitive,
        triangle: [u32; 3],
        corners: [Vec3; 3],
        sampler: &MaterialSampler,
        pixels: &mut [Option<Fragment>],
    ) {
        let [a, b, c] = corners.map(Vec3::xy);
        // Rows count downwards, so a front's area is negative.
        let area = (b - a).perp_dot(c - a);
        if !(area < 0.0 || area > 0.0 && sampler.is_double_sided) {
            return;
        }
        let surface = &primitive.surface;
        let uvs = (surface.uvs.first()).map(|uvs| triangle.map(|vertex| uvs[vertex as usize]));
        let [uv_a, uv_b, uv_c] = uvs.unwrap_or_default();
        let uv_area = (uv_b - uv_a).perp_dot(uv_c - uv_a);
        let width = f32::from(self.is_filtered) * (uv_area / area).abs().sqrt();
        let depths = Vec3::from(corners.map(|corner| corner.z));
        let colors = triangle.map(|vertex| color_at(surface, vertex));
        let normals = triangle.map(|vertex| -area.signum() * surface.normals[vertex as usize]);

        let start = (a.min(b).min(c) + 0.5).as_uvec2().min(self.size);
        let end = (a.max(b).max(c) + 0.5).as_uvec2().min(self.size);
        for at in Window::new(start.x..end.x, start.y..end.y).samples() {
            let [a, b, c] = [a, b, c].map(|corner| corner - (at.as_vec2() + 0.5));
            let shares = Vec3::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b)) / area;
            if shares.min_element() < 0.0 {
                continue;
            }
            let depth = shares.dot(depths);
            let pixel = &mut pixels[Window::whole(self.size).index(at)];
            if pixel.is_some_and(|nearest| nearest.depth >= depth) {
                continue;
            }
            let uv = shares.x * uv_a + shares.y * uv_b + shares.z * uv_c;
            let tint = shares.x * colors[0] + shares.y * colors[1] + shares.z * colors[2];
            let color = tint * sampler.sample(uv, width);
            if color.w >= sampler.cutoff {
                *pixel = Some(Fragment {
                    depth,
                    color: color.xyz(),
                    tint: tint.xyz(),
                    normal: shares.x * normals[0] + shares.y * normals[1] + shares.z * normals[2],
                    material: primitive.material,
                });
            }
        }
    }
}
