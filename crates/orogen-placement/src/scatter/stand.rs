//! A rule's mask and clumps, as a wood with an inside and an edge.
//!
//! The mask is averaged over a disc. That mean is its full weight deep in a wood, and half of it
//! on a sharp edge. Clumps have soft edges of their own.

use glam::Vec2;
use orogen_core::{Heights, Lattice, Rect, Window};
use orogen_mask::{KnownWeights, Weights, fade, is_all_zero, mix};
use orogen_stage::in_bands;
use orogen_work::{Cancel, Cancelled, Fingerprint};

use super::clump::ClumpField;

/// The points of the disc, besides its middle, on a sunflower's spiral.
const DISC_POINTS: usize = 20;
const GOLDEN_ANGLE: f32 = 2.399_963;
/// The means at which a wood begins to thicken and to grow taller, and at which it has done so.
const THICKENING: [f32; 2] = [0.45, 0.9];
const GROWING: [f32; 2] = [0.5, 1.0];
/// The share of its trees, and of their range of sizes, that a wood keeps at its very edge.
const EDGE_DENSITY: f32 = 0.45;
const EDGE_SIZE: f32 = 0.25;
/// The width of a wood's scrub, as a share of that of its edge.
const SCRUB_WIDTH: f32 = 0.6;

/// Where a rule's placements grow.
#[derive(Clone, Debug)]
pub(super) struct Stand {
    pub(super) mask: Option<Weights>,
    /// The samples that the mask reads around a point.
    pub(super) mask_margin: u32,
    pub(super) patches: Option<ClumpField>,
    /// The disc's radius in metres. With 0, the stand has no edge.
    pub(super) edge: f32,
    pub(super) lattice: Lattice,
}

/// A stand on one window.
pub(super) struct StandWeights<'a> {
    stand: &'a Stand,
    /// Those of its mask, if it has one, as far as the disc reaches.
    pub(super) weights: Option<Heights>,
    /// The points of a disc of 1 m.
    disc: [Vec2; DISC_POINTS],
}

impl Stand {
    /// How many samples around a window it reads.
    pub(super) fn margin(&self) -> u32 {
        self.mask_margin + self.reach()
    }

    /// Covers all that [`Self::on`] reads, apart from the heights.
    pub(super) fn fingerprint(&self, window: Window) -> Fingerprint {
        let rect: Rect = self.lattice.rect(self.around(window));
        let mask = self.mask.as_ref().map(|mask| mask.near(rect));
        Fingerprint::default().with(&(mask, &self.patches, self.edge))
    }

    /// There is none where its mask has no weight.
    pub(super) fn on(
        &self,
        heights: &Heights,
        window: Window,
        known: &KnownWeights,
        cancel: Cancel,
    ) -> Result<Option<StandWeights<'_>>, Cancelled> {
        let weigh = |mask: &Weights| {
            in_bands(self.around(window), cancel, |band| {
                mask.of_window_sharing(heights, self.lattice, band, known)
            })
        };
        let weights = self.mask.as_ref().map(weigh).transpose()?;
        if weights
            .as_ref()
            .is_some_and(|all| is_all_zero(all.values()))
        {
            return Ok(None);
        }
        let disc = std::array::from_fn(|point| {
            let radius = ((point + 1) as f32 / DISC_POINTS as f32).sqrt();
            radius * Vec2::from_angle(point as f32 * GOLDEN_ANGLE)
        });
        Ok(Some(StandWeights {
            stand: self,
            weights,
            disc,
        }))
    }

    /// The samples that the disc spans.
    fn reach(&self) -> u32 {
        if self.mask.is_none() || self.edge == 0.0 {
            return 0;
        }
        (self.edge / self.lattice.spacing().min_element()) as u32 + 2
    }

    fn around(&self, window: Window) -> Window {
        window.grown(self.reach(), self.lattice.samples)
    }
}

/// How well placements grow at a point, each from 0 to 1.
#[derive(Clone, Copy)]
pub(super) struct Vigour {
    /// The chance that one is kept.
    pub(super) density: f32,
    /// The share of the range of sizes that it may reach.
    pub(super) size: f32,
}

impl StandWeights<'_> {
    pub(super) fn of_mask(&self, at: Vec2) -> f32 {
        let spacing = self.stand.lattice.spacing();
        let weights = self.weights.as_ref();
        weights.map_or(1.0, |weights| weights.interpolate(at / spacing))
    }

    pub(super) fn vigour(&self, at: Vec2) -> Vigour {
        let patch = self.stand.patches.as_ref().map(|patches| patches.at(at));
        let density = self.of_mask(at) * patch.map_or(1.0, |patch| patch.weight());
        if self.stand.edge == 0.0 {
            return Vigour { density, size: 1.0 };
        }
        let [mean, most] = self.over_disc(at, self.stand.edge);
        // An even weight has no edge, however low it is.
        let evenness = ramp(THICKENING, mean / most.max(f32::MIN_POSITIVE));
        let depth = ramp(GROWING, mean) * patch.map_or(1.0, |patch| patch.depth());
        Vigour {
            density: density * mix(EDGE_DENSITY, 1.0, evenness),
            size: mix(EDGE_SIZE, 1.0, depth),
        }
    }

    /// 1 just outside the trees, and 0 both deep among them and far from them.
    pub(super) fn scrub(&self, at: Vec2) -> f32 {
        let [mean, _] = self.over_disc(at, SCRUB_WIDTH * self.stand.edge);
        let patches = self.stand.patches.as_ref();
        let wooded = mean * patches.map_or(1.0, |patches| patches.at(at).surroundings());
        // This has its peak of 1 at a third.
        6.75 * wooded * (1.0 - wooded) * (1.0 - wooded)
    }

    /// The mean and the greatest weight of the mask.
    fn over_disc(&self, at: Vec2, radius: f32) -> [f32; 2] {
        let own = self.of_mask(at);
        let weights = self.disc.map(|point| self.of_mask(at + radius * point));
        let mean = (own + weights.iter().sum::<f32>()) / (DISC_POINTS + 1) as f32;
        [mean, weights.into_iter().fold(own, f32::max)]
    }
}

/// Eases from 0 to 1 between two means.
fn ramp([edge, within]: [f32; 2], mean: f32) -> f32 {
    fade(within - mean, within - edge)
}
