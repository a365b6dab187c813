//! The full surface's normals, in a coarse mesh's tangent space.

use glam::{Mat3, Vec3};
use orogen_core::Window;
use orogen_normals::grid::tangent;

use crate::raster;
use crate::triangulation::Triangulation;

/// One linear RGB texel for each sample of `window`, with green towards the top of the image.
/// Those in holes are flat.
pub(crate) fn bake(normals: &[Vec3], window: Window, mesh: &Triangulation) -> Vec<[u8; 3]> {
    let mut texels = vec![encode(Vec3::Z); window.area()];
    for &triangle in &mesh.triangles {
        let corners = mesh.corners(triangle);
        let at_corners = corners.map(|corner| normals[window.index(corner)]);
        let tangents = at_corners.map(|normal| Vec3::from_slice(&tangent(normal)));
        raster::cover(corners, window, |at, weights| {
            let frame = tangent_frame(blend(at_corners, weights), blend(tangents, weights));
            let index = window.index(at);
            texels[index] = encode(frame.transpose() * normals[index]);
        });
    }
    texels
}

#[inline]
fn blend(values: [Vec3; 3], weights: [i64; 3]) -> Vec3 {
    (0..3).map(|i| values[i] * weights[i] as f32).sum()
}

/// The axes that a renderer makes of an interpolated normal and tangent.
#[inline]
fn tangent_frame(normal: Vec3, tangent: Vec3) -> Mat3 {
    let normal = normal.normalize_or(Vec3::Y);
    let tangent = tangent.reject_from_normalized(normal).normalize_or(Vec3::X);
    Mat3::from_cols(tangent, normal.cross(tangent), normal)
}

#[inline]
fn encode(normal: Vec3) -> [u8; 3] {
    normal.to_array().map(|part| (127.5 * part + 128.0) as u8)
}
