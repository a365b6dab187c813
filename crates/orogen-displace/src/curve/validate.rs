//! Validation of a curve.

use glam::DVec2;
use orogen_core::Images;
use orogen_core::interpolate::Interpolation;
use orogen_validate::{CURVE_POINTS, Place, Validator};

use super::Curve;
use crate::limits::{DEGREE, LEVELS, SEGMENTS};
use crate::unmasked::Unmasked;

/// The steps at which a polynomial is searched for swings.
const SWING_STEPS: u32 = 1024;

impl Curve {
    /// Checks every value.
    pub fn validate(&self, validator: &mut Validator, at: &Place) {
        match *self {
            Self::Points {
                ref points,
                interpolate,
            } => {
                validator.curve_points(&at.field("points"), points);
                if validator.is_clean() {
                    self.validate_interpolation(validator, &at.field("interpolate"), interpolate);
                }
            }
            Self::Slope { from, to, .. } => validate_slope_ends(validator, at, from, to),
            Self::Hills { ref hills, .. } => {
                Unmasked::refuse(validator, &at.field("hills"), hills.mask);
                hills.validate(validator, &at.field("hills"));
            }
            Self::Noise { ref noise, .. } => {
                Unmasked::refuse(validator, &at.field("noise"), noise.mask);
            }
            Self::FourPoint {
                ref heights,
                levels,
                omega,
                ref displace,
                ..
            } => {
                validate_heights(validator, &at.field("heights"), heights);
                validator.within(&at.field("levels"), levels, 0..=most_levels(heights.len()));
                validator.omega(&at.field("omega"), omega);
                if let Some(displace) = displace {
                    Unmasked::refuse(validator, &at.field("displace"), displace.mask);
                    displace.validate_heights(validator, &at.field("displace"), Some(levels));
                }
            }
        }
    }

    fn validate_interpolation(&self, validator: &mut Validator, at: &Place, how: Interpolation) {
        let points = self.control_points(0);
        match how {
            Interpolation::Piecewise(degree) => {
                validator.within(&at.item(0), degree, 1..=DEGREE);
                self.warn_of_swings(validator, at, &points);
            }
            Interpolation::Lagrange => {
                validate_one_polynomial(validator, at, &points);
                self.warn_of_swings(validator, at, &points);
            }
            Interpolation::PeriodicSpline => validate_loop(validator, at, &points),
            Interpolation::Nearest
            | Interpolation::Linear
            | Interpolation::Spline
            | Interpolation::Monotone => {}
        }
    }

    /// Warns if the curve strays from its `points` by more than half their range of heights.
    fn warn_of_swings(&self, validator: &mut Validator, at: &Place, points: &[DVec2]) {
        if !validator.is_clean() {
            return;
        }
        let ys = points.iter().map(|point| point.y);
        let low = ys.clone().fold(f64::INFINITY, f64::min);
        let high = ys.fold(f64::NEG_INFINITY, f64::max);
        let swing = |y: f64| (y - low.midpoint(high)).abs();
        let farthest = self
            .sample(0, SWING_STEPS, &Images::new())
            .into_iter()
            .map(|point| f64::from(point.y))
            .max_by(|&a, &b| swing(a).total_cmp(&swing(b)));
        if let Some(far) = farthest
            && swing(far) > high - low + 1e-3
        {
            let message = format!(
                "the polynomial swings to {far:.1} m, and its points lie from {low} to {high}"
            );
            let help = "write `Spline`, or `Monotone`, which never overshoots";
            validator.report(at.warning(message, help));
        }
    }
}

fn validate_slope_ends(validator: &mut Validator, at: &Place, from: (f32, f32), to: (f32, f32)) {
    validator.require(
        from.0 != to.0,
        &at.field("to"),
        "both ends of the slope have the same x",
        "move one sideways",
    );
}

fn validate_heights(validator: &mut Validator, at: &Place, heights: &[f32]) {
    validator.require(
        heights.len() >= 2,
        at,
        "a curve needs at least 2 heights",
        "write them as `[0, 10, 5]`",
    );
    validator.at_most(at, heights.len(), CURVE_POINTS as usize);
}

/// How often so many heights can be subdivided within the limits.
fn most_levels(heights: usize) -> u32 {
    let segments = (heights as u32).max(2) - 1;
    let most_growth = (SEGMENTS / segments).max(1);
    most_growth.ilog2().min(LEVELS)
}

fn validate_one_polynomial(validator: &mut Validator, at: &Place, points: &[DVec2]) {
    if points.len() > DEGREE as usize + 1 {
        let message = format!("one polynomial cannot follow {} points", points.len());
        validator.report(at.error(message, "write `Piecewise(3)` or `Spline`"));
    }
}

fn validate_loop(validator: &mut Validator, at: &Place, points: &[DVec2]) {
    let ends_meet = points[0].y == points[points.len() - 1].y;
    validator.require(
        ends_meet,
        at,
        "a curve that loops must end at the height where it starts",
        "give the first and the last point the same y",
    );
}
