//! The `Value` mask.

use orogen_validate::{Place, Validator};
use serde::{Deserialize, Serialize};

use crate::context::Context;
use crate::mask::MaskKind;
use crate::row::Row;
use crate::scene::Scene;
use crate::weights::{Weigh, Weights};

/// The same weight everywhere.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Value(f32);

impl MaskKind for Value {
    fn validate(&self, validator: &mut Validator, at: &Place, _context: Context) {
        validator.share(&at.item(0), self.0);
    }

    fn fit(&self, _scene: &Scene) -> Weights {
        Weights::new(*self)
    }
}

impl Weigh for Value {
    fn weigh(&self, _row: &Row, weights: &mut [f32]) {
        weights.fill(self.0);
    }
}
