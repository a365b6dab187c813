//! Simple shapes for physics.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3};
use orogen_core::{Rect, Surface};

use crate::builder::outward;
use crate::lod::simplified;
use crate::mesh::{append, area, box_around, compacted, components, corners, welded_triangles};
use crate::model::Primitive;

const COLUMN_SIDES: u32 = 8;
/// A shell is first simplified by this share of its size, and then by twice as much at a time.
const SHELL_ERROR: f32 = 0.01;
const MOST_SHELL_TRIANGLES: usize = 256;
/// A blade is at most this wide for its length.
const WIDEST_BLADE: f32 = 0.12;

/// A closed prism over a convex `outline` in X and Z, which is counter-clockwise seen from above.
pub(crate) fn prism(outline: &[Vec2], bottom: f32, top: f32) -> Surface {
    let sides = outline.len() as u32;
    let ring = |height| outline.iter().map(move |at| Vec3::new(at.x, height, at.y));
    let wall = |side: u32| {
        let next = (side + 1) % sides;
        [
            [side, next, sides + next],
            [side, sides + next, sides + side],
        ]
    };
    let caps = |last: u32| [[0, last, last - 1], [sides, sides + last - 1, sides + last]];
    let triangles = (0..sides).flat_map(wall).chain((2..sides).flat_map(caps));
    Surface {
        positions: ring(bottom).chain(ring(top)).collect(),
        triangles: triangles.collect(),
        ..Surface::default()
    }
}

/// A box over a footprint.
pub(crate) fn block(Rect { min, max }: Rect, bottom: f32, top: f32) -> Surface {
    let outline = [min, min.with_y(max.y), max, max.with_y(min.y)];
    prism(&outline, bottom, top)
}

/// A round trunk within a footprint.
pub(crate) fn column(footprint: Rect, bottom: f32, top: f32) -> Surface {
    let corner = |side: u32| {
        let out = outward(side as f32 / COLUMN_SIDES as f32);
        footprint.center() + 0.5 * (footprint.max - footprint.min) * Vec2::new(out.x, out.z)
    };
    prism(&Vec::from_iter((0..COLUMN_SIDES).map(corner)), bottom, top)
}

/// The shape of some solids with few triangles, so that arches and gates stay open. It leaves out
/// blades of grass.
pub(crate) fn shell<'a>(solids: impl IntoIterator<Item = &'a Primitive>) -> Surface {
    let mut whole = Surface::default();
    for Primitive { surface, .. } in solids {
        let bare = Surface {
            positions: surface.positions.clone(),
            triangles: surface.triangles.clone(),
            ..Surface::default()
        };
        append(&mut whole, &bare);
    }
    whole.triangles = welded_triangles(&whole);
    let parts = components(&whole).into_iter();
    let firm: Vec<_> = parts.filter(|it| !is_blade(&whole, it)).flatten().collect();
    let mut shell = compacted(&whole, &firm);
    if firm.is_empty() {
        return shell;
    }
    let (min, max) = shell.bounds();
    let size = (max - min).max_element();
    let mut error = SHELL_ERROR * size;
    loop {
        let simpler = simplified(&shell, error);
        if simpler.triangles.is_empty() {
            return shell;
        }
        shell = simpler;
        error *= 2.0;
        if shell.triangles.len() <= MOST_SHELL_TRIANGLES || error > size {
            return shell;
        }
    }
}

/// Whether some connected triangles are a narrow strip, with a free edge along each side.
fn is_blade(surface: &Surface, triangles: &[[u32; 3]]) -> bool {
    let position = |vertex: u32| surface.positions[vertex as usize];
    let faces = triangles.iter().map(|&it| corners(surface, it));
    let (min, max) = box_around(faces.clone().flatten());
    let length = min.distance(max);
    let area: f32 = faces.map(area).sum();
    if area > WIDEST_BLADE * length * length {
        return false;
    }
    let mut faces = BTreeMap::<[u32; 2], u32>::new();
    for &[a, b, c] in triangles {
        for (from, to) in [(a, b), (b, c), (c, a)] {
            *faces.entry([from.min(to), from.max(to)]).or_default() += 1;
        }
    }
    let free = faces.into_iter().filter(|&(_, faces)| faces == 1);
    let rim: f32 = free
        .map(|([a, b], _)| position(a).distance(position(b)))
        .sum();
    rim > 1.5 * length
}
