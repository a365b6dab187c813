//! The heights of a level of detail under some points.

use glam::{DVec3, UVec2, Vec2, Vec3Swizzles};
use orogen_core::{Index, Rect};
use orogen_work::{Cancel, Cancelled};

use crate::raster::weights;
use crate::triangulation::Triangulation;

/// The triangles that are handled between two looks at the cancellation.
const BATCH: usize = 128;

/// The height at each of `points` of a mesh whose samples lie where `vertex` says. A point that is
/// more than `reach` metres from the box around every face has none.
pub fn drape(
    points: &[Vec2],
    mesh: &Triangulation,
    vertex: impl Fn(UVec2) -> DVec3 + Copy,
    reach: f32,
    cancel: Cancel,
) -> Result<Vec<Option<f32>>, Cancelled> {
    let index = Index::new(points.iter().map(|&at| Rect::around([at])).zip(0_usize..));
    // Each point takes the face that it lies farthest within.
    let mut insides = vec![f64::NEG_INFINITY; points.len()];
    let mut draped = vec![None; points.len()];
    for batch in mesh.triangles.chunks(BATCH) {
        cancel.check()?;
        for &triangle in batch {
            let face = mesh.corners(triangle).map(vertex);
            let around = Rect::around(face.map(|corner| corner.xz().as_vec2())).grown(reach);
            for (_, number) in index.entries_meeting(around) {
                let weights = weights(face, points[number].as_dvec2());
                if weights.is_finite() && weights.min_element() > insides[number] {
                    insides[number] = weights.min_element();
                    draped[number] = Some(weights.dot(face.map(|corner| corner.y).into()) as f32);
                }
            }
        }
    }
    Ok(draped)
}
