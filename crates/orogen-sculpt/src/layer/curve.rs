//! The `Curve` layer.

use glam::{DVec2, Vec2};
use orogen_core::interpolate::Interpolation;
use orogen_core::{Heights, Lattice};
use orogen_mask::{Context, Mask};
use orogen_schema::Describe;
use orogen_stage::{Edit, Fit, FitError, Site, Stage};
use orogen_validate::{Label, Place, Validator};
use orogen_work::Hashed;
use serde::{Deserialize, Serialize};

/// Maps each height through a curve. Beyond its ends, heights move as far as the nearer end does.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields)]
pub struct Curve {
    /// What a variant of the recipe calls it.
    #[serde(default, skip_serializing)]
    name: Label,
    /// Pairs of an old height and a new one.
    #[schema(elevation(), parts(&["old", "new"]), fewest(2))]
    points: Vec<(f32, f32)>,
    /// Where it applies.
    #[schema(unset("everywhere"))]
    mask: Option<Mask>,
}

impl Stage for Curve {
    fn validate(&self, validator: &mut Validator, at: &Place, _context: Context) {
        validator.curve_points(&at.field("points"), &self.points);
    }

    fn mask(&self) -> Option<&Mask> {
        self.mask.as_ref()
    }

    fn fit(&self, _site: Site) -> Result<Fit, FitError> {
        let points = self
            .points
            .iter()
            .map(|&point| Vec2::from(point).as_dvec2());
        let mut points: Vec<DVec2> = points.collect();
        points.sort_by(|a, b| a.x.total_cmp(&b.x));
        Ok(Fit::new(Remap(Hashed::new(points))))
    }
}

/// The points, in order of their old heights.
#[derive(Debug, Serialize)]
struct Remap(Hashed<Vec<DVec2>>);

impl Edit for Remap {
    fn apply(&self, heights: &mut Heights, _below: &Heights, _lattice: Lattice) {
        let points = &self.0;
        let on_curve =
            |height: f32| f64::from(height).clamp(points[0].x, points[points.len() - 1].x);
        let old = heights.values().iter().map(|&height| on_curve(height));
        let new = Interpolation::Monotone.sample(points, old);
        for (height, new) in heights.values_mut().iter_mut().zip(new) {
            *height = (new + f64::from(*height) - on_curve(*height)) as f32;
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::heights_at;

    #[test]
    fn heights_follow_the_points_and_move_with_the_nearer_end_beyond_them() {
        let layer = "Curve(points: [(30, 50), (10, 5), (20, 8)])";
        let samples = [0, 20, 40, 60, 80].map(|x| [x, 0]);
        assert_eq!(heights_at(layer, samples), [-5.0, 5.0, 8.0, 50.0, 60.0]);
    }
}
