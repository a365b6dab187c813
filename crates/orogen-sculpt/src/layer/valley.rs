//! The `Valley` layer.

use orogen_mask::{Context, Mask};
use orogen_schema::Describe;
use orogen_stage::{Fit, FitError, LineKind, Site, Stage};
use orogen_validate::{Label, Place, Validator};
use serde::{Deserialize, Serialize};

use crate::landform::drawn::LandformLine;
use crate::landform::sweep::sweep;

/// Draws a floor, with sides that ease up into the ground.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields)]
pub struct Valley {
    /// What a variant of the recipe calls it.
    #[serde(default, skip_serializing)]
    name: Label,
    /// The places that its spline passes.
    #[schema(position(), fewest(2))]
    points: Vec<(f32, f32)>,
    /// The floor's height at each point.
    #[schema(elevation(), fewest(2))]
    heights: Vec<f32>,
    /// From rim to rim.
    #[schema(length())]
    width: f32,
    /// The width of the level ground in its middle.
    #[serde(default)]
    #[schema(distance())]
    floor: f32,
    /// Where it applies.
    #[schema(unset("everywhere"))]
    mask: Option<Mask>,
}

impl Stage for Valley {
    fn validate(&self, validator: &mut Validator, at: &Place, context: Context) {
        self.drawn().validate(validator, at, context);
        if validator.is_clean() {
            validator.require(
                self.floor < self.width,
                &at.field("floor"),
                "this floor leaves no room for the valley's sides",
                "keep it below `width`, which is from rim to rim",
            );
        }
    }

    fn mask(&self) -> Option<&Mask> {
        self.mask.as_ref()
    }

    fn fit(&self, _site: Site) -> Result<Fit, FitError> {
        Ok(sweep(self.drawn(), LineKind::Valley, self.floor))
    }
}

impl Valley {
    fn drawn(&self) -> LandformLine<'_> {
        LandformLine {
            points: &self.points,
            heights: &self.heights,
            width: self.width,
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::{errors, heights_at};

    const VALLEY: &str =
        "Valley(points: [(64, 0), (64, 128)], heights: [16, 0], width: 60, floor: 20)";

    #[test]
    fn its_floor_is_level_across_and_falls_evenly() {
        for height in heights_at(VALLEY, [[55, 48], [64, 48], [73, 48]]) {
            assert!((height - 10.0).abs() < 0.01, "{height}");
        }
    }

    #[test]
    fn its_sides_ease_into_the_ground_at_its_width() {
        let [halfway, rim, beyond] = heights_at(VALLEY, [[84, 64], [94, 64], [96, 64]]);
        assert!((halfway - 25.0).abs() < 0.5, "{halfway}");
        assert!((rim - 47.0).abs() < 1e-3 && beyond == 48.0);
    }

    #[test]
    fn a_floor_as_wide_as_the_valley_is_refused() {
        assert_eq!(errors(&VALLEY.replace("20", "60")), 1);
    }
}
