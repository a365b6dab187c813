//! Weights by the range that some quantity lies in.

use orogen_schema::{Describe, FARTHEST};
use orogen_validate::{Place, Validator};
use serde::{Deserialize, Serialize};

use crate::blend::fade;

/// A range of some quantity.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields)]
pub(crate) struct Band {
    /// Its lower end.
    #[schema(within(-FARTHEST..=FARTHEST), unset("no limit"), suggested())]
    pub(crate) above: Option<f32>,
    /// Its upper end.
    #[schema(within(-FARTHEST..=FARTHEST), unset("no limit"))]
    pub(crate) below: Option<f32>,
    /// How far beyond its ends the weight fades to 0.
    #[serde(default)]
    #[schema(within(0.0..=FARTHEST))]
    pub(crate) blend: f32,
}

impl Band {
    pub(crate) fn validate(self, validator: &mut Validator, at: &Place) {
        match (self.above, self.below) {
            (None, None) => {
                validator
                    .report(at.error("this mask has no limits", "give `above`, `below` or both"));
            }
            (Some(low), Some(high)) if low > high => validator.report(at.error(
                "nothing is both above and below these limits",
                "swap them, or join two masks with `Any`",
            )),
            _ => {}
        }
    }

    pub(crate) fn low(self) -> f32 {
        self.above.unwrap_or(f32::NEG_INFINITY)
    }

    pub(crate) fn high(self) -> f32 {
        self.below.unwrap_or(f32::INFINITY)
    }

    #[inline]
    pub(crate) fn weight(self, value: f32) -> f32 {
        let outside = (self.low() - value).max(value - self.high());
        fade(outside, self.blend)
    }
}
