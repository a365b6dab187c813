//! The ground that an artist's model stands on, from its shape alone.

use std::ops::RangeInclusive;

use glam::{Vec2, Vec3, Vec3Swizzles};
use orogen_core::Rect;

use crate::mesh::corners;
use crate::model::{Alpha, ModelMaterial, Primitive, bounds};

/// The shares of a tree's height between which its trunk is clear of roots and of branches.
const TRUNK: RangeInclusive<f32> = 0.05..=0.1;
/// A trunk is at most this share of its crown's width, and of its tree's height.
const STOUTEST_TRUNK: f32 = 0.35;
/// What is so many times longer than it is wide is a fence or a wall, even if it has one post.
const LONGEST_CROWN: f32 = 3.0;
/// Below this share of its height are a house's walls but not its eaves.
const WALLS: f32 = 0.35;

/// How a model meets the ground.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stance {
    /// In X and Z.
    pub(crate) footprint: Rect,
    /// Whether that is a trunk under a wider crown.
    pub(crate) is_trunk: bool,
}

impl Stance {
    pub(crate) fn of(primitives: &[Primitive], materials: &[ModelMaterial]) -> Self {
        let (min, max) = bounds(primitives);
        let whole = Rect::around([min.xz(), max.xz()]);
        // It may reach below the ground, or hang above it.
        let ground = if min.y < 0.0 && max.y > 0.0 {
            0.0
        } else {
            min.y
        };
        let height = max.y - ground;
        let is_opaque = |it: &&Primitive| materials[it.material].alpha == Alpha::Opaque;
        let section = |shares: RangeInclusive<f32>| {
            let heights = ground + shares.start() * height..=ground + shares.end() * height;
            let opaque = cross_section(primitives.iter().filter(is_opaque), &heights);
            let all = || cross_section(primitives.iter(), &heights);
            opaque.or_else(all).unwrap_or(whole)
        };

        let crown = whole.max - whole.min;
        let trunk = section(TRUNK);
        let trunk_width = (trunk.max - trunk.min).max_element();
        let is_long = crown.max_element() > LONGEST_CROWN * crown.min_element();
        let is_trunk = !is_long && trunk_width < STOUTEST_TRUNK * crown.max_element().min(height);
        let footprint = match (is_trunk, is_long) {
            (true, _) => trunk,
            (false, true) => whole,
            (false, false) => section(0.0..=WALLS),
        };
        Self {
            footprint,
            is_trunk,
        }
    }
}

/// The rectangle around all that lies between two heights, if anything does.
fn cross_section<'a>(
    primitives: impl Iterator<Item = &'a Primitive>,
    heights: &RangeInclusive<f32>,
) -> Option<Rect> {
    let mut rect = Rect::NOWHERE;
    for Primitive { surface, .. } in primitives {
        for &triangle in &surface.triangles {
            let [a, b, c] = corners(surface, triangle);
            let sides = [[a, b], [b, c], [c, a]].into_iter();
            let ends = sides.filter_map(|side| clipped(side, heights)).flatten();
            rect = rect.union(Rect::around(ends));
        }
    }
    (!rect.is_empty()).then_some(rect)
}

/// The ends of the part of a line that lies between two heights, in X and Z.
fn clipped([a, b]: [Vec3; 2], heights: &RangeInclusive<f32>) -> Option<[Vec2; 2]> {
    let (&low, &high) = (heights.start(), heights.end());
    if a.y.max(b.y) < low || a.y.min(b.y) > high {
        return None;
    }
    let moved = |end: Vec3, other: Vec3| {
        let excess = end.y.clamp(low, high) - end.y;
        if excess == 0.0 {
            return end.xz();
        }
        end.lerp(other, excess / (other.y - end.y)).xz()
    };
    Some([moved(a, b), moved(b, a)])
}
