//! Heights that are kept block by block.

use orogen_core::{Heights, Window};
use orogen_work::{Cancelled, Evaluation, Fingerprint};
use rayon::prelude::*;

/// Blocks that do not overlap, each as the bytes that a host gave: a copy would double their cost.
#[derive(Debug)]
pub(crate) struct Mosaic(Vec<(Window, Vec<u8>)>);

impl Mosaic {
    /// The heights that `compute` gives for each of `blocks`, unless the store has them under
    /// the block's fingerprint.
    pub(crate) fn remembered(
        blocks: Vec<(Window, Fingerprint)>,
        compute: impl Fn(Window) -> Result<Heights, Cancelled> + Sync,
        evaluation: &Evaluation,
    ) -> Result<Self, Cancelled> {
        let recall = |(block, fingerprint): (Window, Fingerprint)| {
            let key = Fingerprint::new("heights").with_part(&fingerprint);
            let bytes = || Ok(bytemuck::cast_slice(compute(block)?.values()).to_vec());
            Ok((block, evaluation.remember(&key, &bytes)?))
        };
        let blocks: Result<_, _> = blocks.into_par_iter().map(recall).collect();
        blocks.map(Self)
    }

    /// Overwrites those of `heights` that it has.
    pub(crate) fn copy_to(&self, heights: &mut Heights) {
        let window = heights.window();
        for (block, bytes) in &self.0 {
            let Some(part) = block.intersection(window) else {
                continue;
            };
            for row in part.rows() {
                let first = part.start.with_y(row);
                let values = &mut heights.values_mut()[window.index(first)..][..part.width()];
                let from = &bytes[size_of::<f32>() * block.index(first)..][..size_of_val(values)];
                bytemuck::cast_slice_mut(values).copy_from_slice(from);
            }
        }
    }
}
