//! The `Curvature` mask.

use glam::{UVec2, Vec2};
use orogen_core::Heights;
use orogen_schema::Describe;
use orogen_validate::{Place, Validator};
use serde::{Deserialize, Serialize};

use crate::band::Band;
use crate::context::Context;
use crate::gradients::radius_in_samples;
use crate::mask::MaskKind;
use crate::row::Row;
use crate::scene::Scene;
use crate::weights::{Weigh, Weights};

/// By the metres that the ground lies above its surroundings: ridges above 0, gullies below.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields)]
pub struct Curvature {
    /// The metres to those surroundings.
    #[schema(length(), example(&[12.0]))]
    radius: f32,
    /// The least that counts in full.
    #[schema(offset(), unset("no limit"), example(&[0.5]), suggested())]
    above: Option<f32>,
    /// The most.
    #[schema(offset(), unset("no limit"))]
    below: Option<f32>,
    /// How far beyond those the weight fades to 0.
    #[serde(default)]
    #[schema(distance())]
    blend: f32,
}

impl Curvature {
    fn band(&self) -> Band {
        Band {
            above: self.above,
            below: self.below,
            blend: self.blend,
        }
    }
}

impl MaskKind for Curvature {
    fn validate(&self, validator: &mut Validator, at: &Place, context: Context) {
        self.band().validate(validator, at);
        context.require_neighbours(validator, at);
    }

    fn fit(&self, _scene: &Scene) -> Weights {
        Weights::new(*self)
    }

    fn margin(&self, spacing: Vec2) -> u32 {
        radius_in_samples(self.radius, spacing).max_element()
    }
}

impl Weigh for Curvature {
    fn weigh(&self, row: &Row, weights: &mut [f32]) {
        let band = self.band();
        let Some(around) = row.around else {
            return weights.fill(band.weight(0.0));
        };
        let radius = radius_in_samples(self.radius, around.spacing);
        for (weight, column) in weights.iter_mut().zip(around.first.x..) {
            let at = around.first.with_x(column);
            *weight = band.weight(prominence(around.heights, at, radius));
        }
    }
}

/// The height above the mean of four samples around. Near the border they close in, so that a plane
/// gives 0.
fn prominence(heights: &Heights, at: UVec2, radius: UVec2) -> f32 {
    let window = heights.window();
    let radius = radius.min(at - window.start).min(window.end - 1 - at);
    let pair = |step: UVec2| heights.at(at - step) + heights.at(at + step);
    heights.at(at) - (pair(radius.with_y(0)) + pair(radius.with_x(0))) / 4.0
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{scene, weight_at, weights};

    /// Every point of it lies r²/8 below the ground r metres around.
    fn bowl(at: Vec2) -> f32 {
        at.distance_squared(Vec2::splat(16.0)) / 8.0
    }

    #[test]
    fn a_dome_stands_above_its_surroundings_and_a_bowl_below() {
        let ridge = "Curvature(radius: 4, above: 1.99, below: 2.01)";
        let gully = "Curvature(radius: 4, above: -2.01, below: -1.99)";
        let dome = |at| -bowl(at);
        for at in [[16, 16], [7, 21]] {
            assert_eq!(weight_at(ridge, at, dome), 1.0);
            assert_eq!(weight_at(gully, at, dome), 0.0);
            assert_eq!(weight_at(ridge, at, bowl), 0.0);
            assert_eq!(weight_at(gully, at, bowl), 1.0);
        }
    }

    #[test]
    fn a_plane_has_none_up_to_the_border() {
        let level = "Curvature(radius: 4, above: 0, below: 0)";
        assert_eq!(
            weights(level, &scene(), |at| at.x - 2.0 * at.y).range(),
            (1.0, 1.0)
        );
    }
}
