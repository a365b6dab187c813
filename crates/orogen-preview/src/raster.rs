//! A depth-buffered triangle rasteriser.

use glam::{UVec2, Vec2, Vec3, Vec3Swizzles};
use orogen_core::{Heights, Window};

/// Draws triangles whose corners are pixels and a nearness. Whenever a nearer triangle covers a
/// pixel, `plot` takes the pixel's number and the triangle.
pub(crate) fn rasterise(
    size: UVec2,
    points: &[Vec3],
    triangles: &[[u32; 3]],
    mut plot: impl FnMut(usize, [u32; 3]),
) {
    let whole = Window::whole(size);
    let mut nearness = Heights::filled(whole, f32::MIN);
    for &triangle in triangles {
        let corners = triangle.map(|vertex| points[vertex as usize]);
        let outline = corners.map(Vec3::xy);
        let at_corners = Vec3::from(corners.map(|corner| corner.z));
        for pixel in bounds(outline, size).samples() {
            let weights = weights(outline, pixel.as_vec2() + 0.5);
            let near = weights.dot(at_corners);
            let index = whole.index(pixel);
            if weights.cmpge(Vec3::ZERO).all() && near > nearness.values()[index] {
                nearness.values_mut()[index] = near;
                plot(index, triangle);
            }
        }
    }
}

/// The pixels whose centres may lie in a triangle.
#[inline]
fn bounds([a, b, c]: [Vec2; 3], size: UVec2) -> Window {
    let start = (a.min(b).min(c) + 0.5).as_uvec2();
    let end = (a.max(b).max(c) + 0.5).as_uvec2();
    Window {
        start,
        end: end.min(size).max(start),
    }
}

/// The corners' weights at a point. One is negative if it lies outside.
#[inline]
fn weights(corners: [Vec2; 3], at: Vec2) -> Vec3 {
    let [a, b, c] = corners.map(|corner| corner - at);
    let areas = Vec3::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b));
    areas / areas.element_sum()
}
