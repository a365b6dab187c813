//! Scattered mounds. Within a pass they join by their maximum, and passes are summed.

use std::ops::Range;

use glam::Vec2;
use orogen_schema::Describe;
use orogen_validate::{Label, Place, Validator};
use rand::Rng;
use rand_distr::{Distribution, StandardUniform};
use serde::{Deserialize, Serialize};

use crate::limits::HILLS;
use crate::random::Random;

/// Hills of random place and size.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields)]
pub struct Hills<M> {
    /// What a variant of the recipe calls it.
    #[serde(default, skip_serializing)]
    pub name: Label,
    /// How many hills each pass scatters.
    #[schema(within(1..=HILLS), example(&[20.0]))]
    pub count: u32,
    /// The smallest and the largest radius.
    #[schema(length(), ends())]
    pub radius: (f32, f32),
    /// The lowest and the highest top. Wider hills tend to be higher.
    #[schema(distance(), ends(), upright())]
    pub height: (f32, f32),
    /// How many times hills are piled on the last ones.
    #[serde(default = "default_passes")]
    #[schema(within(1..=16))]
    pub passes: u32,
    /// Their outline.
    #[serde(default)]
    pub shape: HillShape,
    /// Chooses among patterns, together with the recipe's seed.
    #[serde(default)]
    pub seed: u32,
    /// Where it applies.
    #[schema(unset("everywhere"))]
    pub mask: Option<M>,
}

fn default_passes() -> u32 {
    1
}

/// A hill's outline.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, Describe)]
pub enum HillShape {
    /// A hemisphere, scaled to its height.
    #[default]
    Dome,
    /// A bell, which meets the ground without a step.
    Bell,
}

impl<M> Hills<M> {
    /// Checks every value but the mask.
    pub fn validate(&self, validator: &mut Validator, at: &Place) {
        validator.range(&at.field("radius"), self.radius);
        validator.range(&at.field("height"), self.height);
    }

    /// Places the hills between the origin and `size`.
    pub fn scatter(&self, seed: u64, size: Vec2) -> HillField {
        let random = Random::new(seed, &format!("hills {}", self.seed));
        let mut passes = Vec::new();
        for pass in 0..self.passes {
            let mut rng = random.at(pass.into(), 0);
            let hills = (0..self.count).map(|_| self.draw_hill(size, &mut rng));
            passes.push(hills.collect());
        }
        HillField {
            shape: self.shape,
            passes,
        }
    }

    fn draw_hill(&self, size: Vec2, rng: &mut impl Rng) -> Hill {
        let [x, z, width, steepness]: [f32; 4] = StandardUniform.sample(rng);
        Hill {
            centre: size * Vec2::new(x, z),
            radius: between(self.radius, width),
            height: between(self.height, (2.0 * width + steepness) / 3.0),
        }
    }
}

fn between((low, high): (f32, f32), share: f32) -> f32 {
    low + (high - low) * share
}

/// [`Hills`], placed.
#[derive(Clone, Debug, Serialize)]
pub struct HillField {
    shape: HillShape,
    passes: Vec<Vec<Hill>>,
}

impl HillField {
    /// Adds the hills at the points of a grid, row by row, to `values`. `xs` and `zs` ascend.
    pub fn add_to(&self, xs: &[f32], zs: &[f32], values: &mut [f32]) {
        let mut tops = vec![0.0; values.len()];
        for pass in &self.passes {
            tops.fill(0.0);
            for hill in pass {
                if hill.is_near(xs, zs) {
                    hill.raise(self.shape, xs, zs, &mut tops);
                }
            }
            for (value, top) in values.iter_mut().zip(&tops) {
                *value += top;
            }
        }
    }
}

#[derive(Clone, Copy, Debug, Serialize)]
struct Hill {
    centre: Vec2,
    radius: f32,
    height: f32,
}

impl Hill {
    /// Whether the square around the hill meets a grid. This looks only at the grid's ends.
    fn is_near(&self, xs: &[f32], zs: &[f32]) -> bool {
        self.overlaps(xs, self.centre.x) && self.overlaps(zs, self.centre.y)
    }

    fn overlaps(&self, axis: &[f32], centre: f32) -> bool {
        match (axis.first(), axis.last()) {
            (Some(first), Some(last)) => {
                first - centre < self.radius && last - centre >= -self.radius
            }
            _ => false,
        }
    }

    /// The indices of an ascending `axis` that are within the radius of `centre`.
    fn span(&self, axis: &[f32], centre: f32) -> Range<usize> {
        let start = axis.partition_point(|at| at - centre < -self.radius);
        let end = axis.partition_point(|at| at - centre < self.radius);
        start..end
    }

    /// Lifts each of `tops` that is below the hill's surface up to it.
    fn raise(self, shape: HillShape, xs: &[f32], zs: &[f32], tops: &mut [f32]) {
        let columns = self.span(xs, self.centre.x);
        for row in self.span(zs, self.centre.y) {
            let z = zs[row];
            let tops = &mut tops[row * xs.len()..][columns.clone()];
            for (top, &x) in tops.iter_mut().zip(&xs[columns.clone()]) {
                *top = top.max(self.height_at(shape, Vec2::new(x, z)));
            }
        }
    }

    #[inline(always)]
    fn height_at(self, shape: HillShape, point: Vec2) -> f32 {
        let from_centre = (point - self.centre) / self.radius;
        let inside = (1.0 - from_centre.length_squared()).max(0.0);
        match shape {
            HillShape::Dome => self.height * inside.sqrt(),
            HillShape::Bell => self.height * (inside * inside),
        }
    }
}
