//! A height field that rays cross in long strides, through a pyramid of height ranges.

use glam::{IVec2, UVec2, Vec2, Vec3, Vec3Swizzles};
use orogen_core::{Heights, Window};

use super::ray::{Aabb, Ray};

/// The range of a cell that is not there.
const ABSENT: Vec2 = Vec2::new(f32::INFINITY, f32::NEG_INFINITY);

/// The triangles of the full-resolution mesh, apart from the cells that are left out.
pub(crate) struct HeightPyramid {
    heights: Heights,
    origin: Vec2,
    spacing: Vec2,
    /// The first has a range for each cell, and the last has one for them all.
    pyramid: Vec<MinMaxLevel>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct GroundHit {
    pub(crate) distance: f32,
    pub(crate) is_from_below: bool,
}

/// The lowest and the highest height in each square.
struct MinMaxLevel {
    size: UVec2,
    values: Vec<Vec2>,
}

impl HeightPyramid {
    /// `heights` start at sample 0, which lies at `origin`.
    pub(crate) fn new(
        heights: Heights,
        origin: Vec2,
        spacing: Vec2,
        has_cell: impl Fn(UVec2) -> bool,
    ) -> Self {
        let range = |cell| {
            if !has_cell(cell) {
                return ABSENT;
            }
            let [a, b, c, d] = corners(&heights, cell);
            Vec2::new(a.min(b).min(c.min(d)), a.max(b).max(c.max(d)))
        };
        let cells = MinMaxLevel::from_fn(heights.window().cells().size(), range);
        Self {
            pyramid: std::iter::successors(Some(cells), MinMaxLevel::halved).collect(),
            heights,
            origin,
            spacing,
        }
    }

    /// The height at a place in the world, or at the nearest on the field.
    pub(crate) fn height(&self, at: Vec2) -> f32 {
        self.heights.on_surface((at - self.origin) / self.spacing)
    }

    /// The nearest hit before `limit`.
    pub(crate) fn hit(&self, ray: &Ray, limit: f32) -> Option<GroundHit> {
        let scale = Vec3::new(self.spacing.x, 1.0, self.spacing.y).recip();
        let corner = Vec3::new(self.origin.x, 0.0, self.origin.y);
        let ray = Ray::new((ray.origin - corner) * scale, ray.direction * scale);
        let (mut enters, end) = ray.span(&self.bounds()?, limit)?;

        let last = self.pyramid[0].size.as_ivec2() - 1;
        let (origin, reciprocal) = (ray.origin.xz(), ray.reciprocal.xz());
        let is_forward = ray.direction.xz().cmpgt(Vec2::ZERO);
        let forward = IVec2::select(is_forward, IVec2::ONE, IVec2::ZERO);
        let top = self.pyramid.len() - 1;
        // A ray that starts within the field mostly starts near its surface.
        let mut level = if enters == 0.0 { top.min(1) } else { top };
        let mut cell = ray.at(enters).xz().as_ivec2().clamp(IVec2::ZERO, last);
        loop {
            let square = cell >> level as u32;
            let far_side = (square + forward) << level as u32;
            let at_sides = (far_side.as_vec2() - origin) * reciprocal;
            let leaves = at_sides.min_element().min(end);
            let range = self.pyramid[level].at(square.as_uvec2());
            let (first, second) = (ray.at(enters).y, ray.at(leaves).y);
            let is_above = first > range.y && second > range.y;
            let is_below = first < range.x && second < range.x;
            if !is_above && !is_below {
                if level > 0 {
                    level -= 1;
                    continue;
                }
                if let Some(hit) = self.hit_in_cell(&ray, cell.as_uvec2(), enters, leaves) {
                    return Some(hit);
                }
            }
            if leaves >= end {
                return None;
            }
            // Rounding must neither take the ray back nor carry it past a square.
            let farthest = (far_side - forward).min(last);
            let mut next = ray.at(leaves).xz().as_ivec2();
            next = next.clamp(cell.min(farthest), cell.max(farthest));
            if at_sides.x < at_sides.y {
                next.x = far_side.x + forward.x - 1;
            } else {
                next.y = far_side.y + forward.y - 1;
            }
            if next.cmplt(IVec2::ZERO).any() || next.cmpgt(last).any() {
                return None;
            }
            if level < top && next >> (level as u32 + 1) != square >> 1_u32 {
                level += 1;
            }
            (cell, enters) = (next, leaves);
        }
    }

    /// In cells and metres, with room above and below so that a level field has some depth.
    fn bounds(&self) -> Option<Aabb> {
        let [low, high] = self.pyramid.last()?.values[0].to_array();
        let size = self.pyramid[0].size.as_vec2();
        let room = self.spacing.x;
        let max = Vec3::new(size.x, high + room, size.y);
        (low <= high).then(|| Aabb::new(Vec3::Y * (low - room), max))
    }

