//! A mesh within an error, made block by block, so that it stays in cache and uses every core.

use glam::UVec2;
use orogen_core::Heights;
use rayon::prelude::*;

use crate::border::{Border, Side};
use crate::{Detail, Tiling, Triangulation, greedy};

/// The cells along a block's side. A border for [`Detail::MaxError`] has a vertex at each multiple.
pub(crate) const BLOCK: u32 = 256;

/// Returns the mesh and its error.
pub(crate) fn mesh(heights: &Heights, outer: &Border, tolerance: f32) -> (Triangulation, f32) {
    let blocks = Tiling {
        samples: heights.window().size(),
        cells: BLOCK,
    };
    let block = |block: UVec2| {
        let (window, last) = (blocks.window(block), blocks.count() - 1);
        let heights = heights.crop(window).rebased();
        let mut border = Border::new(&heights, &[Detail::MaxError(tolerance)]);
        let is_outer = [
            block.y == 0,
            block.y == last.y,
            block.x == 0,
            block.x == last.x,
        ];
        for side in (0..4).filter(|&side| is_outer[side]) {
            let (span, outer) = (
                if side < 2 {
                    window.columns()
                } else {
                    window.rows()
                },
                &outer.0[side],
            );
            let stops = outer
                .stops
                .iter()
                .filter(|stop| span.contains(stop))
                .map(|stop| stop - span.start);
            border.0[side] = Side {
                stops: stops.collect(),
                error: outer.error,
            };
        }
        let (mut mesh, error) = greedy::mesh(&heights, &border, tolerance, usize::MAX);
        mesh.vertices
            .iter_mut()
            .for_each(|vertex| *vertex += window.start);
        (mesh, error)
    };
    let (parts, errors): (Vec<_>, Vec<_>) = blocks
        .tiles()
        .collect::<Vec<_>>()
        .into_par_iter()
        .map(block)
        .unzip();
    (
        Triangulation::join(parts, |at| (at % BLOCK).min_element() == 0),
        errors.into_iter().fold(0.0, f32::max),
    )
}
