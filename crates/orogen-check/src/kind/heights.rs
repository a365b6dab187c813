//! The `Heights` check.

use glam::{Vec2, Vec3};
use orogen_core::{Lattice, Rect, Window};
use orogen_mask::Area;
use orogen_schema::Describe;
use orogen_validate::{Place, Validator};
use orogen_work::{Cancel, Cancelled};
use serde::{Deserialize, Serialize};

use crate::check::{Basis, Breach, CheckKind, SLACK, Subject, coordinates};
use crate::fringe::Fringe;
use crate::rules::validate_area;
use crate::spot::SurfacePoint;
use crate::sweep::{self, Gauge};

/// The heights of an `area`, or of the whole terrain, lie within `range`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields)]
pub struct Heights {
    /// What a variant of the recipe calls it.
    #[serde(default, skip_serializing)]
    name: Option<String>,
    /// The ground that is measured.
    #[schema(unset("the whole terrain"))]
    area: Option<Area>,
    /// The lowest and the highest that it may lie.
    #[schema(elevation(), ends())]
    range: (f32, f32),
}

impl CheckKind for Heights {
    fn validate(&self, validator: &mut Validator, at: &Place, ground: Option<Rect>) {
        validate_area(validator, at, self.area.as_ref(), ground);
        validator.range(&at.field("range"), self.range);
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
        if let Some(polyline) = subject.polyline {
            return Ok(self.breach_of_profile(polyline));
        }
        let Some(ground) = subject.carved_ground() else {
            return Ok(self.breach("the ground", self.worse_face(subject.bounds)));
        };
        let Some(worst) = sweep::worst(ground, self.area.as_ref(), self, cancel)? else {
            return Ok(None);
        };
        let name = format!("the ground at {}", coordinates(worst.at));
        Ok(self.breach(&name, worst.at))
    }
}

impl Heights {
    /// The metres by which a height lies outside the range.
    fn excess(&self, height: f32) -> f32 {
        let (low, high) = self.range;
        (low - height).max(height - high)
    }

    fn breach_of_profile(&self, polyline: &[Vec2]) -> Option<Breach> {
        let mut worst = *polyline.first()?;
        for &point in polyline {
            if self.excess(point.y) > self.excess(worst.y) {
                worst = point;
            }
        }
        let name = format!("the ground at x = {:.1}", worst.x);
        self.breach(&name, worst.extend(0.0))
    }

    /// The middle of a box's top or of its bottom, whichever has the greater excess.
    fn worse_face(&self, [min, max]: [Vec3; 2]) -> Vec3 {
        let is_top_worse = self.excess(max.y) > self.excess(min.y);
        let height = if is_top_worse { max.y } else { min.y };
        min.midpoint(max).with_y(height)
    }

    fn breach(&self, name: &str, at: Vec3) -> Option<Breach> {
        let (low, high) = self.range;
        (self.excess(at.y) > SLACK).then(|| Breach {
            message: format!("{name} is {:.2} m high, outside {low} to {high}", at.y),
            at,
        })
    }
}

impl Gauge for Heights {
    const SIDE: u32 = 0;

    fn readings(&self, heights: &orogen_core::Heights, _lattice: Lattice) -> orogen_core::Heights {
        let excesses = heights.values().iter().map(|&height| self.excess(height));
        orogen_core::Heights::new(heights.window(), excesses.collect())
    }

    fn spots(&self, fringe: &Fringe, cells: Window) -> Vec<SurfacePoint> {
        fringe.bends(cells)
    }

    fn read_spot(
        &self,
        spot: SurfacePoint,
        heights: &orogen_core::Heights,
        lattice: Lattice,
    ) -> (f32, Vec3) {
        let at = spot.position(heights, lattice);
        (self.excess(at.y), at)
    }

    fn score(&self, excess: f32) -> f32 {
        excess
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{GRID, breach, faults, ground, parse, subject};

    #[test]
    fn the_sample_farthest_outside_the_range_is_reported() {
        let ramp = ground([2100, 400], |at| (at.x + at.y) as f32);
        assert_eq!(breach("Heights(range: (0, 2498))", &ramp), None);
        assert_eq!(
            breach("Heights(range: (1, 2496))", &ramp).unwrap().message,
            "the ground at (2099.0, 399.0) is 2498.00 m high, outside 1 to 2496"
        );
        let too_low = breach("Heights(range: (3, 2496))", &ramp);
        assert_eq!(too_low.unwrap().at, Vec3::ZERO);
    }

    #[test]
    fn of_equal_samples_the_first_by_rows_is_reported_whatever_its_block() {
        let spikes = ground([2100, 400], |at| match at.to_array() {
            [2090, 5] | [3, 6] | [0, 300] => 9.0,
            _ => 0.0,
        });
        let found = breach("Heights(range: (0, 1))", &spikes).unwrap();
        assert_eq!(found.at, Vec3::new(2090.0, 9.0, 5.0));
    }

    #[test]
    fn only_ground_in_the_area_counts() {
        let ramp = ground([33, 33], |at| at.x as f32);
        let check = "Heights(area: Circle(center: (10, 10), radius: 3), range: (7, 12))";
        let found = breach(check, &ramp).unwrap();
        assert_eq!(found.at, Vec3::new(13.0, 13.0, 10.0));
    }

    #[test]
    fn a_circle_on_a_plane_is_highest_a_radius_uphill_of_its_middle() {
        let plane = ground([600, 600], |at| 0.6 * at.x as f32 + 0.8 * at.y as f32);
        for radius in [0.0, 0.2, 3.3, 250.7] {
            let area = format!("Circle(center: (300.5, 290.25), radius: {radius})");
            let found = breach(&format!("Heights(area: {area}, range: (0, 1))"), &plane);
            assert!((found.unwrap().at.y - (412.5 + radius)).abs() < 0.01);
        }
    }

    #[test]
    fn a_warped_area_is_measured_as_far_as_it_covers() {
        let ramp = ground([200, 200], |at| at.x as f32);
        let area = "Rectangle(center: (100, 100), size: (60, 120), warp: 12)";
        let check = format!("Heights(area: {area}, range: (0, 1))");
        let highest = breach(&check, &ramp).unwrap().at;
        assert!(highest.y > 132.0, "{highest}");

        let crate::Check::Heights(check) = parse(&check) else {
            panic!("another kind of check");
        };
        let region = check.area.unwrap().region();
        assert!(region.covers(Vec2::new(highest.x - 0.05, highest.z)));
        assert!((0..2000).all(|z| !region.covers(Vec2::new(highest.x + 0.05, z as f32 / 10.0))));
    }

    #[test]
    fn a_mesh_is_judged_by_its_bounds() {
        let breach = |check| parse(check).measure(&subject(), Cancel::NEVER).unwrap();
        assert_eq!(breach("Heights(range: (-2, 6))"), None);
        assert_eq!(
            breach("Heights(range: (0, 5))").unwrap().message,
            "the ground is -2.00 m high, outside 0 to 5"
        );
        let too_high = breach("Heights(range: (0, 3))");
        assert_eq!(too_high.unwrap().at, Vec3::new(5.0, 6.0, 10.0));
    }

    #[test]
    fn the_range_runs_upwards_and_only_an_area_needs_a_grid() {
        assert!(faults("Heights(range: (0, 1))", None).is_empty());
        assert_eq!(faults("Heights(range: (1, 0))", GRID), ["range"]);
        let check = "Heights(area: Circle(center: (5, 5), radius: 3), range: (0, 1))";
        assert!(faults(check, GRID).is_empty());
        assert_eq!(faults(check, None), ["area"]);
    }
}
