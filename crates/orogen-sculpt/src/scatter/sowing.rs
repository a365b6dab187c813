//! The points of one rule that its mask and its clumps allow.

use glam::Vec2;
use orogen_core::{Heights, Lattice, Window};
use orogen_mask::{KnownWeights, Weights};
use orogen_stage::in_bands;
use orogen_work::{Cancel, Cancelled, Fingerprint};

use super::clump::Patches;
use super::pattern::{Candidate, Pattern};

/// The rows of candidates that are held at a time.
const BAND_ROWS: u32 = 64;

#[derive(Clone, Debug)]
pub(super) struct Sowing {
    pub(super) pattern: Pattern,
    pub(super) patches: Option<Patches>,
    pub(super) mask: Option<Weights>,
    /// The samples that the mask reads around a point.
    pub(super) margin: u32,
    /// The room that each point takes, in metres.
    pub(super) radius: f32,
    pub(super) lattice: Lattice,
}

impl Sowing {
    /// Covers all that [`Self::points`] reads, apart from the heights.
    pub(super) fn fingerprint(&self, window: Window) -> Fingerprint {
        let rect = self.lattice.rect(window);
        let mask = self.mask.as_ref().map(|mask| mask.near(rect));
        Fingerprint::default().with(&(&self.pattern, &self.patches, mask, self.radius))
    }

    /// The points in a window, with its far sides left to the next.
    pub(super) fn points(
        &self,
        heights: &Heights,
        window: Window,
        known: &KnownWeights,
        cancel: Cancel,
    ) -> Result<Vec<(Vec2, Candidate)>, Cancelled> {
        let weigh = |mask: &Weights| {
            in_bands(window, cancel, |band| {
                mask.of_window_sharing(heights, self.lattice, band, known)
            })
        };
        let weights = self.mask.as_ref().map(weigh).transpose()?;
        let rect = self.lattice.rect(window);
        let mut points = Vec::new();
        for cells in self.pattern.cells(rect).bands(BAND_ROWS) {
            cancel.check()?;
            for (at, candidate) in self.pattern.survivors(cells) {
                let is_inside = at.cmpge(rect.min).all() && at.cmplt(rect.max).all();
                if is_inside && candidate.chance < self.weight(at, weights.as_ref()) {
                    points.push((at, candidate));
                }
            }
        }
        Ok(points)
    }

    fn weight(&self, at: Vec2, mask: Option<&Heights>) -> f32 {
        let of_mask = mask.map_or(1.0, |mask| mask.interpolate(at / self.lattice.spacing()));
        let of_patches = self
            .patches
            .as_ref()
            .map_or(1.0, |patches| patches.weight(at));
        of_mask * of_patches
    }
}
