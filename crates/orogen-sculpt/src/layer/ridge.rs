//! The `Ridge` layer.

use orogen_mask::{Context, Mask};
use orogen_stage::{Fit, FitError, LineKind, Site, Stage};
use orogen_validate::{Place, Validator};
use serde::{Deserialize, Serialize};

use crate::landform::drawn::Drawn;
use crate::landform::sweep::sweep;

/// Draws a crest, with flanks that ease into the ground.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ridge {
    points: Vec<(f32, f32)>,
    /// The crest's height at each point.
    heights: Vec<f32>,
    /// From foot to foot.
    width: f32,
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
    fn drawn(&self) -> Drawn<'_> {
        Drawn {
            points: &self.points,
            heights: &self.heights,
            width: self.width,
        }
    }
}
