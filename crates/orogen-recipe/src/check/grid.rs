//! Checks on a `Grid`.

use orogen_core::grid::Scheme;
use orogen_displace::Direction;
use orogen_import::heights::HeightFile;

use super::Checker;
use crate::limits::{CONTROL_SIDE, grid_levels};
use crate::{Control, Grid, Place};

impl Checker {
    pub(super) fn grid(&mut self, grid: &Grid) {
        let root = Place::root();
        self.problems.extend(super::version(grid.version));
        self.size(&root.field("size"), grid.size);
        let points = self.control(&root.field("control"), &grid.control);
        if let Scheme::FourPoint { omega, lambda } = grid.scheme {
            self.omega(&root.field("scheme").field("omega"), omega);
            self.within(&root.field("scheme").field("lambda"), lambda, 0.0..=1.0);
        }
        self.grid_output(&grid.output);

        let mut levels = grid.levels;
        if self.is_clean() {
            // A file has at least 2×2 points, which is enough to refuse an absurd number of levels.
            match grid_levels(grid, points.unwrap_or((2, 2))) {
                Ok(found) => levels = levels.or(points.and(Some(found))),
                Err(problem) => self.report(problem),
            }
        }
        if let Some(displace) = &grid.displace {
            self.displace(displace, levels);
            let at = root.field("displace").field("direction");
            self.require(
                displace.direction == Direction::Up,
                &at,
                "a grid's points only move up and down",
                "leave `direction` out, or use a `Mesh`",
            );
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

    /// Returns the number of control points, if the recipe alone tells it.
    fn control(&mut self, at: &Place, control: &Control) -> Option<(u32, u32)> {
        match control {
            Control::Heights(rows) => Some(self.heights(&at.item(0), rows)),
            &Control::Random { points, range } => {
                self.range(&at.field("range"), range);
                Some(self.points(&at.field("points"), points))
            }
            Control::File(file) => self.height_file(at, file),
        }
    }

    fn heights(&mut self, at: &Place, rows: &[Vec<f32>]) -> (u32, u32) {
        let columns = rows.first().map_or(0, Vec::len);
        self.require(
            columns >= 2 && rows.len() >= 2,
            at,
            "a control grid needs at least 2 rows of 2 heights",
            "write rows such as `[[0, 10], [5, 20]]`",
        );
        self.each(at, rows, |checker, at, row| {
            if row.len() != columns {
                let message =
                    format!("this row has {} heights, and the first has {columns}", row.len());
                checker.report(at.error(message, "give every row the same number of heights"));
            }
            checker.each(at, row.iter().copied(), Self::metres);
        });
        (columns as u32, rows.len() as u32)
    }

    fn height_file(&mut self, at: &Place, file: &HeightFile) -> Option<(u32, u32)> {
        file.range.inspect(|&range| self.point(&at.field("range"), range));
        file.resample.map(|points| self.points(&at.field("resample"), points))
    }

    fn points(&mut self, at: &Place, points: (u32, u32)) -> (u32, u32) {
        self.each(at, <[u32; 2]>::from(points), |checker, at, side| {
            checker.within(at, side, 2..=CONTROL_SIDE)
        });
        points
    }
}
