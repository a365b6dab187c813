//! A design's shape, which joins the eroded ground level by level.
//!
//! Each level gains what the design has there beyond the subdivision of the level before. So the
//! broad forms of a shape are eroded with the main valleys, and its fine ones with the gullies.

use glam::UVec2;
use orogen_core::{Heights, Lattice, Window};
use orogen_stage::{Source, Stack, Subdivision};
use orogen_work::{Cancel, Cancelled, Fingerprint, Hashed};

/// Weathered ground that is subdivided further, with the detail that a shape has at that level.
#[derive(Debug)]
pub(super) struct Reshaped {
    weathered: Subdivision,
    /// The shaped design of the weathered level, subdivided likewise.
    unweathered: Subdivision,
    shaped: Stack,
}

impl Reshaped {
    /// `weathered` goes on from `level`, at which the design is `coarse`, to where it is `shaped`.
    pub(super) fn new(
        weathered: Subdivision,
        level: u32,
        coarse: &Stack,
        shaped: &Stack,
        cancel: Cancel,
    ) -> Result<Self, Cancelled> {
        let start = coarse.heights(coarse.lattice().whole(), cancel)?;
        let no_sediment = Hashed::grid(Heights::filled(Window::whole(UVec2::splat(2)), 0.0));
        Ok(Self {
            unweathered: weathered.resumed(level, start, no_sediment),
            weathered,
            shaped: shaped.clone(),
        })
    }
}

impl Source for Reshaped {
    fn lattice(&self) -> Lattice {
        self.weathered.lattice()
    }

    fn heights(&self, window: Window, cancel: Cancel) -> Result<Heights, Cancelled> {
        let mut heights = self.shaped.heights(window, cancel)?;
        let weathered = self.weathered.heights(window, cancel)?;
        let unweathered = self.unweathered.heights(window, cancel)?;
        let pairs = weathered.values().iter().zip(unweathered.values());
        for (height, (after, before)) in heights.values_mut().iter_mut().zip(pairs) {
            *height += after - before;
        }
        Ok(heights)
    }

    fn fingerprint(&self, window: Window) -> Fingerprint {
        Fingerprint::new("reshaped")
            .with_part(&self.weathered.fingerprint(window))
            .with_part(&self.unweathered.fingerprint(window))
            .with_part(&self.shaped.fingerprint(window))
    }

    fn margin(&self) -> u32 {
        self.shaped.margin()
    }
}
