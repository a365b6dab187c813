//! A mask or a material over all that is built of a baseline.

use std::borrow::Cow;

use glam::UVec2;
use orogen_core::{Heights, Rect, Window};
use orogen_work::{Cancel, Cancelled};
use rayon::prelude::*;

use super::baseline::Baseline;
use crate::grid::FittedGrid;
use crate::job::Failure;
use crate::overlay::{Overlay, Subject};
use crate::thinning::Thinning;

/// About the most samples of a map.
const MOST_SAMPLES: usize = 2100 * 2100;
/// The samples that a thread weighs at a time.
const BLOCK: UVec2 = UVec2::splat(513);

/// Evenly spaced weights, first row first.
#[derive(Clone, Debug, PartialEq)]
pub struct WeightMap {
    /// Its columns and rows.
    pub samples: UVec2,
    /// From its first sample to its last.
    pub rect: Rect,
    /// From 0 to 255.
    pub weights: Vec<u8>,
}

/// The weights of `subject` at the baseline's samples, or at every n-th of a large grid's.
pub fn weight_map(
    baseline: &Baseline,
    subject: &Subject,
    cancel: Cancel,
) -> Result<WeightMap, Failure> {
    let fitted = baseline.fitted();
    let stack = &fitted.stack;
    let grid = FittedGrid::new(fitted.blueprint.grid(), stack.clone(), fitted.scene.clone());
    let overlay = Overlay::new(&grid, subject)?;
    let (lattice, region) = (stack.lattice(), stack.region());
    let thinning = Thinning::new(lattice, region, region, MOST_SAMPLES);
    let shown = thinning.region();

    let weigh = |part: Window| -> Result<Heights, Cancelled> {
        cancel.check()?;
        let window = thinning.full(part);
        let read = window.grown(overlay.margin(), lattice.samples);
        let heights = match baseline.held() {
            Some(held) => Cow::Borrowed(held),
            None => Cow::Owned(stack.heights(read, cancel)?),
        };
        Ok(thinning.pick(&overlay.weights(&heights, window), part))
    };
    let blocks: Vec<Window> = shown.blocks(BLOCK / thinning.step + 1).collect();
    let parts: Result<Vec<Heights>, _> = blocks.into_par_iter().map(weigh).collect();
    let mut weights = Heights::filled(shown, 0.0);
    for part in parts? {
        weights.paste(&part);
    }
    let byte = |weight: &f32| (255.0 * weight + 0.5) as u8;
    Ok(WeightMap {
        samples: shown.size(),
        rect: thinning.rect(shown),
        weights: weights.values().iter().map(byte).collect(),
    })
}
