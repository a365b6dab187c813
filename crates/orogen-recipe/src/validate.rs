//! Validation of a recipe's values.

mod checks;
mod control;
mod grid;
mod mask;
mod mesh;
mod output;
mod profile;
mod sculpt;

use orogen_validate::{Problem, Validator};

use crate::schema::Recipe;

/// Everything that is wrong or doubtful in a recipe, as far as can be told without its input files.
pub(crate) fn recipe(recipe: &Recipe) -> Vec<Problem> {
    let mut validator = Validator::default();
    match recipe {
        Recipe::Grid(grid) => grid::validate_grid(&mut validator, grid),
        Recipe::Mesh(mesh) => mesh::validate_mesh(&mut validator, mesh),
        Recipe::Profile(profile) => profile::validate_profile(&mut validator, profile),
    }
    checks::validate_checks(&mut validator, recipe);
    validator.into_problems()
}
