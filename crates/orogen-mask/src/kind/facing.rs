//! The `Facing` mask.

use glam::Vec2;
use orogen_schema::Describe;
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
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields)]
pub struct Facing {
    /// Compass degrees: 0 is north (−Z) and 90 east (+X).
    #[schema(angle())]
    bearing: f32,
    /// The degrees to either side that count in full.
    #[serde(default = "default_within")]
    #[schema(degrees(0.0..=180.0))]
    within: f32,
    /// The further degrees in which the weight fades to 0.
    #[serde(default)]
    #[schema(degrees(0.0..=180.0))]
    blend: f32,
    /// The metres around a point over which the ground is averaged.
    #[schema(length(), unset("a sample"))]
    radius: Option<f32>,
}

fn default_within() -> f32 {
    45.0
}

impl MaskKind for Facing {
    fn validate(&self, validator: &mut Validator, at: &Place, context: Context) {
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{scene, weights};

    fn on_plane(mask: &str, gradient: [f32; 2]) -> f32 {
        let (low, high) = weights(mask, &scene(), |at| at.dot(gradient.into())).range();
        assert!(high - low < 1e-4, "{mask}: {low} to {high}");
        low
    }

    #[test]
    fn north_is_minus_z_and_east_is_plus_x() {
        let rising_away = [[0.0, 1.0], [-1.0, 0.0], [0.0, -1.0], [1.0, 0.0]];
        for (faced, gradient) in [0, 90, 180, 270].into_iter().zip(rising_away) {
            for bearing in [0, 90, 180, 270] {
                let weight = on_plane(&format!("Facing(bearing: {bearing})"), gradient);
                assert_eq!(weight, f32::from(bearing == faced), "{bearing} on {faced}");
            }
        }
    }

    #[test]
    fn the_weight_is_a_half_in_the_middle_of_the_blend_on_either_side_of_north() {
        for bearing in [50, 310, -50] {
            let mask = format!("Facing(bearing: {bearing}, within: 30, blend: 40, radius: 5)");
            assert!((on_plane(&mask, [0.0, 1.0]) - 0.5).abs() < 1e-4, "{mask}");
        }
    }

    #[test]
    fn nearly_level_ground_faces_nowhere() {
        let any_way = "Facing(bearing: 0, within: 180)";
        assert_eq!(on_plane(any_way, [0.0, 0.0]), 0.0);
        assert!((on_plane(any_way, [NEARLY_LEVEL / 2.0, 0.0]) - 0.5).abs() < 1e-4);
        assert_eq!(on_plane(any_way, [0.0, -0.1]), 1.0);
    }
}
