//! Validation of a recipe's values.

mod control;
mod grid;
mod mesh;
mod output;
mod profile;
mod ranges;
mod solids;
mod weight_maps;

use glam::Vec2;
use orogen_core::Rect;
use orogen_validate::{Place, Problem, Validator};

use crate::limits::CHECKS;
use crate::schema::Recipe;
use crate::syntax::SyntaxNode;
use crate::typed::TypedNode;
pub(crate) use ranges::validate_ranges;

/// Everything that is wrong or doubtful in a recipe, as far as can be told without its input files.
pub(crate) fn recipe(recipe: &Recipe, written: SyntaxNode) -> Vec<Problem> {
    let mut validator = Validator::default();
    validate_ranges(&mut validator, TypedNode::root(written));
    match recipe {
        Recipe::Grid(grid) => grid::validate_grid(&mut validator, grid),
        Recipe::Mesh(mesh) => mesh::validate_mesh(&mut validator, mesh),
        Recipe::Profile(profile) => profile::validate_profile(&mut validator, profile),
    }
    validate_checks(&mut validator, recipe);
    validator.into_problems()
}

fn validate_checks(validator: &mut Validator, recipe: &Recipe) {
    let ground = match recipe {
        Recipe::Grid(grid) => Some(Rect {
            min: Vec2::ZERO,
            max: grid.size.into(),
        }),
        Recipe::Mesh(_) | Recipe::Profile(_) => None,
    };
    let has_navmesh = matches!(recipe, Recipe::Grid(grid) if grid.output.navmesh.is_some());
    let at = Place::root().field("checks");
    validator.at_most(&at, recipe.checks().len(), CHECKS);
    for (index, check) in recipe.checks().iter().enumerate() {
        check.validate(validator, &at.item(index), ground);
        check.validate_navmesh(validator, &at.item(index), has_navmesh);
    }
}
