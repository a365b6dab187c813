//! The ground as it was drawn, before weathering.

use std::sync::Arc;

use orogen_mask::Scene;
use orogen_validate::Place;
use orogen_work::Evaluation;

use crate::error::FitError;
use crate::stack::Stack;
use crate::stage::{Stage, fit_stages};
use crate::subdivision::Subdivision;

/// A subdivided control grid, and the stages that shape it. It can be had at any level.
#[derive(Clone)]
pub struct Design<'a> {
    /// The control grid, up to the recipe's last level.
    pub subdivision: Subdivision,
    /// In order, with their places.
    pub shape: Vec<(Place, &'a dyn Stage)>,
    /// Whether the control points were placed one by one, or measured, and not generated.
    pub is_control_drawn: bool,
}

impl Design<'_> {
    /// The shaped ground after so many levels, which may be more than the recipe has.
    pub fn at_level(
        &self,
        level: u32,
        scene: &Scene,
        evaluation: &Evaluation,
    ) -> Result<Stack, FitError> {
        let ground = Stack::new(Arc::new(self.subdivision.up_to(level)));
        fit_stages(ground, &self.shape, &mut scene.clone(), evaluation)
    }
}
