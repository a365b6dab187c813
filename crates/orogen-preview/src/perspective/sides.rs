//! Upright faces under a mesh's rim, which close the cut at the edge of what is shown.

use glam::{Vec2, Vec3, Vec3Swizzles};
use orogen_core::{Rect, Surface};

/// A wall that faces outwards, from each of the surface's edges on the border of `rect`. `foot`
/// gives the height at which it ends, from a vertex's position and number. Where that lies above
/// the edge, it faces inwards.
pub(super) fn wall(surface: &Surface, rect: Rect, foot: impl Fn(Vec3, usize) -> f32) -> Surface {
    let mut wall = Surface::default();
    for &[a, b, c] in &surface.triangles {
        for ends in [[a, b], [b, c], [c, a]].map(|ends| ends.map(|vertex| vertex as usize)) {
            let tops = ends.map(|vertex| surface.positions[vertex]);
            if !is_on_border(tops.map(Vec3::xz), rect) {
                continue;
            }
            let first = wall.positions.len() as u32;
            for (top, vertex) in tops.into_iter().zip(ends) {
                wall.positions.extend([top, top.with_y(foot(top, vertex))]);
                wall.normals.extend([surface.normals[vertex]; 2]);
            }
            let halves = [[0, 1, 2], [2, 1, 3]];
            let halves = halves.map(|half| half.map(|corner| first + corner));
            wall.triangles.extend(halves);
        }
    }
    wall
}

/// The underside of a block.
pub(super) fn floor(rect: Rect, height: f32) -> Surface {
    let Rect { min, max } = rect;
    let corners = [min, min.with_x(max.x), max, min.with_y(max.y)];
    Surface {
        positions: corners.map(|at| Vec3::new(at.x, height, at.y)).into(),
        triangles: vec![[0, 1, 2], [0, 2, 3]],
        ..Surface::default()
    }
}

fn is_on_border(ends: [Vec2; 2], rect: Rect) -> bool {
    let tolerance = 1e-5 * rect.max.max_element();
    let are_near = |corner: Vec2| {
        let [first, second] = ends.map(|end| (end - corner).abs());
        first.max(second).min_element() <= tolerance
    };
    are_near(rect.min) || are_near(rect.max)
}
