//! The `Valley` layer.

use orogen_mask::{Context, Mask};
use orogen_stage::{Fit, FitError, LineKind, Site, Stage};
use orogen_validate::{Place, Validator};
use serde::{Deserialize, Serialize};

use crate::landform::drawn::Drawn;
use crate::landform::sweep::sweep;

/// Draws a floor, with sides that ease up into the ground.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Valley {
    points: Vec<(f32, f32)>,
    /// The floor's height at each point.
    heights: Vec<f32>,
    /// From rim to rim.
    width: f32,
    /// The width of the level ground in its middle.
    #[serde(default)]
    floor: f32,
    mask: Option<Mask>,
}

impl Stage for Valley {
    fn validate(&self, validator: &mut Validator, at: &Place, context: Context) {
        self.drawn().validate(validator, at, context);
        validator.distance(&at.field("floor"), self.floor);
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
    fn drawn(&self) -> Drawn<'_> {
        Drawn {
            points: &self.points,
            heights: &self.heights,
            width: self.width,
        }
    }
}
