//! Joining, trimming and measuring surfaces.

use std::collections::{BTreeMap, HashMap};

use glam::{U16Vec4, Vec3, Vec4};
use orogen_core::Surface;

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

/// The colour of a vertex in linear RGBA, which is white if the surface has none.
pub(crate) fn color_at(surface: &Surface, vertex: u32) -> Vec4 {
    let stored = surface.colors.get(vertex as usize).unwrap_or(&WHITE);
    U16Vec4::from(*stored).as_vec4() / f32::from(u16::MAX)
}

/// The lowest and the highest corner of the box around some points.
pub(crate) fn box_around(points: impl Iterator<Item = Vec3>) -> (Vec3, Vec3) {
    points.fold((Vec3::INFINITY, Vec3::NEG_INFINITY), |(min, max), at| {
        (min.min(at), max.max(at))
    })
}

pub(crate) fn area([a, b, c]: [Vec3; 3]) -> f32 {
    0.5 * (b - a).cross(c - a).length()
}

/// Each triangle, with each corner replaced by the first vertex at its position.
pub(crate) fn welded_triangles(surface: &Surface) -> Vec<[u32; 3]> {
    let mut firsts = HashMap::new();
    let first = |(vertex, at): (u32, &Vec3)| {
        // Adding 0 takes the sign off -0.
        let bits = (*at + 0.0).to_array().map(f32::to_bits);
        *firsts.entry(bits).or_insert(vertex)
    };
    let firsts: Vec<u32> = (0..).zip(&surface.positions).map(first).collect();
    let weld = |triangle: &[u32; 3]| triangle.map(|vertex| firsts[vertex as usize]);
    surface.triangles.iter().map(weld).collect()
}

/// The triangles of each connected component. Vertices at one position are connected.
pub(crate) fn components(surface: &Surface) -> Vec<Vec<[u32; 3]>> {
    fn root(parents: &mut [u32], mut vertex: u32) -> u32 {
        while parents[vertex as usize] != vertex {
            parents[vertex as usize] = parents[parents[vertex as usize] as usize];
            vertex = parents[vertex as usize];
        }
        vertex
    }
    let welded = welded_triangles(surface);
    let mut parents: Vec<u32> = (0..surface.positions.len() as u32).collect();
    for triangle in &welded {
        let [a, b, c] = triangle.map(|vertex| root(&mut parents, vertex));
        parents[b as usize] = a;
        parents[c as usize] = a;
    }
    let mut components = BTreeMap::<u32, Vec<[u32; 3]>>::new();
    for (&[first, ..], &triangle) in welded.iter().zip(&surface.triangles) {
        let component = components.entry(root(&mut parents, first)).or_default();
        component.push(triangle);
    }
    components.into_values().collect()
}

/// The surface with each triangle again, facing the other way on the same vertices.
///
/// Engines turn the normal round on the back of a double-sided material, which would darken half
/// of a crown's cards. These backs keep the normals of their fronts.
pub(crate) fn with_backs(mut surface: Surface) -> Surface {
    let sides = |&[a, b, c]: &[u32; 3]| [[a, b, c], [a, c, b]];
    surface.triangles = surface.triangles.iter().flat_map(sides).collect();
    surface
}
