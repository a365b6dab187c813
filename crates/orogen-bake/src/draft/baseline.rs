//! The saved recipe, kept ready.

use orogen_core::Heights;
use orogen_recipe::Grid;
use orogen_work::{Evaluation, Purpose};

use super::coarse::CoarseDesign;
use super::colors::palette;
use crate::grid::{GridPlan, Terrain};
use crate::inputs::Inputs;
use crate::job::Failure;

/// A fitted recipe, which drafts are compared with.
#[derive(Debug)]
pub struct Baseline {
    pub(super) terrain: Terrain,
    pub(super) base_fingerprint: String,
    pub(super) design: CoarseDesign,
    /// The finished heights at the stride of `design`, as far as its colours read them, unless the
    /// terrain is too large to cache.
    pub(super) coarse_heights: Option<Heights>,
}

impl Baseline {
    /// Fits a recipe, and leaves its heights in the store.
    pub fn new(recipe: &Grid, inputs: &Inputs, evaluation: &Evaluation) -> Result<Self, Failure> {
        let evaluation = &evaluation.clone().with_purpose(Purpose::Draft);
        let base = GridPlan::new(recipe, inputs)?.base(evaluation)?;
        let base_fingerprint = base.fingerprint().finish();
        let design = CoarseDesign::new(&base, evaluation)?;
        let terrain = Terrain::on(base, evaluation)?.cached(evaluation);

        let stride = design.stride;
        let margin = palette(&terrain, stride.lattice()).map_or(0, |palette| palette.margin());
        let window = stride.region().grown(margin, stride.lattice().samples);
        let read = || {
            stride.read(window, 0, |window| {
                terrain.heights(window, evaluation.cancel())
            })
        };
        Ok(Self {
            coarse_heights: terrain.stack.is_cached().then(read).transpose()?,
            terrain,
            base_fingerprint,
            design,
        })
    }
}
