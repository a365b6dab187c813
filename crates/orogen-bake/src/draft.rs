//! What the ground would be under changes to a recipe, fast enough to follow a pointer.
//!
//! A draft is the same evaluation as a build, of the changed recipe. The store already has all that
//! the change does not reach. The patch covers the blocks whose fingerprints differ from those of
//! the [`Baseline`], which is the saved recipe.

mod baseline;
mod changes;
mod coarse;
mod colors;
mod patch;
mod rough;
mod weights;

pub use baseline::Baseline;
pub use patch::{Effort, GroundPatch};
pub use weights::{WeightImage, weight_image};

use orogen_recipe::Grid;
use orogen_work::{Evaluation, Purpose};

use crate::grid::{GridPlan, Terrain};
use crate::inputs::Inputs;
use crate::job::Failure;

/// The ground of `proposed` wherever it may differ from the baseline's, if it does anywhere.
pub fn draft(
    baseline: &Baseline,
    proposed: &Grid,
    inputs: &Inputs,
    effort: Effort,
    evaluation: &Evaluation,
) -> Result<Option<GroundPatch>, Failure> {
    let evaluation = &evaluation.clone().with_purpose(match effort {
        Effort::Quick => Purpose::CoarseDraft,
        Effort::Exact => Purpose::Draft,
    });
    let base = GridPlan::new(proposed, inputs)?.base(evaluation)?;
    let has_same_base = base.fingerprint().finish() == baseline.base_fingerprint;
    if effort == Effort::Quick && !has_same_base {
        return rough::patch(baseline, &base, evaluation).map(Some);
    }
    let terrain = Terrain::on(base, evaluation)?;
    let saved =
        Some(&baseline.terrain).filter(|saved| has_same_base && saved.window() == terrain.window());
    Ok(changes::patch(saved, &terrain, effort, evaluation)?)
}
