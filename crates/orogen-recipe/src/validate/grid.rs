//! Validation of a `Grid`.

use orogen_core::grid::Scheme;

use super::Validator;
use crate::limits::{LEVELS, grid_levels};
use crate::{Grid, Place};

impl Validator {
    pub(super) fn grid(&mut self, grid: &Grid) {
        let root = Place::root();
        self.problems.extend(super::version(grid.version));
        self.size(&root.field("size"), grid.size);
        let points = self.control(grid);
        if let Scheme::FourPoint { omega, lambda } = grid.scheme {
            self.omega(&root.field("scheme").field("omega"), omega);
            self.within(&root.field("scheme").field("lambda"), lambda, 0.0..=1.0);
        }
        self.sculpting(grid);
        self.grid_output(&grid.output);

        let mut levels = grid.levels;
        if self.is_clean() {
            match points.map(|points| grid_levels(grid, points)) {
                Some(Ok(found)) => levels = Some(found),
                Some(Err(problem)) => self.report(problem),
                None => self.within(&root.field("levels"), levels.unwrap_or(0), 0..=LEVELS),
            }
        }
        if let Some(displace) = &grid.displace {
            self.displace_heights(&root.field("displace"), displace, levels);
        }
    }

    pub(super) fn omega(&mut self, at: &Place, omega: f32) {
        self.within(at, omega, -0.25..=0.5);
        if self.is_clean() && !(0.0..=0.125).contains(&omega) {
            self.report(at.warning(
                "this `omega` makes the detail wild",
                "values from 0 to 0.125 give smooth ground",
            ));
        }
    }
}
