//! The cells under the edges of roads, which every mesh of the ground keeps as they are.

use glam::{Vec2, Vec3Swizzles};
use orogen_core::{Lattice, Openings, Window};
use orogen_mask::Segment;
use orogen_stage::{Feature, Roadway, SpanKind, Stack};
use orogen_work::Bulk;
use serde::Serialize;

use super::strip::position;

/// The cells across a road are kept at every so many points, lest a long face span a dip in it.
const RUNGS: usize = 3;

/// The edges, ends and rungs of the meshed roads near a window, outside tunnels.
#[derive(Debug, Serialize)]
pub struct Verges {
    edges: Bulk<[Vec2; 2]>,
}

impl Verges {
    /// Those that may cross the cells of `window`, if there are any.
    pub fn near(ground: &Stack, window: Window) -> Option<Self> {
        let rect = ground.lattice().rect(window);
        let mut edges = Vec::new();
        for road in ground.features_near(rect).filter_map(meshed) {
            for segment in road.centreline.segments_near(rect, 0.0) {
                edges.extend(outline(road, segment));
            }
        }
        if edges.is_empty() {
            return None;
        }
        Some(Self {
            edges: edges.into_iter().collect(),
        })
    }

    /// The cells of `window` that they cross.
    pub fn cells(&self, window: Window, lattice: Lattice) -> Openings {
        let mut crossed = Openings::closed(window);
        for &edge in self.edges.iter() {
            let around = lattice.window(Segment(edge).surroundings(0.0));
            let in_cells = edge.map(|end| end / lattice.spacing());
            let cells = around.intersection(crossed.cells());
            for cell in cells.into_iter().flat_map(Window::samples) {
                if crosses(in_cells, cell.as_vec2() + 0.5) {
                    crossed.open(cell);
                }
            }
        }
        crossed
    }
}

/// The road, if the feature is one that asks for a mesh.
pub(super) fn meshed(feature: &Feature) -> Option<&Roadway> {
    match feature {
        Feature::Road(road) if road.has_mesh => Some(road),
        Feature::Road(_)
        | Feature::Water(_)
        | Feature::Pad { .. }
        | Feature::Way { .. }
        | Feature::Line { .. } => None,
    }
}

/// The sides of a segment's surface that are kept.
fn outline(road: &Roadway, segment: usize) -> Vec<[Vec2; 2]> {
    let is_open = |segment: usize| {
        segment + 1 < road.levels.len() && road.span_at(segment) != Some(SpanKind::Tunnel)
    };
    if !is_open(segment) {
        return Vec::new();
    }
    let [start, end] = [segment, segment + 1].map(|point| {
        [0.0, road.centreline.width()].map(|u| position(road, point, u).xz().as_vec2())
    });
    let mut sides = vec![[start[0], end[0]], [start[1], end[1]]];
    if segment.is_multiple_of(RUNGS) || !is_open(segment - 1) {
        sides.push(start);
    }
    if !is_open(segment + 1) {
        sides.push(end);
    }
    sides
}

/// Whether a line meets the square of side 1 around `centre`.
fn crosses([from, to]: [Vec2; 2], centre: Vec2) -> bool {
    let half = (to - from) / 2.0;
    let offset = from.midpoint(to) - centre;
    let reach = 0.501;
    offset.abs().cmple(half.abs() + reach).all()
        && half.perp_dot(offset).abs() <= reach * half.abs().element_sum()
}
