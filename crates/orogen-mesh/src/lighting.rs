//! Where a coarse mesh would be lit wrongly.
//!
//! A face is lit by the normals at its corners. If those lie on the rim of a pad, the whole pad
//! looks like its bank. So wherever the ground is plane, a mesh takes vertices until it is lit as
//! that plane. Rough ground is nowhere plane, and takes none.

use glam::{UVec2, Vec3};
use orogen_core::Window;

use crate::planes::Planes;
use crate::raster::{self, Barycentric};

/// The distance between two unit normals that lie 4° apart.
const WORST_LEAN: f32 = 0.07;
/// The square of the cosine of a slightly smaller angle.
const SURELY_UPRIGHT: f32 = 0.9953;
/// Trying up to so many samples of a row costs less than finding those under a face.
const FEW_COLUMNS: usize = 12;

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
    #[inline(always)]
    pub(crate) fn worst_under(&self, corners: [UVec2; 3], clip: Window) -> Option<Mislit> {
        let around = raster::clipped(raster::bounds(corners), clip);
        let in_patch = Window {
            start: self.origin + around.start,
            end: self.origin + around.end,
        };
        if raster::doubled_area(corners) <= 1 || !self.planes.may_lie_in(in_patch) {
            return None;
        }
        self.search(corners, around, clip)
    }

    fn search(&self, corners: [UVec2; 3], around: Window, clip: Window) -> Option<Mislit> {
        let normal = |corner: usize| self.normal(corners[corner]);
        let weights = Barycentric::new(corners);
        let mut worst = None;
        for row in around.rows() {
            let mut columns = around.columns();
            if columns.len() > FEW_COLUMNS {
                columns = weights.columns_across(row, columns);
            }
            for column in columns {
                let at = UVec2::new(column, row);
                let [u, v, w] = weights.at(at);
                let is_wide = |axis| self.is_plane_along(at, axis, clip);
                if self.is_plane(at) & (u | v | w >= 0) && is_wide(UVec2::X) && is_wide(UVec2::Y) {
                    let lit_as = u as f32 * normal(0) + v as f32 * normal(1) + w as f32 * normal(2);
                    self.compare(at, lit_as, &mut worst);
                }
            }
        }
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
    fn compare(&self, sample: UVec2, lit_as: Vec3, worst: &mut Option<Mislit>) {
        // Most samples are lit well, and are spared two roots.
        let along = lit_as.dot(self.normal(sample));
        if along * along.abs() > SURELY_UPRIGHT * lit_as.length_squared() {
            return;
        }
        let lean = lit_as.normalize_or(Vec3::Y).distance(self.normal(sample));
        let metres = 2.0 * self.planes.cell * lean;
        if lean > WORST_LEAN && worst.is_none_or(|worst| metres > worst.metres) {
            *worst = Some(Mislit { sample, metres });
        }
    }

    #[inline]
    fn is_plane_along(&self, at: UVec2, axis: UVec2, within: Window) -> bool {
        let before = at.saturating_sub(self.reach * axis).max(within.start);
        let after = (at + self.reach * axis).min(within.end - 1);
        self.is_plane(before) && self.is_plane(after)
    }

    #[inline]
    fn is_plane(&self, at: UVec2) -> bool {
        self.planes.has(self.origin + at)
    }

    #[inline]
    fn normal(&self, at: UVec2) -> Vec3 {
        self.normals[self.planes.window.index(self.origin + at)]
    }
}
