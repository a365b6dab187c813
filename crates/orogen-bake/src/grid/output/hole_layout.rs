//! Which pixels of a heightmap lie in holes.

use glam::{DVec2, UVec2};
use orogen_core::{Openings, Window};
use orogen_export::heightmap::Heightmap;
use orogen_export::preset::{Frame, Preset};
use orogen_mask::Holes;
use orogen_work::Cancelled;

use crate::grid::ground::Ground;
use crate::grid::part::Part;

const OPEN: u8 = 255;

/// Which cell of the grid each pixel shows.
#[derive(Clone, Copy)]
pub(super) struct HoleLayout {
    frame: Frame,
    window: Window,
    /// The samples between which cells may be shown.
    known: Window,
    /// Unity's map runs from east to west, and is read by the cell, not by the sample.
    is_for_unity: bool,
}

impl HoleLayout {
    pub(super) fn new(preset: Preset, part: &Part) -> Self {
        Self {
            frame: part.frame(preset),
            window: part.window,
            known: part.surroundings(1),
            is_for_unity: preset.format == Heightmap::Unity,
        }
    }

    /// The pixels of some rows: 255 in holes and past the terrain's edge, and 0 elsewhere.
    pub(super) fn paint(
        self,
        holes: &Holes,
        band: Window,
        ground: Ground,
    ) -> Result<Vec<u8>, Cancelled> {
        let first = self.cell(band.start).y;
        let last = self.cell(band.end - 1).y;
        let samples = Window::new(self.known.columns(), first..last + 2);
        let openings = openings(holes, samples, ground)?;
        if openings.is_none() && band.end.cmple(self.frame.resampled).all() {
            return Ok(vec![0; band.area()]);
        }
        let shade = |pixel: UVec2| {
            let is_padding = pixel.cmpge(self.frame.resampled).any();
            let is_open = |openings: &Openings| openings.is_open(self.cell(pixel));
            if is_padding || openings.as_ref().is_some_and(is_open) {
                OPEN
            } else {
                0
            }
        };
        Ok(band.samples().map(shade).collect())
    }

    fn cell(self, pixel: UVec2) -> UVec2 {
        let last_pixel = (self.frame.resampled - 1).as_dvec2();
        let mut at = pixel.as_dvec2();
        if self.is_for_unity {
            at = DVec2::new(last_pixel.x - at.x - 0.5, at.y + 0.5);
        }
        let within = at * (self.window.size() - 1).as_dvec2() / last_pixel;
        let cell = (self.window.start.as_dvec2() + within).as_uvec2();
        cell.clamp(self.known.start, self.known.end - 2)
    }
}

/// Computes heights only where there may be a hole.
fn openings(holes: &Holes, samples: Window, ground: Ground) -> Result<Option<Openings>, Cancelled> {
    if holes.near(samples).is_none() {
        return Ok(None);
    }
    let read = samples.grown(holes.margin(), ground.stack.lattice().samples);
    let heights = ground.covering(read)?;
    holes.openings(&heights, samples, ground.cancel)
}
