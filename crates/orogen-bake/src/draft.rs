//! What the ground would be under changes to a recipe, fast enough to follow a pointer.
//!
//! A [`Baseline`] keeps the saved recipe fitted, with its heights. A draft takes from it all that
//! lies under the first stage that changed, and computes only the blocks whose fingerprints differ.

mod baseline;
mod blueprint;
mod changes;
mod colors;
mod patch;
mod refit;
mod rough;
mod weights;

pub use baseline::Baseline;
pub use blueprint::Blueprint;
pub use patch::Patch;
pub use refit::Effort;
pub use weights::{WeightMap, weight_map};

use orogen_work::Evaluation;

use crate::job::Failure;
use refit::refit;

/// The ground of `proposed` wherever it may differ from the baseline's, if it does anywhere.
pub fn draft(
    baseline: &Baseline,
    proposed: &Blueprint,
    effort: Effort,
    evaluation: &Evaluation,
) -> Result<Option<Patch>, Failure> {
    let refitted = refit(baseline.fitted(), proposed, effort, evaluation)?;
    let fitted = match (refitted, effort) {
        (Some(fitted), _) => fitted,
        (None, Effort::Exact) => refit::Fitted::anew(proposed, evaluation)?,
        (None, Effort::Quick) => return rough::patch(baseline, proposed, evaluation).map(Some),
    };
    Ok(changes::patch(
        baseline,
        &fitted,
        effort,
        evaluation.cancel(),
    )?)
}
