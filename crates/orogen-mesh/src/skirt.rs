//! Walls that hang from a patch's border.

use glam::UVec2;
use orogen_core::Surface;

/// Hangs a skirt of `depth` metres, facing out, from a surface whose vertices are `samples`.
pub(crate) fn hang(surface: &mut Surface, samples: &[UVec2], last: UVec2, depth: f32) {
    let ring = ring(samples, last);
    let mut hem = Vec::with_capacity(ring.len());
    for &vertex in &ring {
        let copy = surface.duplicate(vertex);
        surface.positions[copy as usize].y -= depth;
        hem.push(copy);
    }
    for from in 0..ring.len() {
        let to = (from + 1) % ring.len();
        surface.triangles.push([ring[to], ring[from], hem[from]]);
        surface.triangles.push([ring[to], hem[from], hem[to]]);
    }
}

/// The vertices on the border, counter-clockwise from above.
fn ring(samples: &[UVec2], last: UVec2) -> Vec<u32> {
    let is_on_border = |&vertex: &u32| {
        let at = samples[vertex as usize];
        at.min_element() == 0 || at.cmpeq(last).any()
    };
    let mut ring: Vec<u32> = (0..samples.len() as u32).filter(is_on_border).collect();
    ring.sort_by_key(|&vertex| way_round(samples[vertex as usize], last));
    ring
}

/// The cells from the first sample: down the west, along the south, and back by the other sides.
fn way_round(at: UVec2, last: UVec2) -> u32 {
    if at.x == 0 || at.y == last.y {
        at.element_sum()
    } else {
        2 * last.element_sum() - at.element_sum()
    }
}
