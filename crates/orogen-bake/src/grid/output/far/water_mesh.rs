//! What a far tile shows of its water: a mesh, and paint for the streams that are too narrow for one.

use std::collections::HashMap;

use glam::{Vec3, Vec3Swizzles};
use orogen_core::Surface;

use super::colors::NodeColors;
use super::fit::FarFace;
use super::mesh::FarMesh;
use super::water::CoarseWater;
use crate::grid::output::water::{Attributes, Bed, add_vertex, distant_color, manning};

/// A shore keeps this share of a side from both its ends, so no triangle collapses.
const CLEARANCE: f32 = 0.02;
/// The metres of water that a painted stream is taken to have.
const STREAM_DEPTH: f32 = 0.8;

/// The wet part of each of the ground's triangles, lifted to the water's level.
pub(super) fn water_surface(mesh: &FarMesh) -> Surface {
    let normals = normals(mesh);
    let mut surface = Surface::default();
    let mut numbers = HashMap::new();
    // A vertex is named by a wet vertex of the ground, and by the dry one that it lies towards.
    let mut number = |[wet, other]: [u32; 2]| {
        *numbers.entry([wet, other]).or_insert_with(|| {
            let (position, water) = vertex(mesh, [wet, other], normals[wet as usize]);
            add_vertex(&mut surface, position, &water, Bed::Ground)
        })
    };
    let is_wet = |vertex: u32| mesh.vertices[vertex as usize].water.is_some();
    let mut triangles = Vec::new();
    for &[a, b, c] in mesh.triangles() {
        let mut polygon = Vec::new();
        for [from, to] in [[a, b], [b, c], [c, a]] {
            match (is_wet(from), is_wet(to)) {
                (true, true) => polygon.push(number([from, from])),
                (true, false) => polygon.extend([number([from, from]), number([from, to])]),
                (false, true) => polygon.push(number([to, from])),
                (false, false) => {}
            }
        }
        let fan = (2..polygon.len()).map(|last| [polygon[0], polygon[last - 1], polygon[last]]);
        triangles.extend(fan);
    }
    Surface {
        triangles,
        ..surface
    }
}

/// The water over a `wet` vertex, or at the shore between that and an `other`.
fn vertex(mesh: &FarMesh, [wet, other]: [u32; 2], normal: Vec3) -> (Vec3, Attributes) {
    let is_shore = wet != other;
    let [wet, other] = [wet, other].map(|vertex| mesh.vertices[vertex as usize]);
    let own = wet.water.expect("the vertex is wet");
    // The border is lifted, and its water must not look shallower for that.
    let depth = own.level - mesh.ground().height(wet.node);
    let mut water = Attributes::still(own.level, depth);
    if own.is_running() {
        water.flow = own.flow;
        water.normal = normal;
        water.speed = manning(depth, normal.xz().length() / normal.y);
    }
    let mut position = mesh.position(wet);
    if is_shore {
        let share = wet.depth() / (wet.depth() + wet.freeboard(other));
        position = position.lerp(
            mesh.position(other),
            share.clamp(CLEARANCE, 1.0 - CLEARANCE),
        );
        water.depth = 0.0;
    }
    (position.with_y(own.level), water)
}

/// At each vertex, that of the triangles around it that are all water.
fn normals(mesh: &FarMesh) -> Vec<Vec3> {
    let mut sums = vec![Vec3::ZERO; mesh.vertices.len()];
    for &triangle in mesh.triangles() {
        let corners = mesh.corners(triangle);
        let on_water = corners.map(|it| Some(mesh.position(it).with_y(it.water?.level)));
        if let [Some(a), Some(b), Some(c)] = on_water {
            for vertex in triangle {
                sums[vertex as usize] += (b - a).cross(c - a);
            }
        }
    }
    sums.iter().map(|sum| sum.normalize_or(Vec3::Y)).collect()
}

/// Paints the running water that the mesh leaves out.
pub(super) fn paint_streams(colors: &mut NodeColors, water: &CoarseWater, mesh: &FarMesh) {
    let grid = &mesh.ground().grid;
    let mut is_meshed = vec![false; grid.nodes().area()];
    for &triangle in mesh.triangles() {
        let corners = mesh.corners(triangle);
        if corners.iter().any(|corner| corner.water.is_some()) {
            let face = FarFace::new(corners);
            grid.cover(corners.map(|corner| corner.node), |node, weights| {
                is_meshed[grid.nodes().index(node)] |= face.depth(weights.into()) > 0.0;
            });
        }
    }
    let color = distant_color(&Attributes::still(0.0, STREAM_DEPTH), Bed::Ground);
    let painted =
        (0..is_meshed.len()).filter(|&node| !is_meshed[node] && water.stream_share(node) > 0.0);
    colors.paint(painted.map(|node| (node, color.truncate(), color.w * water.stream_share(node))));
}
