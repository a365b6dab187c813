//! The `Raise` layer.

use orogen_core::{Heights, Lattice};
use orogen_mask::Mask;
use orogen_schema::Describe;
use orogen_stage::{Edit, Fit, FitError, Site, Stage};
use orogen_validate::Label;
use serde::{Deserialize, Serialize};

/// Lifts or lowers the ground.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields)]
pub struct Raise {
    /// What a variant of the recipe calls it.
    #[serde(default, skip_serializing)]
    name: Label,
    /// The metres that it adds.
    #[schema(offset(), upright())]
    height: f32,
    /// Where it applies.
    #[schema(unset("everywhere"))]
    mask: Option<Mask>,
}

impl Stage for Raise {
    fn mask(&self) -> Option<&Mask> {
        self.mask.as_ref()
    }

    fn fit(&self, _site: Site) -> Result<Fit, FitError> {
        Ok(Fit::new(Rise(self.height)))
    }
}

#[derive(Debug, Serialize)]
struct Rise(f32);

impl Edit for Rise {
    fn apply(&self, heights: &mut Heights, _below: &Heights, _lattice: Lattice) {
        for height in heights.values_mut() {
            *height += self.0;
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::heights_at;

    #[test]
    fn it_adds_its_height_by_the_weight_of_its_mask() {
        let layer = "Raise(height: 8, mask: Circle(center: (20, 20), radius: 5, blend: 10))";
        assert_eq!(
            heights_at(layer, [[20, 20], [20, 30], [20, 40]]),
            [18.0, 14.0, 10.0]
        );
    }
}
