//! Walls that hang from a patch's border.

use glam::UVec2;
use orogen_core::Surface;

use crate::cutout::Cutout;

/// Hangs a skirt of `depth` metres, facing out, from a surface whose vertices are `samples`.
/// Those run from (0, 0) to `last`. None hangs in a hole or from its rim, where there is no gap to hide.
pub fn hang_skirt(
    surface: &mut Surface,
    samples: &[UVec2],
    last: UVec2,
    depth: f32,
    holes: Option<Cutout>,
) {
    let ring = ring(samples, last);
    let starts_a_wall = |place: usize| {
        let at = samples[ring[place] as usize];
        holes.is_none_or(|holes| holes.has_ground_beside(at, next_round(at, last)))
    };
    let mut hem = vec![0; ring.len()];
    for (place, &vertex) in ring.iter().enumerate() {
        let before = (place + ring.len() - 1) % ring.len();
        if starts_a_wall(place) || starts_a_wall(before) {
            hem[place] = surface.duplicate(vertex);
            surface.positions[hem[place] as usize].y -= depth;
        }
    }
    for from in (0..ring.len()).filter(|&place| starts_a_wall(place)) {
        let to = (from + 1) % ring.len();
        surface.triangles.push([ring[to], ring[from], hem[from]]);
        surface.triangles.push([ring[to], hem[from], hem[to]]);
    }
}

/// The sample that follows one on the border, counter-clockwise from above.
fn next_round(at: UVec2, last: UVec2) -> UVec2 {
    if at.x == 0 && at.y < last.y {
        at + UVec2::Y
    } else if at.y == last.y && at.x < last.x {
        at + UVec2::X
    } else if at.y > 0 {
        at - UVec2::Y
    } else {
        at - UVec2::X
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
