//! The `Height` mask.

use orogen_core::simd::vectorised;
use orogen_schema::Describe;
use orogen_validate::{Place, Validator};
use serde::{Deserialize, Serialize};

use crate::band::Band;
use crate::context::Context;
use crate::mask::MaskKind;
use crate::row::Row;
use crate::scene::Scene;
use crate::weights::{Weigh, Weights};

/// By height.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(transparent)]
#[schema(unit("m"), example(&[50.0]))]
pub struct Height(Band);

impl MaskKind for Height {
    fn validate(&self, validator: &mut Validator, at: &Place, _context: Context) {
        self.0.validate(validator, at);
    }

    fn fit(&self, _scene: &Scene) -> Weights {
        Weights::new(ByHeight(self.0))
    }
}

#[derive(Debug, Serialize)]
struct ByHeight(Band);

impl Weigh for ByHeight {
    fn weigh(&self, row: &Row, weights: &mut [f32]) {
        let band = self.0;
        vectorised(
            #[inline(always)]
            || {
                for (weight, &height) in weights.iter_mut().zip(row.heights) {
                    *weight = band.weight(height);
                }
            },
        );
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::weight_at;

    #[test]
    fn the_weight_fades_beyond_both_ends() {
        let weight = |x| weight_at("Height(above: 10, below: 20, blend: 4)", [x, 0], |at| at.x);
        assert_eq!(
            [6, 8, 10, 20, 22, 24].map(weight),
            [0.0, 0.5, 1.0, 1.0, 0.5, 0.0]
        );
    }
}
