//! The `Noise` layer.

use orogen_core::{Heights, Lattice};
use orogen_displace::NoiseField;
use orogen_mask::Mask;
use orogen_schema::Describe;
use orogen_stage::{Edit, Fit, FitError, Site, Stage};
use serde::{Deserialize, Serialize};

/// Adds fractal noise.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(transparent)]
pub struct Noise(orogen_displace::Noise<Mask>);

impl Stage for Noise {
    fn mask(&self) -> Option<&Mask> {
        self.0.mask.as_ref()
    }

    fn fit(&self, site: Site) -> Result<Fit, FitError> {
        Ok(Fit::new(AddedNoise(self.0.field(site.scene.seed))))
    }
}

#[derive(Debug, Serialize)]
struct AddedNoise(NoiseField);

impl Edit for AddedNoise {
    fn apply(&self, heights: &mut Heights, _below: &Heights, lattice: Lattice) {
        let (xs, zs) = lattice.axes(heights.window());
        self.0.add_to(&xs, &zs, heights.values_mut());
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::{LATTICE, heights};

    #[test]
    fn it_moves_the_ground_both_ways_by_about_its_amplitude() {
        let heights = heights("Noise(wavelength: 16, amplitude: 4)");
        let moves = LATTICE
            .whole()
            .samples()
            .map(|at| heights.at(at) - at.x as f32 / 2.0);
        let moves: Vec<f32> = moves.collect();
        assert!(moves.iter().any(|&up| up > 2.0) && moves.iter().any(|&up| up < -2.0));
        assert!(moves.iter().all(|up| up.abs() < 8.0));
    }
}
