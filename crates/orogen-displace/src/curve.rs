//! The line of the ground in a side view.

mod corners;
mod validate;

use glam::{DVec2, UVec2, Vec2};
use orogen_core::grid::Run;
use orogen_core::interpolate::Interpolation;
use orogen_core::{Images, Lattice, Rect, line};
use orogen_schema::Describe;
use orogen_validate::CURVE_POINTS;
use orogen_validate::{Input, Place};
use rand::Rng;
use serde::{Deserialize, Serialize};

use crate::displace::Displace;
use crate::displacement::Displacement;
use crate::hills::Hills;
use crate::noise::Noise;
use crate::random::{Random, unit};
use crate::unmasked::Unmasked;

/// Where a profile's heights come from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields)]
#[allow(missing_docs, reason = "each variant's comment covers its fields")]
pub enum Curve {
    /// Through given points.
    Points {
        /// The places that it passes, in any order.
        #[schema(offset(), parts(&["x", "y"]), fewest(2))]
        points: Vec<(f32, f32)>,
        /// How it runs between them.
        #[serde(default)]
        interpolate: Interpolation,
    },
    /// An uneven mountainside.
    Slope {
        /// One end.
        #[schema(offset(), parts(&["x", "y"]), example(&[0.0, 0.0]))]
        from: (f32, f32),
        /// The other.
        #[schema(offset(), parts(&["x", "y"]), example(&[100.0, 30.0]))]
        to: (f32, f32),
        /// How many evenly spaced points it has, its two ends among them.
        #[schema(within(2..=CURVE_POINTS), example(&[9.0]))]
        points: u32,
    },
    /// Scattered hills.
    Hills {
        /// The x at which it ends. It starts at 0.
        #[schema(length())]
        length: f32,
        /// Their number and size.
        hills: Hills<Unmasked>,
    },
    /// Fractal noise.
    Noise {
        /// The x at which it ends. It starts at 0.
        #[schema(length())]
        length: f32,
        /// Its size and kind.
        noise: Noise<Unmasked>,
    },
    /// Smoothly subdivided heights.
    FourPoint {
        /// The x at which it ends. It starts at 0.
        #[schema(length())]
        length: f32,
        /// Evenly spaced heights.
        #[schema(elevation(), fewest(2))]
        heights: Vec<f32>,
        /// How many times they are subdivided.
        #[schema(example(&[4.0]))]
        levels: u32,
        /// The tension. At 1/16 it reproduces cubics.
        #[serde(default = "orogen_core::grid::default_omega")]
        #[schema(within(-0.25..=0.5))]
        omega: f32,
        /// The roughness.
        #[schema(unset("smooth"))]
        displace: Option<Displace<Unmasked>>,
    },
}

impl Curve {
    /// The points at the ends of so many equal steps in x.
    pub fn sample(&self, seed: u64, segments: u32, images: &Images) -> Vec<Vec2> {
        let xs = self.steps(segments);
        match *self {
            Self::Points { interpolate, .. } => {
                through(&self.control_points(seed), interpolate, xs)
            }
            Self::Slope { .. } => through(&self.control_points(seed), Interpolation::Monotone, xs),
            Self::Hills { length, ref hills } => {
                let field = hills.scatter(seed, Vec2::new(length, 0.0));
                cross_section(xs, |xs, zs, ys| field.add_to(xs, zs, ys))
            }
            Self::Noise { ref noise, .. } => {
                let field = noise.field(seed);
                cross_section(xs, |xs, zs, ys| field.add_to(xs, zs, ys))
            }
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
                let fine = subdivide(length, heights, levels, omega, displacement.as_ref());
                through(&evenly_spaced(length, &fine), Interpolation::Linear, xs)
            }
        }
    }

    /// The lowest and the highest x.
    pub fn extent(&self) -> (f32, f32) {
        match *self {
            Self::Points { ref points, .. } => {
                let bounds = Rect::around(points.iter().copied().map(Vec2::from));
                (bounds.min.x, bounds.max.x)
            }
            Self::Slope { from, to, .. } => (from.0.min(to.0), from.0.max(to.0)),
            Self::Hills { length, .. }
            | Self::Noise { length, .. }
            | Self::FourPoint { length, .. } => (0.0, length),
        }
    }

    /// The points that the curve is drawn through, in order of x. Hills and noise have none.
    pub fn control_points(&self, seed: u64) -> Vec<DVec2> {
        let mut points = match *self {
            Self::Points { ref points, .. } => points.iter().copied().map(precise).collect(),
            Self::Slope { from, to, points } => slope(seed, precise(from), precise(to), points),
            Self::FourPoint {
                length,
                ref heights,
                ..
            } => evenly_spaced(length, heights),
            Self::Hills { .. } | Self::Noise { .. } => Vec::new(),
        };
        points.sort_by(|a, b| a.x.total_cmp(&b.x));
        points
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

    /// The x at the ends of so many equal steps.
    fn steps(&self, segments: u32) -> impl Iterator<Item = f64> + Clone {
        let (start, end) = self.extent();
        let start = f64::from(start);
        let width = f64::from(end) - start;
        (0..=segments).map(move |step| start + width * f64::from(step) / f64::from(segments))
    }
}

