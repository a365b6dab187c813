//! A depth-buffered triangle rasteriser.

use glam::{UVec2, Vec2, Vec3, Vec3Swizzles};
use orogen_core::{Heights, Window};

/// Draws triangles whose corners are pixels and a nearness, and returns each pixel's nearness.
/// `plot` takes a pixel's number, its triangle and the corners' weights, whenever a nearer one covers it.
pub(crate) fn rasterise(
    size: UVec2,
    points: &[Vec3],
    triangles: &[[u32; 3]],
    mut plot: impl FnMut(usize, [u32; 3], Vec3),
) -> Heights {
    let whole = Window::whole(size);
    let mut nearness = Heights::filled(whole, f32::MIN);
    for &triangle in triangles {
        let corners = triangle.map(|vertex| points[vertex as usize]);
        let [a, b, c] = corners.map(Vec3::xy);
        let start = (a.min(b).min(c) + 0.5).as_uvec2();
        let covered = Window {
            start,
            end: (a.max(b).max(c) + 0.5).as_uvec2().min(size).max(start),
        };
        for pixel in covered.samples() {
            let at: Vec2 = pixel.as_vec2() + 0.5;
            let areas = Vec3::new(
                (b - at).perp_dot(c - at),
                (c - at).perp_dot(a - at),
                (a - at).perp_dot(b - at),
            );
            let weights = areas / areas.element_sum();
            let (near, index) = (
                weights.dot(corners.map(|corner| corner.z).into()),
                whole.index(pixel),
            );
            if weights.cmpge(Vec3::ZERO).all() && near > nearness.values()[index] {
                nearness.values_mut()[index] = near;
                plot(index, triangle, weights);
            }
        }
    }
    nearness
}
