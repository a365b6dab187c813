//! Reading the ground at distances in metres, which do not change with the number of levels.

use glam::Vec2;
use orogen_core::Heights;

/// More than any grid may read, and little enough that margins can be summed.
const WIDEST_MARGIN: f32 = 1_000_000.0;
/// The samples past the farthest point that rounding and interpolation may read.
const SPARE_SAMPLES: u32 = 2;

/// The ground between its samples. Past the terrain's edge, the last samples continue.
#[derive(Clone, Copy)]
pub(crate) struct Probe<'a> {
    pub(crate) ground: &'a Heights,
    pub(crate) spacing: Vec2,
}

impl Probe<'_> {
    /// The samples around a point that probing up to so many metres from it reads.
    pub(crate) fn margin(metres: f32, spacing: Vec2) -> u32 {
        (metres / spacing.min_element()).min(WIDEST_MARGIN) as u32 + SPARE_SAMPLES
    }

    /// The most samples from a point that can be probed within a `margin`.
    pub(crate) fn span(margin: u32) -> u32 {
        margin.saturating_sub(SPARE_SAMPLES)
    }

    #[inline]
    pub(crate) fn height(self, at: Vec2) -> f32 {
        self.ground.interpolate(at / self.spacing)
    }

    /// The rise for each metre, between points `radius` away on either side.
    #[inline]
    pub(crate) fn steepness(self, at: Vec2, radius: f32) -> f32 {
        let rise = |step: Vec2| self.height(at + step) - self.height(at - step);
        let rises = Vec2::new(rise(radius * Vec2::X), rise(radius * Vec2::Y));
        rises.length() / (2.0 * radius)
    }
}
