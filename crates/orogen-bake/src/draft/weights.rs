//! A mask or a material over all that is built of a baseline.

use glam::UVec2;
use orogen_core::{Rect, Window};
use orogen_work::Cancel;

use super::baseline::Baseline;
use crate::job::Failure;
use crate::overlay::{Overlay, OverlaySubject};
use crate::stride::Stride;

/// About the most samples of a map.
const MOST_SAMPLES: usize = 2100 * 2100;
/// Evenly spaced weights, first row first.
#[derive(Clone, Debug, PartialEq)]
pub struct WeightImage {
    /// Its columns and rows.
    pub samples: UVec2,
    /// From its first sample to its last.
    pub rect: Rect,
    /// From 0 to 255.
    pub weights: Vec<u8>,
}

/// The weights of `subject` at the baseline's samples, or at every n-th of a large grid's.
pub fn weight_image(
    baseline: &Baseline,
    subject: &OverlaySubject,
    cancel: Cancel,
) -> Result<WeightImage, Failure> {
    let terrain = &baseline.terrain;
    let overlay = Overlay::new(terrain, subject)?;
    let (lattice, region) = (terrain.lattice(), terrain.window());
    let stride = Stride::new(lattice, region, region, MOST_SAMPLES);
    let shown = stride.region();
    let weigh = |window: Window| {
        let read = window.grown(overlay.margin(), lattice.samples);
        Ok(overlay.weights(&terrain.heights(read, cancel)?, window))
    };
    let weights = stride.read(shown, terrain.stack.margin(), weigh)?;
    let byte = |weight: &f32| (255.0 * weight + 0.5) as u8;
    Ok(WeightImage {
        samples: shown.size(),
        rect: stride.rect(shown),
        weights: weights.values().iter().map(byte).collect(),
    })
}
