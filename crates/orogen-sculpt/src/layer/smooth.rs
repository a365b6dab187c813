//! The `Smooth` layer.

use glam::Vec2;
use orogen_core::{Heights, Lattice, blur};
use orogen_mask::Mask;
use orogen_schema::Describe;
use orogen_stage::{Edit, Fit, FitError, Site, Stage};
use orogen_validate::Label;
use serde::{Deserialize, Serialize};

/// Averages the ground.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields)]
pub struct Smooth {
    /// What a variant of the recipe calls it.
    #[serde(default, skip_serializing)]
    name: Label,
    /// The metres around a point that count.
    #[schema(length())]
    radius: f32,
    /// Where it applies.
    #[schema(unset("everywhere"))]
    mask: Option<Mask>,
}

impl Stage for Smooth {
    fn mask(&self) -> Option<&Mask> {
        self.mask.as_ref()
    }

    fn fit(&self, _site: Site) -> Result<Fit, FitError> {
        Ok(Fit::new(Blur {
            radius: self.radius,
        }))
    }

    fn margin(&self, spacing: Vec2) -> u32 {
        blur::margin(self.radius / spacing)
    }
}

#[derive(Debug, Serialize)]
struct Blur {
    radius: f32,
}

impl Edit for Blur {
    fn apply(&self, heights: &mut Heights, below: &Heights, lattice: Lattice) {
        *heights = blur::blur(below, heights.window(), self.radius / lattice.spacing());
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::heights_at;

    #[test]
    fn a_step_becomes_a_slope_through_its_middle_and_a_plane_stays() {
        let layers = "Raise(height: 8, mask: Rectangle(center: (64, 128), size: (300, 127))),
            Smooth(radius: 6)";
        let [far, below, above] = heights_at(layers, [[40, 20], [40, 64], [40, 65]]);
        assert!((far - 20.0).abs() < 1e-4);
        assert!((below + above - 48.0).abs() < 1e-3 && above - below < 2.0);
    }
}
