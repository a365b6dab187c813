//! A recipe's subdivided and shaped ground, at about the level of a quick patch.

use glam::Vec2;
use orogen_core::Heights;
use orogen_stage::{FitError, Source};
use orogen_work::{Evaluation, Purpose};

use super::patch::Effort;
use crate::grid::BaseGround;
use crate::stride::Stride;

#[derive(Debug)]
pub(super) struct CoarseDesign {
    /// Of a quick patch over all that is built.
    pub(super) stride: Stride,
    heights: Heights,
    spacing: Vec2,
}

impl CoarseDesign {
    pub(super) fn new(base: &BaseGround, evaluation: &Evaluation) -> Result<Self, FitError> {
        let subdivision = &base.design.subdivision;
        let full = subdivision.lattice();
        let region = base.recipe.window(full);
        let stride = Stride::new(full, region, region, Effort::Quick.most_samples());
        let level = subdivision.levels().saturating_sub(stride.step.ilog2());
        let coarse = evaluation.clone().with_purpose(Purpose::CoarseDraft);
        let stack = base.design.at_level(level, &base.scene, &coarse)?;
        let lattice = stack.lattice();
        Ok(Self {
            stride,
            heights: stack.heights(lattice.window(full.rect(region)), evaluation.cancel())?,
            spacing: lattice.spacing(),
        })
    }

    pub(super) fn height(&self, position: Vec2) -> f32 {
        self.heights.on_surface(position / self.spacing)
    }
}
