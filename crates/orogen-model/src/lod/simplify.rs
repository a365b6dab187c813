//! Solid surfaces with fewer triangles, by meshopt's edge collapses.

use std::f32::consts::PI;

use meshopt::SimplifyOptions;
use orogen_core::Surface;

use crate::mesh::{area, box_around, color_at, compacted, components, corners};

/// How much a change of the normal, of the texture coordinates and of the colour each count.
const WEIGHTS: [f32; 8] = [0.1, 0.1, 0.1, 0.15, 0.15, 0.2, 0.2, 0.2];

/// The surface within about `error` metres, without its parts that are smaller than that.
pub(crate) fn simplified(surface: &Surface, error: f32) -> Surface {
    let attributes = |vertex: usize| {
        let normal = surface.normals.get(vertex).copied().unwrap_or_default();
        let uv = surface
            .uvs
            .first()
            .map(|set| set[vertex])
            .unwrap_or_default();
        let color = color_at(surface, vertex as u32);
        [
            normal.x, normal.y, normal.z, uv.x, uv.y, color.x, color.y, color.z,
        ]
    };
    let attributes: Vec<_> = (0..surface.positions.len()).map(attributes).collect();
    let positions: Vec<[f32; 3]> = surface.positions.iter().map(|at| at.to_array()).collect();
    let indices = meshopt::simplify_with_attributes_and_locks_decoder(
        surface.triangles.as_flattened(),
        &positions,
        attributes.as_flattened(),
        &WEIGHTS,
        size_of_val(&WEIGHTS),
        &vec![false; positions.len()],
        0,
        error,
        SimplifyOptions::ErrorAbsolute
            | SimplifyOptions::ErrorClamped
            | SimplifyOptions::Permissive
            | SimplifyOptions::Prune,
        None,
    );
    compacted(surface, indices.as_chunks().0)
}

/// The surface without its connected parts that are thinner than so many metres, but for the
/// largest. Edge collapses leave a long twig three sides, however thin it is.
pub(super) fn without_twigs(surface: &Surface, thickness: f32) -> Surface {
    let area_of = |part: &[[u32; 3]]| part.iter().map(|&it| area(corners(surface, it))).sum();
    let mut parts = components(surface);
    let trunk = parts.iter().map(|part| area_of(part)).fold(0.0, f32::max);
    parts.retain(|part| {
        let (min, max) = box_around(part.iter().flat_map(|&it| corners(surface, it)));
        area_of(part) >= trunk.min(PI * thickness * min.distance(max))
    });
    compacted(surface, &parts.concat())
}
