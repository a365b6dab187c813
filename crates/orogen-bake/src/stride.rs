//! Every n-th sample of a grid, where all would be more than a page or a picture can take.

use glam::UVec2;
use orogen_core::{Heights, Lattice, Rect, Window};
use orogen_work::Cancelled;
use rayon::prelude::*;

/// About the samples along a side that a thread reads at a time.
const BLOCK_SIDE: u32 = 513;

/// The samples of a lattice whose column and row are multiples of a step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Stride {
    full: Lattice,
    /// The samples of `full` that are built.
    region: Window,
    pub(crate) step: u32,
}

impl Stride {
    /// The finest that leaves about `most` samples of `window`, and some cells across `region`.
    /// Its step is a power of two, so that it ends on the edges of a subdivided grid.
    pub(crate) fn new(full: Lattice, region: Window, window: Window, most: usize) -> Self {
        let narrowest = region.cells().size().min_element();
        let mut step: u32 = 1;
        while window.area() > most * (step as usize).pow(2) && 4 * step <= narrowest {
            step *= 2;
        }
        Self { full, region, step }
    }

    /// The finest that leaves at most `cells` cells along each side of `region`.
    pub(crate) fn fitting(full: Lattice, region: Window, cells: u32) -> Self {
        let size = region.cells().size();
        let step = size.max_element().div_ceil(cells).min(size.min_element());
        Self { full, region, step }
    }

    /// Where the samples that are left lie.
    pub(crate) fn lattice(self) -> Lattice {
        let cells = self.full.cells() / self.step;
        Lattice {
            size: self.full.position(cells * self.step),
            samples: cells + 1,
        }
    }

    /// What is left of the region.
    pub(crate) fn region(self) -> Window {
        self.thin(self.region)
    }

    /// What is left of a window of the full lattice, which may be nothing.
    pub(crate) fn thin(self, window: Window) -> Window {
        let first_from = |sample: UVec2| (sample + self.step - 1) / self.step;
        Window {
            start: first_from(window.start),
            end: first_from(window.end),
        }
    }

    /// The window of the full lattice that has the same corners as a thinned one.
    pub(crate) fn full(self, thinned: Window) -> Window {
        Window {
            start: thinned.start * self.step,
            end: (thinned.end - 1) * self.step + 1,
        }
    }

    /// The ground under a thinned window.
    pub(crate) fn rect(self, thinned: Window) -> Rect {
        self.full.rect(self.full(thinned))
    }

    /// A thinned window's values. `values` gives those of a window of the full lattice.
    pub(crate) fn read(
        self,
        thinned: Window,
        margin: u32,
        values: impl Fn(Window) -> Result<Heights, Cancelled> + Sync,
    ) -> Result<Heights, Cancelled> {
        let side = (8 * margin).clamp(BLOCK_SIDE, 2 * BLOCK_SIDE) / self.step + 1;
        let blocks: Vec<Window> = thinned.blocks(UVec2::splat(side)).collect();
        let pick = |block: Window| {
            let full = values(self.full(block))?;
            Ok(match self.step {
                1 => full,
                step => Heights::from_fn(block, |at| full.at(at * step)),
            })
        };
        if let [only] = blocks[..] {
            return pick(only);
        }
        let parts: Result<Vec<Heights>, _> = blocks.into_par_iter().map(pick).collect();
        let mut picked = Heights::filled(thinned, 0.0);
        for part in parts? {
            picked.paste(&part);
        }
        Ok(picked)
    }
}
