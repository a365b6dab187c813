//! Normals and tangents of a triangle mesh.

use glam::Vec3;
use orogen_core::Surface;
use rayon::prelude::*;

pub use crate::mikktspace::add_tangents;
use crate::{Normals, unit};

/// The normal at each vertex, from the faces around it.
pub fn normals(positions: &[Vec3], triangles: &[[u32; 3]], method: Normals) -> Vec<Vec3> {
    let mut sums = vec![Vec3::ZERO; positions.len()];
    for triangle in triangles {
        let corners = triangle.map(|vertex| positions[vertex as usize]);
        let shares = shares(corners, method);
        for (&vertex, share) in triangle.iter().zip(shares) {
            sums[vertex as usize] += share;
        }
    }
    sums.par_iter_mut().for_each(|sum| *sum = unit(*sum));
    sums
}

/// What a face adds to the normal of each of its corners.
#[inline]
fn shares([a, b, c]: [Vec3; 3], method: Normals) -> [Vec3; 3] {
    let at_a = method.share(b - a, c - a);
    match method {
        Normals::Angle => [at_a, method.share(c - b, a - b), method.share(a - c, b - c)],
        Normals::Smooth | Normals::FaceAverage | Normals::Area | Normals::Flat => [at_a; 3],
    }
}

/// The surface with three vertices of its own for each face, which carry the face's normal.
pub fn flatten(surface: &Surface) -> Surface {
    let triangles = (0..surface.triangles.len() as u32).map(|face| [0, 1, 2].map(|i| 3 * face + i));
    let mut flat = surface.select(surface.triangles.as_flattened(), triangles.collect());
    let faces = flat.positions.as_chunks().0.iter();
    flat.normals = faces
        .flat_map(|&[a, b, c]| [unit((b - a).cross(c - a)); 3])
        .collect();
    flat
}
