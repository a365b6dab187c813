//! The `Optional` mask, with which one part suits recipes with and without water, roads and the rest.

use std::ops::Deref;

use glam::Vec2;
use orogen_schema::Describe;
use orogen_validate::{Input, Place, Validator};
use serde::{Deserialize, Serialize};

use crate::context::Context;
use crate::mask::{MarginCause, MaskKind};
use crate::scene::Scene;
use crate::weights::Weights;

/// A mask in which water, roads, rivers, weathering or materials that the recipe lacks weigh 0, and
/// are no error.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(transparent)]
pub struct Optional<M>(pub(super) Box<M>);

impl<M: Deref<Target = dyn MaskKind> + Sync> MaskKind for Optional<M> {
    fn validate(&self, validator: &mut Validator, at: &Place, context: Context) {
        let context = Context {
            is_optional: true,
            ..context
        };
        self.0.validate(validator, &at.item(0), context);
    }

    fn fit(&self, scene: &Scene) -> Weights {
        self.0.fit(scene)
    }

    fn margin(&self, spacing: Vec2) -> u32 {
        self.0.margin(spacing)
    }

    fn margin_cause(&self, spacing: Vec2) -> MarginCause {
        self.0.margin_cause(spacing)
    }

    fn inputs(&self, at: &Place) -> Vec<Input<'_>> {
        self.0.inputs(&at.item(0))
    }

    fn reads_water(&self) -> bool {
        self.0.reads_water()
    }

    fn asked_roads(&self) -> Vec<Option<String>> {
        self.0.asked_roads()
    }

    fn part_count(&self) -> usize {
        self.0.part_count()
    }
}
