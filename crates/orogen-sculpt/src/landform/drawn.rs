//! The line with heights that a recipe gives for a ridge or a valley.

use glam::{DVec2, Vec2};
use orogen_core::interpolate::Interpolation;
use orogen_mask::{Context, LineParams};
use orogen_validate::{Place, Validator};

/// The segments between two of the recipe's points.
const FEWEST_SEGMENTS: f32 = 12.0;
const MOST_SEGMENTS: f32 = 48.0;
/// Between those limits, so many segments are as long as the landform is wide.
const SEGMENTS_PER_WIDTH: f32 = 4.0;

#[derive(Clone, Copy)]
pub(crate) struct LandformLine<'a> {
    pub(crate) points: &'a [(f32, f32)],
    pub(crate) heights: &'a [f32],
    pub(crate) width: f32,
}

impl LandformLine<'_> {
    pub(crate) fn validate(self, validator: &mut Validator, at: &Place, context: Context) {
        let line = LineParams {
            points: self.points,
            width: self.width,
            blend: 0.0,
        };
        line.validate(validator, at, context);

        let list = at.field("heights");
        validator.require(
            self.heights.len() == self.points.len(),
            &list,
            format!("`heights` lists {}", self.heights.len()),
            format!("write one for each of the {} points", self.points.len()),
        );
    }

    /// The ends of segments along the centripetal natural spline, and the height at each.
    pub(crate) fn trace(self) -> (Vec<Vec2>, Vec<f32>) {
        let mut knots = vec![0.0];
        let mut times = vec![0.0];
        for ends in self.points.windows(2) {
            let length = Vec2::from(ends[0]).distance(ends[1].into());
            let count = (SEGMENTS_PER_WIDTH * length / self.width).ceil();
            let count = count.clamp(FEWEST_SEGMENTS, MOST_SEGMENTS) as u32;
            let start = knots[knots.len() - 1];
            let duration = f64::from(length).sqrt();
            let shares = (1..=count).map(|part| f64::from(part) / f64::from(count));
            times.extend(shares.map(|share| start + duration * share));
            knots.push(start + duration);
        }

        let sample = |method: Interpolation, values: &[f32]| -> Vec<f32> {
            let graph = knots.iter().zip(values);
            let graph = graph.map(|(&time, &value)| DVec2::new(time, value.into()));
            let samples = method.sample(&graph.collect::<Vec<_>>(), times.iter().copied());
            samples.into_iter().map(|value| value as f32).collect()
        };
        let (xs, zs): (Vec<f32>, Vec<f32>) = self.points.iter().copied().unzip();
        let xs = sample(Interpolation::Spline, &xs);
        let zs = sample(Interpolation::Spline, &zs);
        let points = xs.into_iter().zip(zs).map(Vec2::from).collect();
        (points, sample(Interpolation::Monotone, self.heights))
    }
}
