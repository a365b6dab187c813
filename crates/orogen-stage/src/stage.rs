//! What every kind of stage can do, and the fitting of a list of them.

use glam::Vec2;
use orogen_mask::{Centreline, CentrelineKind, Context, Mask, Scene};
use orogen_validate::{Input, Place, Problem, Validator};
use orogen_work::Evaluation;

use crate::edit::Fit;
use crate::error::FitError;
use crate::frozen::{FrozenArea, displacing_area};
use crate::stack::Stack;
use crate::step::Step;

/// The most samples around a point that stages over each other read together, on a large grid.
const DEEPEST_MARGIN: u32 = 1024;
/// A grid with no more samples fits in memory however far its stages read.
const SMALL_GRID: usize = 4097 * 4097;

/// The parameters of one kind of change to the ground. `at` is always its place in the recipe.
pub trait Stage: Sync {
    /// Reports the values that cannot be used, apart from the mask's.
    fn validate(&self, _validator: &mut Validator, _at: &Place, _context: Context) {}

    /// Where it applies. The stack weighs it, and mixes the old heights with the new.
    fn mask(&self) -> Option<&Mask>;

    /// Takes what it needs from the ground below it. The recipe must have passed validation.
    fn fit(&self, site: Site) -> Result<Fit, FitError>;

    /// How many samples around a point its new height reads, apart from the mask.
    fn margin(&self, _spacing: Vec2) -> u32 {
        0
    }

    /// The field that sets its [`Self::margin`], and the most samples that this may span for the
    /// margin to stay within `most`.
    fn margin_limit(&self, most: u32) -> (&'static str, u32) {
        ("radius", most)
    }

    /// The files that it names, apart from the mask's.
    fn inputs(&self, _at: &Place) -> Vec<Input<'_>> {
        Vec::new()
    }

    /// The kind and the name of its [`Self::centreline`], which can be asked before validation.
    fn centreline_label(&self) -> Option<(CentrelineKind, Option<&str>)> {
        None
    }

    /// The line that it follows, for masks to read.
    fn centreline(&self) -> Option<Centreline> {
        None
    }

    /// The area that it freezes, which all stages can know of before any is fitted. Its fit must
    /// then be [`crate::FrozenGround::next_fit`].
    fn frozen_area(&self, _at: &Place, _scene: &Scene) -> Result<Option<FrozenArea>, Problem> {
        Ok(None)
    }

    /// Adds what its fit has made to the scene, which later stages, materials and scatter see.
    fn add_to_scene(&self, _fit: &Fit, _scene: &mut Scene) {}
}

/// What a stage is fitted to.
#[derive(Clone, Copy)]
pub struct Site<'a> {
    /// The stage's place in the recipe.
    pub at: &'a Place,
    /// The ground that the stages before it leave.
    pub ground: &'a Stack,
    /// The rest of the terrain.
    pub scene: &'a Scene,
    /// Keeps fits that take long.
    pub evaluation: &'a Evaluation<'a>,
}

/// Fits each stage to the ground that those before it leave, and puts it on the stack.
pub fn fit_stages(
    mut stack: Stack,
    stages: &[(Place, &dyn Stage)],
    scene: &mut Scene,
    evaluation: &Evaluation,
) -> Result<Stack, FitError> {
    for (at, stage) in stages {
        if let Some(area) = stage.frozen_area(at, scene)? {
            stack.frozen_mut().announce(area);
        }
    }
    loop {
        let mut fitted_scene = scene.clone();
        let (fitted, displacing) =
            fit_in_order(stack.clone(), stages, &mut fitted_scene, evaluation)?;
        if displacing.is_empty() {
            *scene = fitted_scene;
            return Ok(fitted);
        }
        for area in displacing {
            stack.frozen_mut().follow(area);
        }
    }
}

/// Also returns the numbers of the frozen areas that displace an earlier way.
fn fit_in_order(
    mut stack: Stack,
    stages: &[(Place, &dyn Stage)],
    scene: &mut Scene,
    evaluation: &Evaluation,
) -> Result<(Stack, Vec<usize>), FitError> {
    let lattice = stack.lattice();
    let mut displacing = Vec::new();
    for (done, (at, stage)) in stages.iter().enumerate() {
        evaluation.cancel().check()?;
        evaluation.report("layers", done, stages.len());
        let site = Site {
            at,
            ground: &stack,
            scene,
            evaluation,
        };
        let fit = stage.fit(site)?;
        displacing.extend(displacing_area(&fit, &stack, evaluation)?);
        let mut step = Step::new(fit, stage.mask(), scene, lattice.spacing());
        step.margin = step.margin.max(stage.margin(lattice.spacing()));
        stage.add_to_scene(&step.fit, scene);
        stack.push(step);
        if stack.depth() > DEEPEST_MARGIN && lattice.whole().area() > SMALL_GRID {
            return Err(too_deep(at).into());
        }
    }
    Ok((stack, displacing))
}

fn too_deep(at: &Place) -> Problem {
    at.error(
        format!("this layer and those under it read more than {DEEPEST_MARGIN} samples around"),
        "lower what each reads around it, such as a `radius`, use fewer such layers in one place, \
         or lower `levels`",
    )
}
