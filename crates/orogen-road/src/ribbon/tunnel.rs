//! The tubes of tunnels, and the masonry that closes the gap between a tube and the rock.

use glam::{DVec3, Vec2, Vec3};
use orogen_mask::Bore;

use super::polygon::{RibbonFace, RibbonVertex};
use super::strip::{CrossSection, RoadStrip};
use crate::roadway::{Span, SpanKind};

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

/// The metres by which a casing stands out from the tube's sides and top, and reaches under the road.
const CASING: Vec2 = Vec2::new(Bore::GAP + 0.7, 0.4);
const FOOTING: f32 = 0.6;
/// The metres by which a portal stands out from the casing, and its thickness.
const PORTAL: Vec2 = Vec2::new(0.4, 0.9);
const PORTAL_DEPTH: f32 = 1.0;

/// The faces of a road's tunnels that are seen from inside, apart from its surface.
pub(super) fn tubes(strip: &RoadStrip) -> Vec<RibbonFace> {
    let outline = tube(strip);
    let swept = |span: &Span| sweep(strip, span, &outline);
    tunnels(strip).flat_map(swept).collect()
}

/// Those that are seen from outside, where the rock does not hide them.
pub(super) fn casings(strip: &RoadStrip) -> Vec<RibbonFace> {
    let mut faces = Vec::new();
    for span in tunnels(strip) {
        faces.extend(sweep(strip, span, &around(strip, CASING)));
        let ([first, _], [_, last]) = (strip.ends(span.from), strip.ends(span.to - 1));
        faces.extend(portal(strip, &first, -heading(&first)));
        faces.extend(portal(strip, &last, heading(&last)));
    }
    faces
}

fn tunnels<'a>(strip: &RoadStrip<'a>) -> impl Iterator<Item = &'a Span> + use<'a> {
    let spans = strip.road.spans.iter();
    spans.filter(|span| span.kind == SpanKind::Tunnel)
}

/// In metres from the road's left edge and over it.
fn tube(strip: &RoadStrip) -> [Vec2; 8] {
    let size = Vec2::new(strip.road.centreline.width(), strip.road.clear_height);
    TUBE.map(|corner| Vec2::from(corner) * size)
}

/// A box that stands out from the tube by a `margin`, from its left foot to its right.
fn around(strip: &RoadStrip, margin: Vec2) -> [Vec2; 4] {
    let (left, right) = (-margin.x, strip.road.centreline.width() + margin.x);
    let top = strip.road.clear_height + margin.y;
    [
        [left, -FOOTING],
        [left, top],
        [right, top],
        [right, -FOOTING],
    ]
    .map(Vec2::from)
}

/// The faces that an outline makes along a span.
fn sweep(strip: &RoadStrip, span: &Span, outline: &[Vec2]) -> Vec<RibbonFace> {
    let mut faces = Vec::new();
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
    faces
}

/// A wall around the tube's end at a `section`, whose front looks `outwards`.
fn portal(strip: &RoadStrip, section: &CrossSection, outwards: Vec3) -> Vec<RibbonFace> {
    let behind = -(PORTAL_DEPTH * outwards).as_dvec3();
    let front = |corner: Vec2| (on_section(section, corner), corner);
    let back = |corner: Vec2| (on_section(section, corner) + behind, corner);
    let frame = around(strip, CASING + PORTAL);
    let [left_foot, left_top, right_top, right_foot] = frame;
    let inner = tube(strip);
    let sunk = |corner: Vec2| corner.with_y(-FOOTING);
    let mut faces = Vec::new();
    // Each quadrilateral has two corners on the tube.
    for quad in [
        [sunk(inner[0]), right_foot, right_top, inner[1]],
        [inner[1], right_top, inner[3], inner[2]],
        [inner[3], right_top, left_top, inner[4]],
        [inner[4], left_top, inner[6], inner[5]],
        [inner[6], left_top, left_foot, sunk(inner[7])],
    ] {
        faces.extend(flat(fan_order(quad).map(front), outwards));
        faces.extend(flat(fan_order(quad).map(back), -outwards));
    }
    let middle = on_section(section, left_foot.midpoint(right_top));
    for side in frame.windows(2) {
        let away = (on_section(section, side[0].midpoint(side[1])) - middle).as_vec3();
        let length = side[0].distance(side[1]);
        let places = [front(side[0]), front(side[1]), back(side[1]), back(side[0])];
        let uvs = [
            [0.0, 0.0],
            [length, 0.0],
            [length, PORTAL_DEPTH],
            [0.0, PORTAL_DEPTH],
        ];
        faces.extend(flat(
            [0, 1, 2, 3].map(|it| (places[it].0, uvs[it].into())),
            away,
        ));
    }
    faces
}

/// From its second corner, which sees all the others.
fn fan_order([a, b, c, d]: [Vec2; 4]) -> [Vec2; 4] {
    [b, c, d, a]
}

/// A flat quadrilateral of places and texture coordinates, whose front looks about `towards`.
fn flat(mut corners: [(DVec3, Vec2); 4], towards: Vec3) -> [RibbonFace; 2] {
    let [a, b, c, d] = corners.map(|corner| corner.0);
    let mut normal = (c - a).cross(d - b).as_vec3().normalize_or(towards);
    if normal.dot(towards) < 0.0 {
        corners.swap(1, 3);
        normal = -normal;
    }
    RibbonFace::pair(corners.map(|(position, uv)| RibbonVertex {
        position,
        normal,
        uv,
    }))
}

/// A point of an outline, at a section.
fn on_section([left, right]: &CrossSection, corner: Vec2) -> DVec3 {
    let below = (left.position).lerp(right.position, f64::from(corner.x / right.uv.x));
    below + DVec3::Y * f64::from(corner.y)
}

/// The way that the road runs at a section.
fn heading([left, right]: &CrossSection) -> Vec3 {
    let across = (right.position - left.position).as_vec3();
    left.normal.cross(across).normalize_or_zero()
}

/// One side of an outline, at a section. Its texture carries on from `u`.
fn rib(section: &CrossSection, side: [Vec2; 2], u: f32) -> CrossSection {
    let [from, to] = side.map(|corner| on_section(section, corner));
    let normal = (to - from).as_vec3().cross(heading(section));
    let vertex = |position, u| RibbonVertex {
        position,
        normal: normal.normalize_or(Vec3::Y),
        uv: Vec2::new(u, section[0].uv.y),
    };
    [vertex(from, u), vertex(to, u + side[0].distance(side[1]))]
}
