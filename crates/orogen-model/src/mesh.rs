//! Joining, trimming and measuring surfaces.

use glam::{Vec3, Vec4};
use orogen_core::Surface;

use crate::model::Primitive;

const WHITE: [u16; 4] = [u16::MAX; 4];

/// Linear RGBA, as a vertex holds it.
pub(crate) fn vertex_color(color: Vec4) -> [u16; 4] {
    let scaled = color.clamp(Vec4::ZERO, Vec4::ONE) * f32::from(u16::MAX);
    (scaled + 0.5).as_u16vec4().into()
}

/// Adds `other` to `surface`. Unless one is empty, they differ at most in having colours.
pub(crate) fn append(surface: &mut Surface, other: &Surface) {
    let first = surface.positions.len();
    surface.positions.extend(&other.positions);
    surface.normals.extend(&other.normals);
    surface.tangents.extend(&other.tangents);
    surface.uvs.resize(other.uvs.len(), Vec::new());
    for (set, other_set) in surface.uvs.iter_mut().zip(&other.uvs) {
        set.extend(other_set);
    }
    if !surface.colors.is_empty() || !other.colors.is_empty() {
        surface.colors.resize(first, WHITE);
        surface.colors.extend(&other.colors);
        surface.colors.resize(surface.positions.len(), WHITE);
    }
    let moved = |triangle: &[u32; 3]| triangle.map(|vertex| first as u32 + vertex);
    surface.triangles.extend(other.triangles.iter().map(moved));
}

/// Some triangles on the vertices of `surface`, with only those vertices that they use.
pub(crate) fn compacted(surface: &Surface, triangles: &[[u32; 3]]) -> Surface {
    let mut numbers = vec![None; surface.positions.len()];
    let mut used = Vec::new();
    let mut renumber = |vertex: u32| {
        *numbers[vertex as usize].get_or_insert_with(|| {
            used.push(vertex);
            used.len() as u32 - 1
        })
    };
    let triangles = triangles.iter().map(|it| it.map(&mut renumber)).collect();
    surface.select(&used, triangles)
}

/// The positions of a triangle's corners.
pub(crate) fn corners(surface: &Surface, triangle: [u32; 3]) -> [Vec3; 3] {
    triangle.map(|vertex| surface.positions[vertex as usize])
}

/// The lowest and the highest corner of the box around some primitives.
pub(crate) fn bounds<'a>(primitives: impl IntoIterator<Item = &'a Primitive>) -> (Vec3, Vec3) {
    let boxes = primitives.into_iter().map(|it| it.surface.bounds());
    boxes.fold((Vec3::INFINITY, Vec3::NEG_INFINITY), |all, one| {
        (all.0.min(one.0), all.1.max(one.1))
    })
}
