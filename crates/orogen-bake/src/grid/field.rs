//! A grid's heights, for a caller that writes no files.

use orogen_core::{Heights, Lattice, Window};
use orogen_recipe::{Place, Recipe};
use orogen_stage::Stack;
use orogen_work::{Cancel, Cancelled, Evaluation};

use super::design::Design;
use crate::inputs::Inputs;
use crate::job::Failure;

/// The heights of a `Grid` recipe, any window of which can be computed alone.
#[derive(Debug)]
pub struct Field(Stack);

impl Field {
    /// The heights of a recipe, which must be a `Grid`.
    pub fn of(recipe: &Recipe, inputs: &Inputs, evaluation: &Evaluation) -> Result<Self, Failure> {
        let Recipe::Grid(grid) = recipe else {
            let message = "this terrain is not a height field";
            let problem = Place::root().error(message, "choose a `Grid` recipe");
            return Err(problem.into());
        };
        let design = Design::new(grid, inputs, inputs.images(recipe)?)?;
        Ok(Self(design.fit(evaluation)?.stack))
    }

    /// Where the samples lie.
    pub fn lattice(&self) -> Lattice {
        self.0.lattice()
    }

    /// The samples that the recipe builds: those of its `region`, or else all.
    pub fn region(&self) -> Window {
        self.0.region()
    }

    /// The heights of a window of the lattice, equal to that part of the whole bit for bit.
    pub fn heights(&self, window: Window) -> Heights {
        self.0
            .heights(window, Cancel::NEVER)
            .expect("nothing cancels it")
    }

    /// Like [`Self::heights`], for work that can be stopped.
    pub(crate) fn heights_unless(
        &self,
        window: Window,
        cancel: Cancel,
    ) -> Result<Heights, Cancelled> {
        self.0.heights(window, cancel)
    }
}
