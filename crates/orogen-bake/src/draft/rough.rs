//! A first answer to a change under the weathering.
//!
//! Weathering follows the design. So the saved ground is lifted by as much as the design has risen,
//! which a coarse level tells at once. Its valleys, water and layers move with it until the exact
//! draft comes.

use orogen_core::Heights;
use orogen_work::Evaluation;

use super::baseline::Baseline;
use super::coarse::CoarseDesign;
use super::colors::{paint, palette};
use super::patch::GroundPatch;
use crate::grid::BaseGround;
use crate::job::Failure;

/// All that is built, at a coarse level.
pub(super) fn patch(
    baseline: &Baseline,
    proposed: &BaseGround,
    evaluation: &Evaluation,
) -> Result<GroundPatch, Failure> {
    let (old, new) = (&baseline.design, CoarseDesign::new(proposed, evaluation)?);
    let (stride, lattice) = (new.stride, new.stride.lattice());
    let shown = stride.region();
    let rough = |heights: &Heights, colors| GroundPatch {
        is_rough: true,
        ..GroundPatch::new(stride, shown, heights, colors)
    };
    let saved = baseline.coarse_heights.as_ref();
    let Some(saved) = saved.filter(|_| old.stride == stride) else {
        let heights = Heights::from_fn(shown, |at| new.height(lattice.position(at)));
        return Ok(rough(&heights, Vec::new()));
    };

    let heights = Heights::from_fn(saved.window(), |at| {
        let position = lattice.position(at.clamp(shown.start, shown.end - 1));
        saved.at(at) + (new.height(position) - old.height(position))
    });
    // These heights will not be seen again.
    let uncached = Evaluation::uncached(evaluation.cancel());
    let palette = palette(&baseline.terrain, lattice);
    Ok(rough(
        &heights,
        paint(palette.as_ref(), &heights, shown, &uncached)?,
    ))
}
