//! The `Facing` mask.

use glam::Vec2;
use orogen_validate::{Place, Validator};
use serde::{Deserialize, Serialize};

use crate::blend::fade;
use crate::context::Context;
use crate::gradients;
use crate::mask::MaskKind;
use crate::row::Row;
use crate::scene::Scene;
use crate::weights::{Weigh, Weights};

/// The grade, of 5°, below which the weight fades: level ground faces nowhere.
const NEARLY_LEVEL: f32 = 0.0875;

/// By the direction in which the ground falls.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Facing {
    /// Compass degrees: 0 is north (−Z) and 90 east (+X).
    bearing: f32,
    /// The degrees to either side that count in full.
    #[serde(default = "default_within")]
    within: f32,
    /// The further degrees in which the weight fades to 0.
    #[serde(default)]
    blend: f32,
    /// The metres around a point over which the ground is averaged.
    radius: Option<f32>,
}

fn default_within() -> f32 {
    45.0
}

impl MaskKind for Facing {
    fn validate(&self, validator: &mut Validator, at: &Place, context: Context) {
        validator.angle(&at.field("bearing"), self.bearing);
        validator.within(&at.field("within"), self.within, 0.0..=180.0);
        validator.within(&at.field("blend"), self.blend, 0.0..=180.0);
        if let Some(radius) = self.radius {
            validator.length(&at.field("radius"), radius);
        }
        context.require_neighbours(validator, at);
    }

    fn fit(&self, _scene: &Scene) -> Weights {
        Weights::new(*self)
    }

    fn margin(&self, spacing: Vec2) -> u32 {
        gradients::margin(self.radius, spacing)
    }
}

impl Weigh for Facing {
    fn weigh(&self, row: &Row, weights: &mut [f32]) {
        let (east, north) = libm::sincosf(self.bearing.to_radians());
        let uphill = Vec2::new(-east, north);
        for (weight, gradient) in weights.iter_mut().zip(row.gradients(self.radius)) {
            let turn = libm::atan2f(uphill.perp_dot(gradient), uphill.dot(gradient));
            let by_direction = fade(turn.abs().to_degrees() - self.within, self.blend);
            *weight = by_direction * fade(NEARLY_LEVEL - gradient.length(), NEARLY_LEVEL);
        }
    }
}
