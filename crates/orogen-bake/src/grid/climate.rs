//! The moisture of a grid, from a coarse copy of its design.

use std::sync::Arc;

use glam::UVec2;
use orogen_core::{Heights, Window};
use orogen_mask::Scene;
use orogen_recipe::Grid;
use orogen_stage::{Design, FitError, Source, Subdivision};
use orogen_work::Evaluation;

/// The cells along each side of that copy.
const CELLS: u32 = 128;

pub(super) fn moisture(
    recipe: &Grid,
    subdivision: &Subdivision,
    scene: &Scene,
    evaluation: &Evaluation,
) -> Result<Arc<Heights>, FitError> {
    let control_cells = subdivision.control_lattice().cells().max_element();
    let levels = (CELLS / control_cells).checked_ilog2().unwrap_or(0);
    let refined;
    let mut heights = subdivision.control_heights();
    if levels > 0 {
        let coarse = subdivision.up_to(levels);
        refined = coarse.heights(coarse.lattice().whole(), evaluation.cancel())?;
        heights = &refined;
    }
    let whole = Window::whole(UVec2::splat(CELLS + 1));
    let control = Heights::from_fn(whole, |at| heights.stretched(at.as_vec2() / CELLS as f32));
    let design = Design {
        subdivision: Subdivision::new(control.into(), 0, recipe.scheme, None, scene),
        shape: recipe.landform_stages(),
        is_control_drawn: false,
    };
    let ground = design.at_level(0, scene, evaluation)?;
    let ground = ground.heights(whole, evaluation.cancel())?;
    let wind = recipe.wind.unwrap_or(0.0);
    let map = orogen_landscape::moisture(&ground, scene.size, wind, scene.sea_level);
    Ok(Arc::new(map))
}
