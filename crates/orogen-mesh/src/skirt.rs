//! Walls that hang from a patch's border.

use glam::UVec2;
use orogen_core::Surface;

/// Hangs a skirt of `depth` metres, facing out, from a surface whose vertices are `samples`.
pub(crate) fn hang(surface: &mut Surface, samples: &[UVec2], last: UVec2, depth: f32) {
    let is_on_border = |&vertex: &u32| {
        let at = samples[vertex as usize];
        at.min_element() == 0 || at.cmpeq(last).any()
    };
    let mut ring: Vec<u32> = (0..samples.len() as u32).filter(is_on_border).collect();
    // Counter-clockwise from above: down the west and along the south, then back by the other sides.
    ring.sort_by_key(|&vertex| match samples[vertex as usize] {
        at if at.x == 0 || at.y == last.y => at.element_sum(),
        at => 2 * last.element_sum() - at.element_sum(),
    });
    let hem: Vec<u32> = ring
        .iter()
        .map(|&vertex| surface.duplicate(vertex))
        .collect();
    for (from, to) in (0..ring.len()).zip((1..ring.len()).chain([0])) {
        surface.positions[hem[from] as usize].y -= depth;
        surface.triangles.extend([
            [ring[to], ring[from], hem[from]],
            [ring[to], hem[from], hem[to]],
        ]);
    }
}
