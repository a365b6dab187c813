//! Where a coarse mesh would be lit wrongly.
//!
//! A face is lit by the normals at its corners. If those lie on the rim of a pad, the whole pad
//! looks like its bank. So wherever the ground is plane, a mesh takes vertices until it is lit as
//! that plane. Rough ground is nowhere plane, and takes none.

use glam::{UVec2, Vec2, Vec3};
use orogen_core::{Heights, Lattice, Window};

use crate::raster;

/// The ground is plane where its grade changes by less from one cell to the next.
const SMALLEST_BEND: f32 = 0.01;
/// The distance between two unit normals that lie 4° apart.
const WORST_LEAN: f32 = 0.07;
/// The side of the squares of samples that are searched only if any of them is plane.
const SQUARE: u32 = 8;

/// The samples of a patch at which the ground is plane, counted from its first.
#[derive(Clone, Debug)]
pub struct Planes {
    window: Window,
    is_plane: Vec<bool>,
    squares: Window,
    has_plane: Vec<bool>,
    /// The longer side of a cell, in metres.
    cell: f32,
}

impl Planes {
    /// Those of `window`. `heights` must reach one sample further, where the grid does.
    pub fn new(heights: &Heights, lattice: Lattice, window: Window) -> Self {
        let squares = Window::whole((window.size() + SQUARE - 1) / SQUARE);
        let mut planes = Self {
            window: window.moved_to(UVec2::ZERO),
            is_plane: vec![false; window.area()],
            squares,
            has_plane: vec![false; squares.area()],
            cell: lattice.spacing().max_element(),
        };
        if lattice.samples.min_element() < 3 {
            return planes;
        }
        let limit = SMALLEST_BEND * lattice.spacing();
        for at in window.samples() {
            // The grid's border is as plane as the samples beside it.
            if is_plane(heights, at.clamp(UVec2::ONE, lattice.samples - 2), limit) {
                planes.is_plane[window.index(at)] = true;
                planes.has_plane[squares.index((at - window.start) / SQUARE)] = true;
            }
        }
        planes
    }
}

#[inline]
fn is_plane(heights: &Heights, at: UVec2, limit: Vec2) -> bool {
    let bend =
        |step: UVec2| (heights.at(at - step) + heights.at(at + step) - 2.0 * heights.at(at)).abs();
    bend(UVec2::X) < limit.x && bend(UVec2::Y) < limit.y && bend(UVec2::ONE) < limit.element_sum()
}

/// The true normals of a patch or of a block of it, and where they must be kept.
#[derive(Clone, Copy, Debug)]
pub struct Lighting<'a> {
    planes: &'a Planes,
    normals: &'a [Vec3],
    /// The sample of the patch from which others are counted.
    origin: UVec2,
    /// A plane counts if it goes on for so many samples to each side.
    reach: u32,
}

/// A sample that is lit wrongly.
#[derive(Clone, Copy)]
pub(crate) struct Mislit {
    pub(crate) sample: UVec2,
    /// About how far the ground would lie off two cells away, if it leant as it is lit.
    pub(crate) metres: f32,
}

impl<'a> Lighting<'a> {
    pub(crate) fn new(planes: &'a Planes, normals: &'a [Vec3]) -> Self {
        Self {
            planes,
            normals,
            origin: UVec2::ZERO,
            reach: 0,
        }
    }

    /// For a block of the patch, whose samples are counted from `origin`.
    pub(crate) fn of_block(self, origin: UVec2) -> Self {
        Self { origin, ..self }
    }

    /// For a mesh within `tolerance` metres, which need not show a plane narrower than twice that.
    pub(crate) fn within(self, tolerance: f32) -> Self {
        let reach = (tolerance / self.planes.cell) as u32;
        Self {
            reach: reach.min(self.planes.window.end.max_element()),
            ..self
        }
    }

    /// The worst sample of `clip` under a face.
    #[inline]
    pub(crate) fn worst_under(self, corners: [UVec2; 3], clip: Window) -> Option<Mislit> {
        if !self.may_hold_plane(raster::bounds(corners)) {
            return None;
        }
        let [a, b, c] = corners.map(|corner| self.normal(corner));
        let mut worst = None;
        raster::cover(corners, clip, |at, [u, v, w]| {
            let is_wide = |axis| self.is_plane_along(at, axis, clip);
            if self.is_plane(at) && is_wide(UVec2::X) && is_wide(UVec2::Y) {
                self.compare(at, u as f32 * a + v as f32 * b + w as f32 * c, &mut worst);
            }
        });
        worst
    }

    /// The worst sample between two vertices on `side`, which is one row or one column. It depends
    /// on that side alone.
    pub(crate) fn worst_between(self, side: Window, from: u32, to: u32) -> Option<Mislit> {
        let axis = if side.size().y == 1 {
            UVec2::X
        } else {
            UVec2::Y
        };
        let sample = |stop: u32| side.start + stop * axis;
        let [start, end] = [from, to].map(|stop| self.normal(sample(stop)));
        let mut worst = None;
        for stop in from + 1..to {
            if self.is_plane(sample(stop)) && self.is_plane_along(sample(stop), axis, side) {
                let lit_as = (to - stop) as f32 * start + (stop - from) as f32 * end;
                self.compare(sample(stop), lit_as, &mut worst);
            }
        }
        worst
    }

    #[inline]
    fn compare(self, sample: UVec2, lit_as: Vec3, worst: &mut Option<Mislit>) {
        let lean = lit_as.normalize_or(Vec3::Y).distance(self.normal(sample));
        let metres = 2.0 * self.planes.cell * lean;
        if lean > WORST_LEAN && worst.is_none_or(|worst| metres > worst.metres) {
            *worst = Some(Mislit { sample, metres });
        }
    }

    #[inline]
    fn may_hold_plane(self, window: Window) -> bool {
        let Planes {
            squares, has_plane, ..
        } = self.planes;
        let start = (self.origin + window.start) / SQUARE;
        let end = (self.origin + window.end - 1) / SQUARE + 1;
        (start.y..end.y).any(|row| {
            has_plane[squares.index(start.with_y(row))..][..(end.x - start.x) as usize]
                .contains(&true)
        })
    }

    #[inline]
    fn is_plane_along(self, at: UVec2, axis: UVec2, within: Window) -> bool {
        let before = at.saturating_sub(self.reach * axis).max(within.start);
        let after = (at + self.reach * axis).min(within.end - 1);
        self.is_plane(before) && self.is_plane(after)
    }

    #[inline]
    fn is_plane(self, at: UVec2) -> bool {
        self.planes.is_plane[self.planes.window.index(self.origin + at)]
    }

    #[inline]
    fn normal(self, at: UVec2) -> Vec3 {
        self.normals[self.planes.window.index(self.origin + at)]
    }
}
