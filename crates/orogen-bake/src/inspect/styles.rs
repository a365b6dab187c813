//! The styles of landscape that are fitted to height files, which takes seconds.

use orogen_import::heights::{HeightFile, Sidecars, decode};
use orogen_landscape::style_like;
use orogen_recipe::{Place, Recipe};
use orogen_work::{Cancelled, Evaluation};

use crate::grid::GridPlan;
use crate::inputs::Inputs;
use crate::job::Failure;

/// The style that each `Like` of a recipe stands for, as a recipe writes it.
pub fn recipe_styles(
    recipe: &Recipe,
    inputs: &Inputs,
    evaluation: &Evaluation,
) -> Result<Vec<String>, Failure> {
    let Recipe::Grid(grid) = recipe else {
        return Ok(Vec::new());
    };
    let landscape = grid.landscape.as_ref();
    if landscape.is_none_or(|landscape| landscape.inputs(&Place::root()).is_empty()) {
        return Ok(Vec::new());
    }
    Ok(GridPlan::new(grid, inputs)?.fitted_styles(evaluation)?)
}

/// The style that is like a height file, if `Like` needs no more than its path.
pub fn input_style(
    path: &str,
    bytes: &[u8],
    read: impl Fn(&str) -> Option<Vec<u8>>,
    evaluation: &Evaluation,
) -> Result<Option<String>, Cancelled> {
    let file = HeightFile {
        path: path.into(),
        sidecars: Sidecars::of(path, read),
        ..HeightFile::default()
    };
    decode(&file, bytes).map_or(Ok(None), |raster| style_like(&raster, evaluation))
}
