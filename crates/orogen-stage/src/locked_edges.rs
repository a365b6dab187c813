//! The cells that every mesh of the ground keeps as they are, so that what is built fits them all.

use glam::Vec2;
use orogen_core::{Lattice, Openings, Window};
use orogen_mask::Segment;
use orogen_work::Bulk;
use serde::Serialize;

use crate::stack::Stack;

/// The share of a cell by which a line may miss it and still count as crossing it.
const SLACK: f32 = 0.001;

/// The edges that stages lock near a window.
#[derive(Debug, Serialize)]
pub struct LockedEdges {
    edges: Bulk<[Vec2; 2]>,
}

impl LockedEdges {
    /// Those that may cross the cells of `window`, if there are any.
    pub fn near(ground: &Stack, window: Window) -> Option<Self> {
        let lattice = ground.lattice();
        let rect = lattice.rect(window);
        let slack = SLACK * lattice.spacing().max_element();
        let edges: Bulk<[Vec2; 2]> = ground
            .fits_near(rect)
            .flat_map(|fit| fit.structure.locked_edges.iter().copied())
            .filter(|&edge| Segment(edge).surroundings(slack).meets(rect))
            .collect();
        (!edges.is_empty()).then_some(Self { edges })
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

/// Whether a line meets the square of side 1 around `centre`.
fn crosses([from, to]: [Vec2; 2], centre: Vec2) -> bool {
    let half = (to - from) / 2.0;
    let offset = from.midpoint(to) - centre;
    let reach = 0.5 + SLACK;
    offset.abs().cmple(half.abs() + reach).all()
        && half.perp_dot(offset).abs() <= reach * half.abs().element_sum()
}
