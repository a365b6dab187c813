//! The `Terraces` layer.

use orogen_core::{Heights, Lattice};
use orogen_mask::{Context, Mask, fade, mix};
use orogen_stage::{Edit, Fit, FitError, Site, Stage};
use orogen_validate::{Label, Place, Validator};
use serde::{Deserialize, Serialize};

/// Terraces keep this share of the slope on their treads.
const TREAD_SLOPE: f32 = 0.15;

/// Cuts the ground into steps.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Terraces {
    #[serde(default, skip_serializing)]
    name: Label,
    /// The metres of each step.
    height: f32,
    /// The share of each step that is nearly level.
    #[serde(default = "default_flatness")]
    flatness: f32,
    mask: Option<Mask>,
}

fn default_flatness() -> f32 {
    0.6
}

impl Stage for Terraces {
    fn validate(&self, validator: &mut Validator, at: &Place, _context: Context) {
        validator.length(&at.field("height"), self.height);
        validator.within(&at.field("flatness"), self.flatness, 0.0..=0.99);
    }

    fn mask(&self) -> Option<&Mask> {
        self.mask.as_ref()
    }

    fn fit(&self, _site: Site) -> Result<Fit, FitError> {
        Ok(Fit::new(Steps {
            rise: self.height,
            flatness: self.flatness,
        }))
    }
}

#[derive(Debug, Serialize)]
struct Steps {
    rise: f32,
    flatness: f32,
}

impl Edit for Steps {
    fn apply(&self, heights: &mut Heights, _below: &Heights, _lattice: Lattice) {
        let strength = (4.0 * self.flatness).min(1.0 - TREAD_SLOPE);
        for height in heights.values_mut() {
            let steps = *height / self.rise;
            let tread = steps.floor();
            let below_the_next = fade(steps - tread - self.flatness, 1.0 - self.flatness);
            let stepped = self.rise * (tread + 1.0 - below_the_next);
            *height = mix(*height, stepped, strength);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::TREAD_SLOPE;
    use crate::testing::heights_at;

    #[test]
    fn treads_start_at_multiples_of_the_height_and_keep_a_little_slope() {
        let [first, on_it, next] = heights_at("Terraces(height: 10)", [[20, 0], [28, 0], [40, 0]]);
        assert_eq!([first, next], [10.0, 20.0]);
        assert!((on_it - 10.0 - 4.0 * TREAD_SLOPE).abs() < 1e-5);
    }
}