    /// The ray's height over a cell is linear on each side of the diagonal, so it meets the cell
    /// where that changes sign.
    fn hit_in_cell(&self, ray: &Ray, cell: UVec2, enters: f32, leaves: f32) -> Option<GroundHit> {
        let [north_west, north_east, south_west, south_east] = corners(&self.heights, cell);
        let start = ray.origin.xz() - cell.as_vec2();
        let clearance = |distance: f32| {
            let Vec2 { x, y: z } = start + distance * ray.direction.xz();
            let ground = if x + z <= 1.0 {
                north_west + x * (north_east - north_west) + z * (south_west - north_west)
            } else {
                let from_west = (1.0 - x) * (south_west - south_east);
                south_east + from_west + (1.0 - z) * (north_east - south_east)
            };
            ray.at(distance).y - ground
        };
        // Neighbouring cells overlap a little, so that no ray slips between them.
        let overlap = 1e-3 * self.spacing.x + 1e-5 * leaves;
        let (enters, leaves) = ((enters - overlap).max(0.0), leaves + overlap);
        let diagonal = (1.0 - start.element_sum()) / ray.direction.xz().element_sum();
        let diagonal = diagonal.max(enters).min(leaves);
        [(enters, diagonal), (diagonal, leaves)]
            .into_iter()
            .find_map(|(from, to)| {
                let (before, after) = (clearance(from), clearance(to));
                ((before < 0.0) != (after < 0.0)).then(|| GroundHit {
                    distance: from + (to - from) * before / (before - after),
                    is_from_below: before < 0.0,
                })
            })
    }
}

impl MinMaxLevel {
    fn from_fn(size: UVec2, range: impl Fn(UVec2) -> Vec2) -> Self {
        let values = Window::whole(size).samples().map(range).collect();
        Self { size, values }
    }

    #[inline]
    fn at(&self, square: UVec2) -> Vec2 {
        self.values[(square.y * self.size.x + square.x) as usize]
    }

    fn halved(&self) -> Option<Self> {
        let range = |square: UVec2| {
            let parts = [UVec2::ZERO, UVec2::X, UVec2::Y, UVec2::ONE];
            parts.into_iter().fold(ABSENT, |all, part| {
                let range = self.at((2 * square + part).min(self.size - 1));
                Vec2::new(all.x.min(range.x), all.y.max(range.y))
            })
        };
        (self.size != UVec2::ONE).then(|| Self::from_fn((self.size + 1) / 2, range))
    }
}

#[inline]
fn corners(heights: &Heights, cell: UVec2) -> [f32; 4] {
    let first = heights.window().index(cell);
    let north = &heights.values()[first..];
    let south = &north[heights.window().width()..];
    [north[0], north[1], south[0], south[1]]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::trace::{BvhMesh, ColoredMesh};

    const ORIGIN: Vec2 = Vec2::new(100.0, -50.0);
    const SPACING: Vec2 = Vec2::new(2.0, 3.0);

    #[test]
    fn rays_meet_a_rough_field_with_holes_where_they_meet_its_triangles() {
        let window = Window::new(0..23, 0..14);
        let heights = Heights::from_fn(window, |at| ((at.x * at.x + 7 * at.y * at.x) % 11) as f32);
        let has_cell = |cell: UVec2| !(cell.x + 3 * cell.y).is_multiple_of(7);
        let mut model = ColoredMesh::default();
        for cell in window.cells().samples().filter(|&cell| has_cell(cell)) {
            let [a, b, c, d] = [UVec2::ZERO, UVec2::X, UVec2::Y, UVec2::ONE].map(|step| {
                let at = ORIGIN + (cell + step).as_vec2() * SPACING;
                Vec3::new(at.x, heights.at(cell + step), at.y)
            });
            model.add_face(&[a, c, b], Vec3::ONE);
            model.add_face(&[b, c, d], Vec3::ONE);
        }
        let mesh = BvhMesh::new(model);
        let field = HeightPyramid::new(heights, ORIGIN, SPACING, has_cell);

        let mut hits = 0;
        for number in 0..2000 {
            let spread = |steps: Vec3| (steps * number as f32 + 0.123).fract();
            let from = spread(Vec3::new(0.8191, 0.6710, 0.5497)) * Vec3::new(60.0, 25.0, 60.0);
            let direction = spread(Vec3::new(0.4142, 0.7320, 0.2360)) - 0.5;
            let ray = Ray::new(from + Vec3::new(92.0, -3.0, -60.0), direction.normalize());
            let expected = mesh.hit(&ray, 1e3).map(|hit| {
                let is_from_below = hit.normal.dot(ray.direction) > 0.0;
                (hit.distance, is_from_below)
            });
            let found = field.hit(&ray, 1e3);
            assert_eq!(found.is_some(), expected.is_some(), "{ray:?}");
            if let Some((found, (distance, is_from_below))) = found.zip(expected) {
                assert!((found.distance - distance).abs() < 0.01, "{ray:?}");
                assert_eq!(found.is_from_below, is_from_below);
                hits += 1;
            }
        }
        assert!(hits > 400);
    }

    #[test]
    fn a_ray_straight_down_a_line_of_the_grid_meets_a_level_field() {
        let heights = Heights::filled(Window::new(0..9, 0..9), 5.0);
        let field = HeightPyramid::new(heights, ORIGIN, SPACING, |_| true);
        let ray = Ray::new(Vec3::new(104.0, 12.0, -44.0), Vec3::NEG_Y);
        assert!((field.hit(&ray, 1e3).unwrap().distance - 7.0).abs() < 1e-4);
        assert!(field.hit(&ray, 6.0).is_none());
    }
}
