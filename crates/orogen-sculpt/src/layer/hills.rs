//! The `Hills` layer.

use orogen_core::{Heights, Lattice};
use orogen_displace::HillField;
use orogen_mask::{Context, Mask};
use orogen_schema::Describe;
use orogen_stage::{Edit, Fit, FitError, Site, Stage};
use orogen_validate::{Place, Validator};
use orogen_work::Hashed;
use serde::{Deserialize, Serialize};

/// Adds scattered hills.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(transparent)]
pub struct Hills(orogen_displace::Hills<Mask>);

impl Stage for Hills {
    fn validate(&self, validator: &mut Validator, at: &Place, _context: Context) {
        self.0.validate(validator, at);
    }

    fn mask(&self) -> Option<&Mask> {
        self.0.mask.as_ref()
    }

    fn fit(&self, site: Site) -> Result<Fit, FitError> {
        let hills = self.0.scatter(site.scene.seed, site.scene.size);
        Ok(Fit::new(AddedHills(Hashed::new(hills))))
    }
}

#[derive(Debug, Serialize)]
struct AddedHills(Hashed<HillField>);

impl Edit for AddedHills {
    fn apply(&self, heights: &mut Heights, _below: &Heights, lattice: Lattice) {
        let (xs, zs) = lattice.axes(heights.window());
        self.0.add_to(&xs, &zs, heights.values_mut());
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::{LATTICE, heights};

    #[test]
    fn hills_of_one_pass_join_without_piling_up() {
        let heights = heights("Hills(count: 40, radius: (20, 20), height: (5, 5))");
        let rises = LATTICE
            .whole()
            .samples()
            .map(|at| heights.at(at) - at.x as f32 / 2.0);
        assert!((rises.fold(0.0, f32::max) - 5.0).abs() < 0.01);
    }
}
