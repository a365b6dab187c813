//! The `Ridge` layer.

use orogen_mask::{Context, Mask};
use orogen_schema::Describe;
use orogen_stage::{Fit, FitError, LineKind, Site, Stage};
use orogen_validate::{Label, Place, Validator};
use serde::{Deserialize, Serialize};

use crate::landform::drawn::LandformLine;
use crate::landform::sweep::sweep;

/// Draws a crest, with flanks that ease into the ground.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields)]
pub struct Ridge {
    /// What a variant of the recipe calls it.
    #[serde(default, skip_serializing)]
    name: Label,
    /// The places that its spline passes.
    #[schema(position(), fewest(2))]
    points: Vec<(f32, f32)>,
    /// The crest's height at each point.
    #[schema(elevation(), fewest(2))]
    heights: Vec<f32>,
    /// From foot to foot.
    #[schema(length())]
    width: f32,
    /// Where it applies.
    #[schema(unset("everywhere"))]
    mask: Option<Mask>,
}

impl Stage for Ridge {
    fn validate(&self, validator: &mut Validator, at: &Place, context: Context) {
        self.drawn().validate(validator, at, context);
    }

    fn mask(&self) -> Option<&Mask> {
        self.mask.as_ref()
    }

    fn fit(&self, _site: Site) -> Result<Fit, FitError> {
        Ok(sweep(self.drawn(), LineKind::Ridge, 0.0))
    }
}

impl Ridge {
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
    use glam::UVec2;

    use crate::testing::{assert_seamless, errors, heights_at, on_level_ground};

    const BENT: &str =
        "Ridge(points: [(20, 100), (64, 30), (108, 100)], heights: [10, 30, 30], width: 90)";

    #[test]
    fn the_crest_has_its_heights_and_never_overshoots_them() {
        let crest = heights_at(BENT, [[20, 100], [64, 30], [108, 100]]);
        assert_eq!(crest, [10.0, 30.0, 30.0]);
        assert_eq!(on_level_ground(BENT).range(), (0.0, 30.0));
    }

    #[test]
    fn flanks_are_steepest_at_the_crest_and_end_at_the_width() {
        let ridge = "Ridge(points: [(0, 64), (128, 64)], heights: [20, 20], width: 60)";
        let ridge = on_level_ground(ridge);
        let flank: Vec<f32> = (64..=95).map(|z| ridge.at(UVec2::new(64, z))).collect();
        let drops: Vec<f32> = flank.windows(2).map(|pair| pair[0] - pair[1]).collect();
        assert!(drops.windows(2).all(|pair| pair[1] <= pair[0] + 0.01));
        assert!(flank[27] > 0.0 && flank[30] < 1e-4);
    }

    #[test]
    fn the_inside_of_a_bend_has_no_crease() {
        // Flanks that met in a crease would turn the slope by about 1 from one sample to the next.
        let ridge = on_level_ground(BENT);
        for z in 50..128 {
            let [west, middle, east] = [63, 64, 65].map(|x| ridge.at(UVec2::new(x, z)));
            assert!((west + east - 2.0 * middle).abs() < 0.1, "{z}");
        }
    }

    #[test]
    fn windows_agree() {
        assert_seamless(&BENT.replace("90", "30"));
    }

    #[test]
    fn each_point_needs_a_height() {
        assert_eq!(errors(BENT), 0);
        assert_eq!(errors(&BENT.replace("10, ", "")), 1);
    }
}
