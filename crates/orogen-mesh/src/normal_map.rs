//! The full surface's normals, in a coarse mesh's tangent space.

use glam::{Mat3, Vec3};
use orogen_core::Window;
use orogen_normals::grid::tangent;

use crate::{Triangulation, raster};

/// One linear RGB texel for each sample of `window`, with green towards the top of the image.
pub(crate) fn bake(normals: &[Vec3], window: Window, mesh: &Triangulation) -> Vec<[u8; 3]> {
    let mut texels = vec![[0; 3]; window.area()];
    for &triangle in &mesh.triangles {
        let corners = mesh.corners(triangle);
        let at_corners = corners.map(|corner| normals[window.index(corner)]);
        let tangents = at_corners.map(|normal| Vec3::from_slice(&tangent(normal)));
        raster::cover(corners, window, |at, weights| {
            let blend =
                |values: [Vec3; 3]| (0..3).map(|i| values[i] * weights[i] as f32).sum::<Vec3>();
            let normal = blend(at_corners).normalize_or(Vec3::Y);
            let along = blend(tangents)
                .reject_from_normalized(normal)
                .normalize_or(Vec3::X);
            let local = Mat3::from_cols(along, normal.cross(along), normal).transpose()
                * normals[window.index(at)];
            texels[window.index(at)] = local.to_array().map(|part| (127.5 * part + 128.0) as u8);
        });
    }
    texels
}
