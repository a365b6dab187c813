//! The size of a map, and the resampling of a grid's values to it.

use std::ops::Range;

use glam::UVec2;
use orogen_core::{Heights, Window, resample};

/// The columns and rows of a map.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    /// Those that span its ground from corner to corner.
    pub resampled: UVec2,
    /// Those in its file. With fewer the last are left out, and with more they are repeated.
    pub stored: UVec2,
}

impl Frame {
    pub(super) fn exact(samples: UVec2) -> Self {
        Self {
            resampled: samples,
            stored: samples,
        }
    }

    pub(super) fn square(side: u32) -> Self {
        Self::exact(UVec2::splat(side))
    }

    /// Its full-width bands, none of which reads much more than `most` rows of `from` samples.
    pub fn bands(self, from: UVec2, most: u32) -> impl Iterator<Item = Window> {
        let rows = u64::from(most) * u64::from(self.resampled.y) / u64::from(from.y);
        Window::whole(self.stored).bands(rows.clamp(1, most.into()) as u32)
    }

    /// The values of a band, from a grid of `from` samples. `source` is asked for one window.
    pub fn values(
        self,
        from: UVec2,
        band: Window,
        source: impl FnOnce(Window) -> Heights,
    ) -> Heights {
        let last = self.resampled - 1;
        let values = resample::rows(from, self.resampled, self.rows(band), source);
        if values.window() == band {
            return values;
        }
        Heights::from_fn(band, |pixel| values.at(pixel.min(last)))
    }

    /// The window for which [`Self::values`] asks its source.
    pub fn reads(self, from: UVec2, band: Window) -> Window {
        resample::reads(from, self.resampled, self.rows(band))
    }

    /// The resampled rows that a band shows.
    fn rows(self, band: Window) -> Range<u32> {
        band.start.y.min(self.resampled.y - 1)..band.end.y.min(self.resampled.y)
    }
}
