//! The `Value` mask.

use orogen_schema::Describe;
use serde::{Deserialize, Serialize};

use crate::mask::MaskKind;
use crate::row::Row;
use crate::scene::Scene;
use crate::weights::{Weigh, Weights};

/// The same weight everywhere.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(transparent)]
#[schema(share(), example(&[0.5]))]
pub struct Value(f32);

impl MaskKind for Value {
    fn fit(&self, _scene: &Scene) -> Weights {
        Weights::new(*self)
    }
}

impl Weigh for Value {
    fn weigh(&self, _row: &Row, weights: &mut [f32]) {
        weights.fill(self.0);
    }
}
