//! Scattered mounds. Within a pass they join by their maximum, and passes are summed.

use glam::Vec2;
use rand_distr::{Distribution, StandardUniform};
use serde::{Deserialize, Serialize};

use crate::mask::Mask;
use crate::random::Random;

/// Hills of random place and size.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hills {
    /// How many hills each pass scatters.
    pub count: u32,
    /// The smallest and the largest radius, in metres.
    pub radius: (f32, f32),
    /// The lowest and the highest top, in metres. Wider hills tend to be higher.
    pub height: (f32, f32),
    /// How many times hills are piled on the last ones. The default is 1.
    #[serde(default = "one")]
    pub passes: u32,
    /// Their outline.
    #[serde(default)]
    pub shape: HillShape,
    /// Chooses among patterns, together with the recipe's seed.
    #[serde(default)]
    pub seed: u32,
    /// Where it applies, on a grid. The default is everywhere.
    pub mask: Option<Mask>,
}

fn one() -> u32 {
    1
}

/// A hill's outline.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum HillShape {
    /// A hemisphere, scaled to its height.
    #[default]
    Dome,
    /// A bell, which meets the ground without a step.
    Bell,
}

/// [`Hills`], placed.
#[derive(Clone, Debug)]
pub struct HillField {
    shape: HillShape,
    passes: Vec<Vec<Hill>>,
}

#[derive(Clone, Copy, Debug)]
struct Hill {
    centre: Vec2,
    radius: f32,
    height: f32,
}

impl Hills {
    /// Places the hills between the origin and `size`.
    pub fn scatter(&self, seed: u64, size: Vec2) -> HillField {
        let random = Random::new(seed, &format!("hills {}", self.seed));
        let between = |(low, high): (f32, f32), share: f32| low + (high - low) * share;
        let hill = |[x, z, width, scale]: [f32; 4]| Hill {
            centre: size * Vec2::new(x, z),
            radius: between(self.radius, width),
            height: between(self.height, (2.0 * width + scale) / 3.0),
        };
        let pass = |pass: u32| {
            StandardUniform
                .sample_iter(random.at(pass.into(), 0))
                .take(self.count as usize)
                .map(hill)
                .collect()
        };
        HillField {
            shape: self.shape,
            passes: (0..self.passes).map(pass).collect(),
        }
    }
}

impl HillField {
    /// Adds the hills at the points of a grid, row by row, to `values`. `xs` and `zs` ascend.
    pub fn add_to(&self, xs: &[f32], zs: &[f32], values: &mut [f32]) {
        for pass in &self.passes {
            let mut tops = vec![0f32; values.len()];
            for &Hill {
                centre,
                radius,
                height,
            } in pass
            {
                let span = |axis: &[f32], centre: f32| {
                    axis.partition_point(|at| at - centre < -radius)
                        ..axis.partition_point(|at| at - centre < radius)
                };
                let columns = span(xs, centre.x);
                for row in span(zs, centre.y) {
                    for (top, &x) in tops[row * xs.len()..][columns.clone()]
                        .iter_mut()
                        .zip(&xs[columns.clone()])
                    {
                        let inside = (1.0
                            - ((Vec2::new(x, zs[row]) - centre) / radius).length_squared())
                        .max(0.0);
                        *top = top.max(
                            height
                                * if self.shape == HillShape::Dome {
                                    inside.sqrt()
                                } else {
                                    inside * inside
                                },
                        );
                    }
                }
            }
            values
                .iter_mut()
                .zip(tops)
                .for_each(|(value, top)| *value += top);
        }
    }
}
