//! Voronoi cells that repeat with the canvas, each with a value of its own.

use glam::{IVec2, Vec2};

use super::canvas::SIDE;
use super::dice::Dice;
use crate::mipmaps::floor;

/// The grid is stored with so many of its repeating cells around it.
const RIM: i32 = 3;
/// How far a site strays from the middle of its cell of the grid, in cells.
const JITTER: f32 = 0.45;

pub(super) struct Cells<T> {
    count: IVec2,
    /// Each site, in cells, and its value.
    sites: Vec<(Vec2, T)>,
}

/// The cell around a point.
pub(super) struct Cell<T> {
    pub(super) value: T,
    /// From its site to the point, in cells.
    pub(super) offset: Vec2,
    /// About how far the point is from the next cell, in cells.
    pub(super) inset: f32,
}

impl<T: Copy> Cells<T> {
    /// So many along and down the canvas. Unequal counts stretch them.
    pub(super) fn new(dice: &mut Dice, count: [i32; 2], value: impl Fn(&mut Dice) -> T) -> Self {
        let count = IVec2::from(count);
        let draw = |_| (0.5 + dice.offset(JITTER), value(dice));
        let drawn: Vec<_> = (0..count.element_product()).map(draw).collect();
        let mut sites = Vec::new();
        for y in -RIM..count.y + RIM {
            for x in -RIM..count.x + RIM {
                let corner = IVec2::new(x, y);
                let own = corner.rem_euclid(count);
                let (site, value) = drawn[(own.y * count.x + own.x) as usize];
                sites.push((corner.as_vec2() + site, value));
            }
        }
        Self { count, sites }
    }

    #[inline]
    pub(super) fn at(&self, point: Vec2) -> Cell<T> {
        let repeats = point / SIDE as f32;
        let place = (repeats - floor(repeats)) * self.count.as_vec2();
        let first = place.as_ivec2() + RIM - 1;
        let width = self.count.x + 2 * RIM;
        let (mut nearest, mut least, mut second) = (0, f32::MAX, f32::MAX);
        for row in first.y..first.y + 3 {
            let start = (row * width + first.x) as usize;
            for (index, (site, _)) in (start..).zip(&self.sites[start..start + 3]) {
                let square = site.distance_squared(place);
                let is_nearer = square < least;
                let farther = if is_nearer { least } else { square };
                second = if farther < second { farther } else { second };
                nearest = if is_nearer { index } else { nearest };
                least = if is_nearer { square } else { least };
            }
        }
        let (site, value) = self.sites[nearest];
        Cell {
            value,
            offset: place - site,
            inset: 0.5 * (second.sqrt() - least.sqrt()),
        }
    }
}
