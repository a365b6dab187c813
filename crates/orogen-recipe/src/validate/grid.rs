//! Validation of a `Grid`.

use orogen_core::grid::Scheme;

use orogen_validate::Validator;

use super::control::validate_control;
use super::output::validate_grid_output;
use super::sculpt::validate_sculpting;
use crate::limits::{LEVELS, grid_levels};
use crate::version;
use crate::{Grid, Place};

pub(super) fn validate_grid(validator: &mut Validator, grid: &Grid) {
    let root = Place::root();
    version::validate(validator, grid.version);
    validator.size(&root.field("size"), grid.size);
    let points = validate_control(validator, grid);
    if let Scheme::FourPoint { omega, lambda } = grid.scheme {
        validator.omega(&root.field("scheme").field("omega"), omega);
        validator.within(&root.field("scheme").field("lambda"), lambda, 0.0..=1.0);
    }
    validate_sculpting(validator, grid);
    validate_grid_output(validator, &grid.output);

    let mut levels = grid.levels;
    if validator.is_clean() {
        match points.map(|points| grid_levels(grid, points)) {
            Some(Ok(found)) => levels = Some(found),
            Some(Err(problem)) => validator.report(problem),
            None => validator.within(&root.field("levels"), levels.unwrap_or(0), 0..=LEVELS),
        }
    }
    if let Some(displace) = &grid.displace {
        displace.validate_heights(validator, &root.field("displace"), levels);
    }
}
