//! What every kind of mask can do.

use glam::Vec2;
use orogen_validate::{Input, Place, Validator};

use crate::context::Context;
use crate::scene::Scene;
use crate::weights::Weights;

/// The most masks that one combines.
pub(crate) const MOST_PARTS: usize = 256;

/// The parameters of one kind of mask. `at` is always the mask's own place in the recipe.
pub trait MaskKind: Sync {
    /// Reports the values that cannot be used, though each is within its range.
    fn validate(&self, _validator: &mut Validator, _at: &Place, _context: Context) {}

    /// Takes what it needs from a scene, whose recipe must have passed validation.
    fn fit(&self, scene: &Scene) -> Weights;

    /// How many samples around a point its weight reads.
    fn margin(&self, _spacing: Vec2) -> u32 {
        0
    }

    /// What sets its [`Self::margin`], for a message to name.
    fn margin_cause(&self, _spacing: Vec2) -> MarginCause {
        MarginCause::Radius
    }

    /// The files that it names.
    fn inputs(&self, _at: &Place) -> Vec<Input<'_>> {
        Vec::new()
    }

    /// Whether it reads where the water is.
    fn reads_water(&self) -> bool {
        false
    }

    /// The names of the roads that it selects for their own surface, and not for the land around
    /// them. `None` stands for every road.
    fn asked_roads(&self) -> Vec<Option<String>> {
        Vec::new()
    }

    /// How many masks it combines.
    fn part_count(&self) -> usize {
        1
    }
}

/// The fields that make a mask read the samples around a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MarginCause {
    /// `radius`.
    Radius,
    /// The `within` and `blend` of a `Water` mask.
    Waterline,
}

/// Validates a mask that is part of no other.
pub fn validate_mask(mask: &dyn MaskKind, validator: &mut Validator, at: &Place, context: Context) {
    validator.at_most(at, mask.part_count(), MOST_PARTS);
    mask.validate(validator, at, context);
}
