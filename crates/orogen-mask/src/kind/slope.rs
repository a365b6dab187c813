//! The `Slope` mask.

use std::f32::consts::FRAC_PI_2;
use std::ops::Range;

use glam::Vec2;
use orogen_core::simd::vectorised;
use orogen_schema::{Describe, FARTHEST};
use orogen_validate::{Place, Validator};
use serde::{Deserialize, Serialize};

use crate::band::Band;
use crate::context::Context;
use crate::gradients;
use crate::mask::MaskKind;
use crate::row::Row;
use crate::scene::Scene;
use crate::weights::{Weigh, Weights};

/// Degrees by which rounding cannot move a slope.
const ROUNDING: f32 = 0.01;

/// By steepness.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields)]
pub struct Slope {
    /// The least that counts in full.
    #[schema(degrees(-FARTHEST..=FARTHEST), unset("no limit"), example(&[30.0]), suggested())]
    above: Option<f32>,
    /// The most.
    #[schema(degrees(-FARTHEST..=FARTHEST), unset("no limit"))]
    below: Option<f32>,
    /// How far beyond those the weight fades to 0.
    #[serde(default)]
    #[schema(degrees(0.0..=FARTHEST))]
    blend: f32,
    /// The metres around a point over which the ground is averaged.
    #[schema(length(), unset("a sample"))]
    radius: Option<f32>,
}

impl Slope {
    fn band(&self) -> Band {
        Band {
            above: self.above,
            below: self.below,
            blend: self.blend,
        }
    }
}

impl MaskKind for Slope {
    fn validate(&self, validator: &mut Validator, at: &Place, context: Context) {
        self.band().validate(validator, at);
        context.require_neighbours(validator, at);
    }

    fn fit(&self, _scene: &Scene) -> Weights {
        let band = self.band();
        let beyond = band.blend + ROUNDING;
        Weights::new(BySlope {
            band,
            radius: self.radius,
            full: grade(band.low() + ROUNDING)..grade(band.high() - ROUNDING),
            some: grade(band.low() - beyond)..grade(band.high() + beyond),
        })
    }

    fn margin(&self, spacing: Vec2) -> u32 {
        gradients::margin(self.radius, spacing)
    }
}

/// Most points are settled by their grade, which spares them an arc tangent.
#[derive(Debug, Serialize)]
struct BySlope {
    band: Band,
    radius: Option<f32>,
    /// Grades whose weight is 1.
    full: Range<f32>,
    /// All grades whose weight is above 0.
    some: Range<f32>,
}

impl Weigh for BySlope {
    fn weigh(&self, row: &Row, weights: &mut [f32]) {
        let gradients = row.gradients(self.radius);
        let (full, some) = (self.full.clone(), self.some.clone());
        // A grade that is still to be weighed waits in its place, with the sign bit set.
        let settled = |grade: f32| match (full.contains(&grade), some.contains(&grade)) {
            (true, _) => 1.0,
            (false, true) => -grade,
            (false, false) => 0.0,
        };
        vectorised(
            #[inline(always)]
            || {
                for (weight, gradient) in weights.iter_mut().zip(&gradients) {
                    *weight = settled(gradient.length());
                }
            },
        );
        for weight in weights {
            if weight.is_sign_negative() {
                *weight = self.band.weight(libm::atanf(-*weight).to_degrees());
            }
        }
    }
}

/// The rise for each metre. An angle that no ground has lies beyond every grade.
fn grade(degrees: f32) -> f32 {
    if degrees <= 0.0 {
        f32::NEG_INFINITY
    } else if degrees.to_radians() >= FRAC_PI_2 {
        f32::INFINITY
    } else {
        libm::tanf(degrees.to_radians())
    }
}

#[cfg(test)]
mod tests {
    use glam::UVec2;
    use orogen_core::Heights;

    use super::*;
    use crate::Mask;
    use crate::testing::{LATTICE, parse, scene, weights};

    /// A slope of 45°, with bumps of up to half a metre.
    fn bumpy(at: Vec2) -> f32 {
        0.6 * at.x + 0.8 * at.y + 0.5 * libm::sinf(1.3 * at.x) * libm::sinf(1.7 * at.y)
    }

    #[test]
    fn a_plane_has_its_own_slope_up_to_the_border() {
        let on_45_degrees = |mask| weights(mask, &scene(), |at| 0.6 * at.x + 0.8 * at.y).range();
        assert_eq!(on_45_degrees("Slope(above: 44.9)"), (1.0, 1.0));
        assert_eq!(on_45_degrees("Slope(above: 45.1)"), (0.0, 0.0));
        let (low, high) = on_45_degrees("Slope(below: 40, blend: 10)");
        assert!(low > 0.499 && high < 0.501, "{low} to {high}");
    }

    #[test]
    fn level_ground_lies_in_a_band_that_ends_at_zero() {
        for mask in ["Slope(below: 0)", "Slope(above: 0)"] {
            assert_eq!(
                weights(mask, &scene(), |_| 3.0).range(),
                (1.0, 1.0),
                "{mask}"
            );
        }
    }

    #[test]
    fn at_any_radius_a_plane_has_its_own_slope_up_to_the_border() {
        for radius in [0.1, 2.0, 7.0, 200.0] {
            let mask = format!("Slope(above: 44.99, below: 45.01, radius: {radius})");
            let weights = weights(&mask, &scene(), |at| 0.6 * at.x - 0.8 * at.y);
            assert_eq!(weights.range(), (1.0, 1.0), "{radius}");
        }
    }

    #[test]
    fn a_radius_overlooks_smaller_bumps() {
        let range = |mask| weights(mask, &scene(), bumpy).range();
        assert_eq!(range("Slope(above: 44, below: 46)").0, 0.0);
        assert_eq!(range("Slope(above: 44, below: 46, radius: 9)").0, 1.0);
    }

    #[test]
    fn a_cliff_is_spread_evenly_to_both_sides_as_far_as_the_radius() {
        let cliff = |at: Vec2| (at.x - 16.0).clamp(-0.5, 0.5);
        let weights = weights("Slope(above: 20, blend: 20, radius: 7)", &scene(), cliff);
        let row = weights.row(9);
        for step in 0..8 {
            assert_eq!(row[16 - step], row[16 + step]);
            assert!(row[16 + step] > row[17 + step], "{row:?}");
        }
        assert_eq!(row[24], 0.0);
    }

    #[test]
    fn with_its_margin_a_window_weighs_as_the_whole_does() {
        let text = "All([Slope(above: 50, blend: 9, radius: 6),
            Slope(above: 60, blend: 30, radius: 3)])";
        let mask: Mask = parse(text);
        let whole = weights(text, &scene(), bumpy);
        for window in LATTICE.whole().blocks(UVec2::new(8, 5)) {
            let read = window.grown(mask.margin(LATTICE.spacing()), LATTICE.samples);
            let ground = Heights::from_fn(read, |at| bumpy(at.as_vec2()));
            let part = mask.fit(&scene()).of_window(&ground, LATTICE, window);
            assert_eq!(part, whole.crop(window));
        }
    }
}
