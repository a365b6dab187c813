//! Every n-th sample of a grid, where all would be more than a page can take.

use glam::UVec2;
use orogen_core::{Heights, Lattice, Rect, Window};

/// The samples of a lattice whose column and row are multiples of a step.
#[derive(Clone, Copy, Debug)]
pub(super) struct Thinning {
    full: Lattice,
    /// The samples of `full` that are built.
    region: Window,
    /// A power of two, so that it ends on the edges of a subdivided grid.
    pub(super) step: u32,
}

impl Thinning {
    /// The finest that leaves about `most` samples of `window`, and some cells across `region`.
    pub(super) fn new(full: Lattice, region: Window, window: Window, most: usize) -> Self {
        let narrowest = region.cells().size().min_element();
        let mut step: u32 = 1;
        while window.area() > most * (step as usize).pow(2) && 4 * step <= narrowest {
            step *= 2;
        }
        Self { full, region, step }
    }

    /// Where the samples that are left lie.
    pub(super) fn lattice(self) -> Lattice {
        let cells = self.full.cells() / self.step;
        Lattice {
            size: self.full.position(cells * self.step),
            samples: cells + 1,
        }
    }

    /// What is left of the region.
    pub(super) fn region(self) -> Window {
        self.thin(self.region)
    }

    /// What is left of a window of the full lattice, which may be nothing.
    pub(super) fn thin(self, window: Window) -> Window {
        let first_from = |sample: UVec2| (sample + self.step - 1) / self.step;
        Window {
            start: first_from(window.start),
            end: first_from(window.end),
        }
    }

    /// The window of the full lattice that has the same corners as a thinned one.
    pub(super) fn full(self, thinned: Window) -> Window {
        Window {
            start: thinned.start * self.step,
            end: (thinned.end - 1) * self.step + 1,
        }
    }

    /// The ground under a thinned window.
    pub(super) fn rect(self, thinned: Window) -> Rect {
        self.full.rect(self.full(thinned))
    }

    /// A thinned window's values, out of those of the full lattice.
    pub(super) fn pick(self, values: &Heights, thinned: Window) -> Heights {
        Heights::from_fn(thinned, |at| values.at(at * self.step))
    }
}
