//! The line of the ground in a side view.

use glam::{DVec2, UVec2, Vec2};
use orogen_core::grid::Run;
use orogen_core::interpolate::Interpolation;
use orogen_core::{Images, Lattice, line};
use orogen_validate::{CURVE_POINTS, Input, Place, Validator};
use rand::Rng;
use serde::{Deserialize, Serialize};

use crate::limits::{DEGREE, LEVELS, SEGMENTS};
use crate::{Displace, Displacement, Hills, Noise, Random, Unmasked, unit};

/// Where a profile's heights come from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[allow(missing_docs, reason = "each variant's comment covers its fields")]
pub enum Curve {
    /// Through (x, y) `points`, in any order.
    Points {
        points: Vec<(f32, f32)>,
        #[serde(default)]
        interpolate: Interpolation,
    },
    /// An uneven mountainside through so many evenly spaced `points`, its two ends among them.
    Slope {
        from: (f32, f32),
        to: (f32, f32),
        points: u32,
    },
    /// Hills, from x = 0 to `length`.
    Hills { length: f32, hills: Hills<Unmasked> },
    /// Noise, from x = 0 to `length`.
    Noise { length: f32, noise: Noise<Unmasked> },
    /// Evenly spaced `heights` from x = 0 to `length`, subdivided `levels` times.
    FourPoint {
        length: f32,
        heights: Vec<f32>,
        levels: u32,
        #[serde(default = "orogen_core::grid::default_omega")]
        omega: f32,
        displace: Option<Displace<Unmasked>>,
    },
}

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
            Self::Slope { from, to, points } => {
                validate_slope_ends(validator, at, from, to);
                validator.within(&at.field("points"), points, 2..=CURVE_POINTS);
            }
            Self::Hills { length, ref hills } => {
                validator.length(&at.field("length"), length);
                Unmasked::refuse(validator, &at.field("hills"), hills.mask);
                hills.validate(validator, &at.field("hills"));
            }
            Self::Noise { length, ref noise } => {
                validator.length(&at.field("length"), length);
                Unmasked::refuse(validator, &at.field("noise"), noise.mask);
                noise.validate(validator, &at.field("noise"));
            }
            Self::FourPoint {
                length,
                ref heights,
                levels,
                omega,
                ref displace,
            } => {
                validator.length(&at.field("length"), length);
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
            .sample(0, 1024, &Images::new())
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

    /// The files that it names. `at` is its own place.
    pub fn inputs(&self, at: &Place) -> Vec<Input<'_>> {
        match self {
            Self::FourPoint {
                displace: Some(displace),
                ..
            } => displace.inputs(&at.field("displace")),
            Self::FourPoint { displace: None, .. }
            | Self::Points { .. }
            | Self::Slope { .. }
            | Self::Hills { .. }
            | Self::Noise { .. } => Vec::new(),
        }
    }

    /// The lowest and the highest x.
    pub fn extent(&self) -> (f32, f32) {
        match *self {
            Self::Points { ref points, .. } => points.iter().fold(
                (f32::INFINITY, f32::NEG_INFINITY),
                |(low, high), &(x, _)| (low.min(x), high.max(x)),
            ),
            Self::Slope { from, to, .. } => (from.0.min(to.0), from.0.max(to.0)),
            Self::Hills { length, .. }
            | Self::Noise { length, .. }
            | Self::FourPoint { length, .. } => (0.0, length),
        }
    }

    /// The points that the curve is drawn through, in order of x. Hills and noise have none.
    pub fn control_points(&self, seed: u64) -> Vec<DVec2> {
        let mut points = match *self {
            Self::Points { ref points, .. } => points
                .iter()
                .map(|&point| Vec2::from(point).as_dvec2())
                .collect(),
            Self::Slope { from, to, points } => slope(seed, from.into(), to.into(), points),
            Self::FourPoint {
                length,
                ref heights,
                ..
            } => spread(length, heights),
            Self::Hills { .. } | Self::Noise { .. } => Vec::new(),
        };
        points.sort_by(|a, b| a.x.total_cmp(&b.x));
        points
    }

    /// The points at the ends of so many equal steps in x.
    pub fn sample(&self, seed: u64, segments: u32, images: &Images) -> Vec<Vec2> {
        let [start, end] = <[f32; 2]>::from(self.extent()).map(f64::from);
        let precise = (0..=segments)
            .map(|step| start + (end - start) * f64::from(step) / f64::from(segments));
        let xs: Vec<f32> = precise.clone().map(|x| x as f32).collect();
        let through = |points: &[DVec2], how: Interpolation| {
            how.sample(points, precise)
                .into_iter()
                .map(|y| y as f32)
                .collect()
        };
        let mut ys = vec![0.0; xs.len()];
        match *self {
            Self::Points { interpolate, .. } => {
                ys = through(&self.control_points(seed), interpolate)
            }
            Self::Slope { .. } => ys = through(&self.control_points(seed), Interpolation::Monotone),
            Self::Hills { length, ref hills } => hills
                .scatter(seed, Vec2::new(length, 0.0))
                .add_to(&xs, &[0.0], &mut ys),
            Self::Noise { ref noise, .. } => noise.add_to(seed, &xs, &[0.0], &mut ys),
            Self::FourPoint {
                length,
                ref heights,
                levels,
                omega,
                ref displace,
            } => {
                let displacement = displace
                    .as_ref()
                    .map(|displace| Displacement::new(displace, seed, images));
                let control = Lattice {
                    size: Vec2::splat(length),
                    samples: UVec2::new(heights.len() as u32, 2),
                };
                let refine = |old: Vec<f32>, level| {
                    let mut new = vec![0.0; old.len() - 1];
                    line::fill_gaps(&old, omega, &mut new);
                    displacement.as_ref().inspect(|offsets| {
                        offsets.displace_run(
                            control,
                            Run {
                                level,
                                first: UVec2::X,
                            },
                            &mut new,
                        )
                    });
                    old.iter()
                        .zip(new)
                        .flat_map(|(&old, new)| [old, new])
                        .chain(old.last().copied())
                        .collect()
                };
                ys = through(
                    &spread(length, &(0..levels).fold(heights.clone(), refine)),
                    Interpolation::Linear,
                );
            }
        }
        xs.into_iter().zip(ys).map(Vec2::from).collect()
    }
}

/// The drop is cut into a band for each inner point, which takes a random height in its own.
fn slope(seed: u64, from: Vec2, to: Vec2, count: u32) -> Vec<DVec2> {
    let (from, to, mut rng) = (
        from.as_dvec2(),
        to.as_dvec2(),
        Random::new(seed, "slope").at(0, 0),
    );
    let inner = (1..count - 1).map(|i| {
        let down = (f64::from(i - 1) + f64::from(unit(rng.next_u32()))) / f64::from(count - 2);
        from + (to - from) * DVec2::new(f64::from(i) / f64::from(count - 1), down)
    });
    [from].into_iter().chain(inner).chain([to]).collect()
}

fn spread(length: f32, heights: &[f32]) -> Vec<DVec2> {
    let x = |i: usize| f64::from(length) * i as f64 / (heights.len() - 1) as f64;
    heights
        .iter()
        .enumerate()
        .map(|(i, &y)| DVec2::new(x(i), y.into()))
        .collect()
}

fn validate_slope_ends(validator: &mut Validator, at: &Place, from: (f32, f32), to: (f32, f32)) {
    validator.point(&at.field("from"), from);
    validator.point(&at.field("to"), to);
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
    validator.each(at, heights.iter().copied(), Validator::metres);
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
