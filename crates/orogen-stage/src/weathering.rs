//! The stage that sees the whole terrain.

use std::sync::Arc;

use orogen_core::Lattice;
use orogen_mask::{Maps, Mask, Scene};
use orogen_validate::{Place, Problem, Validator};
use orogen_work::Evaluation;

use crate::design::Design;
use crate::error::FitError;
use crate::source::Source;

/// The parameters of something that wears the ground while it is subdivided, and so becomes the
/// source under the layers. `at` is always its place in the recipe.
pub trait Weathering: Sync {
    /// Reports the values that cannot be used, apart from the masks'.
    fn validate(&self, validator: &mut Validator, at: &Place);

    /// Refuses a control grid and a number of levels that it cannot work on.
    fn check_size(&self, at: &Place, control: Lattice, levels: u32) -> Result<(), Problem>;

    /// Its masks, with their places.
    fn masks(&self, at: &Place) -> Vec<(Place, &Mask)>;

    /// Does the work that needs the whole terrain, unless the store has it.
    fn fit(
        &self,
        design: &Design,
        scene: &Scene,
        evaluation: &Evaluation,
    ) -> Result<Weathered, FitError>;
}

/// Weathered ground.
#[derive(Clone, Debug)]
pub struct Weathered {
    /// Its heights.
    pub source: Arc<dyn Source>,
    /// What the weathering recorded.
    pub maps: Maps,
}
