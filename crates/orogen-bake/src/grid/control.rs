//! The control grid of each source.

use std::sync::Arc;

use glam::{UVec2, Vec2};
use orogen_core::{Heights, Lattice, Window};
use orogen_displace::{Continent, Growth, Ifs, Random, unit};
use orogen_import::Fault;
use orogen_import::heights::HeightFile;
use orogen_mask::Scene;
use orogen_recipe::{Axis, Control, Grid, Place, Problem};
use orogen_stage::{FitError, Plane, Stack, Stage, fit_stages};
use orogen_work::{Cancelled, Evaluation, Query};
use serde::Serialize;

use crate::inputs::Inputs;
use crate::profile::sample;

/// A control grid, as far as planning takes it.
pub(super) enum ControlGrid<'a> {
    Ready(Arc<Heights>),
    /// It is drawn on so many points.
    Pattern(Pattern<'a>, UVec2),
    /// A stage makes it out of level ground.
    Staged(&'a dyn Stage, Lattice),
}

impl<'a> ControlGrid<'a> {
    /// The control grid of a recipe, and the warnings about its file.
    pub(super) fn new(recipe: &'a Grid, inputs: &Inputs) -> Result<(Self, Vec<Problem>), Problem> {
        let seed = recipe.seed;
        let at = Place::root().field("control");
        let generated = Lattice {
            size: recipe.size.into(),
            samples: recipe.generated_points().into(),
        };
        let grid = match &recipe.control {
            Control::File(file) => return from_file(file, inputs, &at.field("path")),
            Control::Heights(rows) => Self::Ready(Heights::from_rows(rows).into()),
            Control::Random { points, range } => {
                Self::Ready(random(seed, (*points).into(), *range).into())
            }
            Control::Hills(hills) => Self::Staged(hills, generated),
            Control::Noise(noise) => Self::Staged(noise, generated),
            Control::Profile { curve, along } => {
                let axis = usize::from(*along == Axis::Z);
                let (images, _) = inputs.images(curve.inputs(&at.field("curve")))?;
                let section = sample(curve, seed, generated.cells()[axis], &images, &at)?;
                let height = |at: UVec2| section[at[axis] as usize].y;
                Self::Ready(Heights::from_fn(generated.whole(), height).into())
            }
            Control::Ifs(ifs) => Self::Pattern(Pattern::Ifs(ifs), generated.samples),
            Control::Growth(growth) => Self::Pattern(Pattern::Growth(growth), generated.samples),
            Control::Continent(continent) => Self::Pattern(
                Pattern::Continent(continent, generated.size),
                generated.samples,
            ),
        };
        Ok((grid, Vec::new()))
    }

    /// Its columns and rows.
    pub(super) fn points(&self) -> UVec2 {
        match self {
            Self::Ready(heights) => heights.window().size(),
            Self::Pattern(_, points) => *points,
            Self::Staged(_, lattice) => lattice.samples,
        }
    }

    pub(super) fn into_heights(
        self,
        scene: &Scene,
        evaluation: &Evaluation,
    ) -> Result<Arc<Heights>, FitError> {
        match self {
            Self::Ready(heights) => Ok(heights),
            Self::Pattern(pattern, points) => {
                let seed = scene.seed;
                Ok(Arc::clone(&*evaluation.query(&DrawnPattern {
                    pattern,
                    seed,
                    points,
                })?))
            }
            Self::Staged(stage, lattice) => {
                let level = Stack::new(Arc::new(Plane {
                    lattice,
                    gradient: Vec2::ZERO,
                }));
                let stages = [(Place::root().field("control"), stage)];
                let stack = fit_stages(level, &stages, &mut scene.clone(), evaluation)?;
                Ok(stack.heights(lattice.whole(), evaluation.cancel())?.into())
            }
        }
    }
}

#[derive(Serialize)]
pub(super) enum Pattern<'a> {
    Ifs(&'a Ifs),
    Growth(&'a Growth),
    /// With the terrain's size.
    Continent(&'a Continent, Vec2),
}

#[derive(Serialize)]
struct DrawnPattern<'a> {
    pattern: Pattern<'a>,
    seed: u64,
    points: UVec2,
}

impl Query for DrawnPattern<'_> {
    type Output = Arc<Heights>;

    fn run(&self, _evaluation: &Evaluation) -> Result<Arc<Heights>, Cancelled> {
        Ok(Arc::new(match self.pattern {
            Pattern::Ifs(ifs) => ifs.heights(self.seed, self.points),
            Pattern::Growth(growth) => growth.heights(self.seed, self.points),
            Pattern::Continent(continent, size) => {
                let samples = self.points;
                continent.heights(self.seed, Lattice { size, samples })
            }
        }))
    }
}

fn from_file<'a>(
    file: &HeightFile,
    inputs: &Inputs,
    at: &Place,
) -> Result<(ControlGrid<'a>, Vec<Problem>), Problem> {
    let (heights, doubts) = inputs.height_grid(file, at)?;
    let warning = |doubt: Fault| at.warning(format!("`{}`: {doubt}", file.path), doubt.help);
    let warnings = doubts.into_iter().map(warning).collect();
    Ok((ControlGrid::Ready(heights), warnings))
}

fn random(seed: u64, points: UVec2, (low, high): (f32, f32)) -> Heights {
    let random = Random::new(seed, "control");
    let mut heights = Heights::filled(Window::whole(points), low);
    for (row, values) in heights.rows_mut() {
        random.for_each(row.into(), 0, values, |height, word| {
            *height += (high - low) * unit(word)
        });
    }
    heights
}
