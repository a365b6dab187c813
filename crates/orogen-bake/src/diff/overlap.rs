//! The samples at which two grids are compared: those of the finer one, where both have ground.

use glam::{DVec2, UVec2};
use orogen_core::{Heights, Lattice, Window};
use orogen_work::{Cancel, Cancelled, Fingerprint};
use rayon::prelude::*;

use super::change::SurfaceChange;
use crate::grid::{Terrain, suspect_blocks};

/// A block has so many samples a side, or more to outweigh a wide margin, up to the largest.
const SMALLEST_BLOCK: u32 = 257;
const LARGEST_BLOCK: u32 = 2049;
/// The share of a cell by which rounding may put a sample outside the ground that it lies on.
pub(super) const SLACK: f64 = 1e-6;

/// Two grids, and the samples at which they are compared.
pub(super) struct Overlap<'a> {
    pub(super) old: &'a Terrain,
    pub(super) new: &'a Terrain,
    /// The finer grid's.
    pub(super) lattice: Lattice,
    pub(super) window: Window,
}

impl<'a> Overlap<'a> {
    /// `None` if they have no ground in common.
    pub(super) fn new(old: &'a Terrain, new: &'a Terrain) -> Option<Self> {
        let cell_area = |grid: &Terrain| grid.lattice().spacing().element_product();
        let finer = if cell_area(old) < cell_area(new) {
            old
        } else {
            new
        };
        let lattice = finer.lattice();
        let window = within(lattice, extent(old)).intersection(within(lattice, extent(new)))?;
        let has_area = window.size().min_element() > 1;
        has_area.then_some(Self {
            old,
            new,
            lattice,
            window,
        })
    }

    /// Whether one of them has ground that the other lacks.
    pub(super) fn is_partial(&self) -> bool {
        extent(self.old) != extent(self.new)
    }

    /// The blocks in which something may differ. `fingerprint` covers it on a grid's own samples,
    /// and is `None` where the grid has none of it.
    pub(super) fn suspects(
        &self,
        fingerprint: impl Fn(&Terrain, Window) -> Option<Fingerprint> + Sync,
        cancel: Cancel,
    ) -> Result<Vec<Window>, Cancelled> {
        let has_one_lattice = self.old.lattice() == self.new.lattice();
        let is_same = |block| {
            let of = |grid| fingerprint(grid, self.samples_under(grid, block));
            match (of(self.old), of(self.new)) {
                (None, None) => true,
                (Some(old), Some(new)) => has_one_lattice && old.finish() == new.finish(),
                _ => false,
            }
        };
        let margin = self.old.stack.margin().max(self.new.stack.margin());
        let side = (8 * margin).clamp(SMALLEST_BLOCK, LARGEST_BLOCK);
        suspect_blocks(self.window, side, &is_same, cancel)
    }

    /// What `measure` finds in each of the [suspects](Self::suspects), in order.
    pub(super) fn measure<T: Send>(
        &self,
        fingerprint: impl Fn(&Terrain, Window) -> Option<Fingerprint> + Sync,
        measure: impl Fn(Window) -> Result<T, Cancelled> + Sync + Send,
        cancel: Cancel,
    ) -> Result<Vec<T>, Cancelled> {
        let blocks = self.suspects(fingerprint, cancel)?;
        blocks.into_par_iter().map(measure).collect()
    }

    /// The sum of the changes that [`Self::measure`] finds.
    pub(super) fn total_change(
        &self,
        fingerprint: impl Fn(&Terrain, Window) -> Option<Fingerprint> + Sync,
        measure: impl Fn(Window) -> Result<Option<SurfaceChange>, Cancelled> + Sync + Send,
        cancel: Cancel,
    ) -> Result<Option<SurfaceChange>, Cancelled> {
        let changes = self.measure(fingerprint, measure, cancel)?;
        Ok(SurfaceChange::total(changes))
    }

    /// The samples of a grid that its values in `block` are read from.
    pub(super) fn samples_under(&self, grid: &Terrain, block: Window) -> Window {
        let own = grid.lattice();
        if own == self.lattice {
            return block;
        }
        own.window(self.lattice.rect(block))
    }

    /// A grid's `values` [under](Self::samples_under) a block, at the samples of that block.
    pub(super) fn resampled(&self, grid: &Terrain, values: Heights, block: Window) -> Heights {
        let own = grid.lattice();
        if own == self.lattice {
            return values;
        }
        let scale = precise_spacing(self.lattice) / precise_spacing(own);
        Heights::from_fn(block, |sample| {
            on_surface(&values, sample.as_dvec2() * scale)
        })
    }

    /// The square metres of a cell.
    pub(super) fn cell_area(&self) -> f64 {
        precise_spacing(self.lattice).element_product()
    }

    /// A sample stands for a cell's worth of ground, or for less on the border.
    pub(super) fn sample_area(&self, sample: UVec2) -> f64 {
        let is_on_border = sample.cmpeq(self.window.start) | sample.cmpeq(self.window.end - 1);
        let shares = DVec2::select(is_on_border, DVec2::splat(0.5), DVec2::ONE);
        self.cell_area() * shares.element_product()
    }
}

/// Covers a grid's heights in `window`, and `margin` samples around it.
pub(super) fn ground_fingerprint(grid: &Terrain, window: Window, margin: u32) -> Fingerprint {
    let read = window.grown(margin, grid.lattice().samples);
    grid.stack.fingerprint(read)
}

/// The least and the greatest corner of the ground that a grid builds.
fn extent(grid: &Terrain) -> [DVec2; 2] {
    corners(grid.lattice(), grid.window())
}

pub(super) fn corners(lattice: Lattice, window: Window) -> [DVec2; 2] {
    [window.start, window.end - 1].map(|sample| lattice.precise_position(sample))
}

pub(super) fn precise_spacing(lattice: Lattice) -> DVec2 {
    lattice.precise_position(UVec2::ONE)
}

/// The samples that lie between two corners.
pub(super) fn within(lattice: Lattice, [least, greatest]: [DVec2; 2]) -> Window {
    let spacing = precise_spacing(lattice);
    let last = (greatest / spacing + SLACK).as_uvec2().min(lattice.cells());
    let first = (least / spacing - SLACK).ceil().as_uvec2();
    Window {
        start: first.min(last + 1),
        end: last + 1,
    }
}

/// The fewest samples that hold the ground between two corners.
pub(super) fn around(lattice: Lattice, [least, greatest]: [DVec2; 2]) -> Window {
    let spacing = precise_spacing(lattice);
    let last = (greatest / spacing - SLACK).ceil().as_uvec2();
    Window {
        start: (least / spacing + SLACK).as_uvec2(),
        end: last.min(lattice.cells()) + 1,
    }
}

/// As [`Heights::on_surface`], but in double precision, so that level ground and shared samples
/// show no change.
fn on_surface(heights: &Heights, at: DVec2) -> f32 {
    let window = heights.window();
    let first = at.as_uvec2().clamp(window.start, window.end - 2);
    let t = at - first.as_dvec2();
    let steps = [UVec2::ZERO, UVec2::X, UVec2::Y, UVec2::ONE];
    let [near, east, south, far] = steps.map(|step| f64::from(heights.at(first + step)));
    let height = if t.x + t.y <= 1.0 {
        near + t.x * (east - near) + t.y * (south - near)
    } else {
        far + (1.0 - t.x) * (south - far) + (1.0 - t.y) * (east - far)
    };
    height as f32
}