/// The points at `xs` of a curve through `points`.
fn through(
    points: &[DVec2],
    how: Interpolation,
    xs: impl Iterator<Item = f64> + Clone,
) -> Vec<Vec2> {
    let ys = how.sample(points, xs.clone());
    xs.zip(ys)
        .map(|(x, y)| DVec2::new(x, y).as_vec2())
        .collect()
}

/// The points at `xs`, along z = 0, of the ground that `add_to` adds to a grid.
fn cross_section(
    xs: impl Iterator<Item = f64>,
    add_to: impl FnOnce(&[f32], &[f32], &mut [f32]),
) -> Vec<Vec2> {
    let xs: Vec<f32> = xs.map(|x| x as f32).collect();
    let mut ys = vec![0.0; xs.len()];
    add_to(&xs, &[0.0], &mut ys);
    xs.into_iter().zip(ys).map(Vec2::from).collect()
}

/// Subdivides `control` as if it were the first row of a grid.
fn subdivide(
    length: f32,
    control: &[f32],
    levels: u32,
    omega: f32,
    displacement: Option<&Displacement>,
) -> Vec<f32> {
    let lattice = Lattice {
        size: Vec2::splat(length),
        samples: UVec2::new(control.len() as u32, 2),
    };
    let mut heights = control.to_vec();
    for level in 0..levels {
        let mut gaps = vec![0.0; heights.len() - 1];
        line::fill_gaps(&heights, omega, &mut gaps);
        if let Some(displacement) = displacement {
            let first = UVec2::new(1, 0);
            displacement.displace_run(lattice, Run { level, first }, &mut gaps);
        }
        heights = interleave(&heights, &gaps);
    }
    heights
}

/// `old` with one of `gaps` between each two.
fn interleave(old: &[f32], gaps: &[f32]) -> Vec<f32> {
    let mut all = Vec::with_capacity(old.len() + gaps.len());
    for (&height, &gap) in old.iter().zip(gaps) {
        all.push(height);
        all.push(gap);
    }
    all.extend(old.last());
    all
}

/// The drop is cut into a band for each inner point, which takes a random height in its own.
fn slope(seed: u64, from: DVec2, to: DVec2, count: u32) -> Vec<DVec2> {
    let mut rng = Random::new(seed, "slope").at(0, 0);
    let mut points = vec![from];
    for index in 1..count - 1 {
        let along = f64::from(index) / f64::from(count - 1);
        let within_band = f64::from(unit(rng.next_u32()));
        let down = (f64::from(index - 1) + within_band) / f64::from(count - 2);
        points.push(from + (to - from) * DVec2::new(along, down));
    }
    points.push(to);
    points
}

/// Points with these `heights`, from x = 0 to `length`.
fn evenly_spaced(length: f32, heights: &[f32]) -> Vec<DVec2> {
    let mut points = Vec::with_capacity(heights.len());
    for (index, &y) in heights.iter().enumerate() {
        let x = f64::from(length) * index as f64 / (heights.len() - 1) as f64;
        points.push(DVec2::new(x, y.into()));
    }
    points
}

fn precise((x, y): (f32, f32)) -> DVec2 {
    DVec2::new(x.into(), y.into())
}
