//! What every kind of area can do.

use glam::Vec2;
use orogen_validate::{Place, Validator};

use crate::context::Context;
use crate::mask::MaskKind;
use crate::region::Region;
use crate::scene::Scene;
use crate::weights::Weights;

/// The parameters of one kind of area.
pub trait AreaKind: Sync {
    /// Reports the values that cannot be used.
    fn validate(&self, validator: &mut Validator, at: &Place);

    /// Its corners, or points around it.
    fn outline(&self) -> Vec<Vec2>;

    /// The ground that it weighs.
    fn region(&self) -> Region;
}

impl<T: AreaKind> MaskKind for T {
    fn validate(&self, validator: &mut Validator, at: &Place, _context: Context) {
        AreaKind::validate(self, validator, at);
    }

    fn fit(&self, _scene: &Scene) -> Weights {
        Weights::new(self.region())
    }
}
