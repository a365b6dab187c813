//! The tubes of tunnels.

use glam::{DVec3, Vec2, Vec3};

use super::polygon::{RibbonFace, RibbonVertex};
use super::strip::{CrossSection, RoadStrip};
use crate::roadway::SpanKind;

/// A tunnel from its right edge to its left, in widths from the left and in clear heights.
const TUBE: [[f32; 2]; 8] = [
    [1.0, 0.0],
    [1.0, 0.75],
    [0.92, 0.92],
    [0.75, 1.0],
    [0.25, 1.0],
    [0.08, 0.92],
    [0.0, 0.75],
    [0.0, 0.0],
];

/// The faces of a road's tunnels, apart from its surface.
pub(super) fn faces(strip: &RoadStrip) -> Vec<RibbonFace> {
    let mut faces = Vec::new();
    let size = Vec2::new(strip.road.centreline.width(), strip.road.clear_height);
    let outline = TUBE.map(|corner| Vec2::from(corner) * size);
    let spans = strip.road.spans.iter();
    for span in spans.filter(|span| span.kind == SpanKind::Tunnel) {
        let mut u = strip.road.centreline.width();
        for side in outline.windows(2) {
            for segment in span.from..span.to {
                let ribs = strip
                    .ends(segment)
                    .map(|end| rib(&end, [side[0], side[1]], u));
                let corners = [ribs[0][0], ribs[0][1], ribs[1][1], ribs[1][0]];
                faces.extend(RibbonFace::pair(corners));
            }
            u += side[0].distance(side[1]);
        }
    }
    faces
}

/// One side of an outline, at a section. Its texture carries on from `u`.
fn rib([left, right]: &CrossSection, side: [Vec2; 2], u: f32) -> CrossSection {
    let width = right.uv.x;
    let [from, to] = side.map(|corner| {
        let below = left
            .position
            .lerp(right.position, f64::from(corner.x / width));
        below + DVec3::Y * f64::from(corner.y)
    });
    let along = left
        .normal
        .cross((right.position - left.position).as_vec3());
    let normal = (to - from).as_vec3().cross(along).normalize_or(Vec3::Y);
    let vertex = |position, u| RibbonVertex {
        position,
        normal,
        uv: Vec2::new(u, left.uv.y),
    };
    [vertex(from, u), vertex(to, u + side[0].distance(side[1]))]
}
