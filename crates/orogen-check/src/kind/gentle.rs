//! The `Gentle` check.

use glam::Vec3;
use orogen_core::{Heights, Lattice, Rect, Window};
use orogen_mask::Area;
use orogen_schema::Describe;
use orogen_validate::{Place, Validator};
use orogen_work::{Cancel, Cancelled};
use serde::{Deserialize, Serialize};

use crate::check::{Basis, Breach, CheckKind, SLACK, Subject, coordinates};
use crate::fringe::Fringe;
use crate::rules::{require_grid, validate_area};
use crate::slope::{degrees, grades};
use crate::spot::SurfacePoint;
use crate::sweep::{self, Gauge, Worst};

/// An `area`, or the whole grid, is nowhere steeper than `max_slope` degrees.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields)]
pub struct Gentle {
    /// What a variant of the recipe calls it.
    #[serde(default, skip_serializing)]
    name: Option<String>,
    /// The ground that is measured.
    #[schema(unset("the whole grid"))]
    area: Option<Area>,
    /// The steepest that it may be.
    #[schema(degrees(0.0..=90.0), example(&[30.0]))]
    max_slope: f32,
}

impl CheckKind for Gentle {
    fn validate(&self, validator: &mut Validator, at: &Place, ground: Option<Rect>) {
        require_grid(validator, at, ground);
        validate_area(validator, at, self.area.as_ref(), ground);
    }

    fn is_outside(&self, region: Rect) -> bool {
        let area = self.area.as_ref();
        area.is_some_and(|area| !Rect::around(area.outline()).meets(region))
    }

    fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    fn basis(&self) -> Basis {
        Basis::Samples
    }

    fn measure(&self, subject: &Subject, cancel: Cancel) -> Result<Option<Breach>, Cancelled> {
        let Some(ground) = subject.carved_ground() else {
            return Ok(None);
        };
        let steepest = sweep::worst(ground, self.area.as_ref(), self, cancel)?;
        let too_steep = steepest.filter(|cell| cell.score > self.max_slope + SLACK);
        Ok(too_steep.map(|cell| self.breach(cell)))
    }
}

impl Gentle {
    fn breach(&self, cell: Worst) -> Breach {
        Breach {
            message: format!(
                "the ground at {} slopes {:.1}°, and the limit is {}°",
                coordinates(cell.at),
                cell.score,
                self.max_slope
            ),
            at: cell.at,
        }
    }
}

impl Gauge for Gentle {
    const SIDE: u32 = 1;

    fn readings(&self, corners: &Heights, lattice: Lattice) -> Heights {
        grades(corners, lattice.spacing())
    }

    fn spots(&self, fringe: &Fringe, cells: Window) -> Vec<SurfacePoint> {
        fringe.triangles(cells)
    }

    fn read_spot(&self, spot: SurfacePoint, heights: &Heights, lattice: Lattice) -> (f32, Vec3) {
        let corner = lattice.position(spot.cell);
        let at = Vec3::new(corner.x, heights.at(spot.cell), corner.y);
        (spot.grade(heights, lattice), at)
    }

    fn score(&self, grade: f32) -> f32 {
        degrees(grade)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{GRID, breach, faults, ground, measure};

    #[test]
    fn an_even_slope_passes_at_its_angle_and_fails_below_it_at_its_first_cell() {
        let ramp = ground([2100, 400], |at| at.x as f32);
        assert_eq!(breach("Gentle(max_slope: 45)", &ramp), None);
        assert_eq!(
            breach("Gentle(max_slope: 44)", &ramp).unwrap().message,
            "the ground at (0.0, 0.0) slopes 45.0°, and the limit is 44°"
        );
    }

    #[test]
    fn a_cell_counts_as_soon_as_the_area_reaches_into_it() {
        let step = ground([33, 33], |at| if at.x > 20 { 1.0 } else { 0.0 });
        let within = |width: f32| {
            let area = format!("Rectangle(center: (16, 16), size: ({width}, 4))");
            breach(&format!("Gentle(area: {area}, max_slope: 1)"), &step)
        };
        assert_eq!(within(8.0), None);
        assert_eq!(within(8.5).unwrap().at, Vec3::new(20.0, 0.0, 14.0));
        assert_eq!(within(10.5).unwrap().at, Vec3::new(20.0, 0.0, 14.0));
    }

    #[test]
    fn an_area_smaller_than_a_cell_is_judged_by_the_cell_that_it_lies_on() {
        let bowl = ground([33, 33], |at| (at.x * at.x) as f32);
        let check = "Gentle(area: Circle(center: (5.5, 7.5), radius: 0.1), max_slope: 1)";
        assert_eq!(breach(check, &bowl).unwrap().at, Vec3::new(5.0, 25.0, 7.0));
    }

    #[test]
    fn only_the_triangle_that_the_area_lies_on_counts() {
        let spike = ground([9, 9], |at| if at.x == 4 && at.y == 4 { 9.0 } else { 0.0 });
        let check = |at| format!("Gentle(area: Circle(center: {at}, radius: 0.1), max_slope: 1)");
        assert_eq!(breach(&check("(3.2, 3.2)"), &spike), None);
        assert!(breach(&check("(3.8, 3.8)"), &spike).is_some());
    }

    #[test]
    fn a_cancelled_sweep_gives_no_verdict() {
        let huge = ground([131_073; 2], |_| 0.0);
        let outcome = measure("Gentle(max_slope: 1)", &huge, Cancel::when(&|| true));
        assert_eq!(outcome, Err(Cancelled));
    }

    #[test]
    fn it_needs_a_grid_and_an_area_on_the_ground() {
        assert!(faults("Gentle(max_slope: 90)", GRID).is_empty());
        assert_eq!(faults("Gentle(max_slope: 90)", None), ["checks"]);
        let check = "Gentle(area: Circle(center: (50, 5), radius: 3), max_slope: 9)";
        assert_eq!(faults(check, GRID), ["area"]);
    }
}
