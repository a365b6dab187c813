//! The `Flow`, `Wear` and `Deposit` masks, which read what weathering recorded.

use glam::Vec2;
use orogen_core::Heights;
use orogen_schema::Describe;
use orogen_validate::{Place, Validator};
use orogen_work::Hashed;
use serde::{Deserialize, Serialize};

use crate::band::Band;
use crate::context::{Context, Moment};
use crate::mask::MaskKind;
use crate::row::Row;
use crate::scene::{ErosionMap, Scene};
use crate::weights::{Weigh, Weights};

/// By how much water passes, from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(transparent)]
#[schema(example(&[0.5]))]
pub struct Flow(Band);

/// By how much erosion cut, from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(transparent)]
#[schema(example(&[0.5]))]
pub struct Wear(Band);

/// By how much sediment settled, from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(transparent)]
#[schema(example(&[0.5]))]
pub struct Deposit(Band);

impl MaskKind for Flow {
    fn validate(&self, validator: &mut Validator, at: &Place, context: Context) {
        validate(self.0, validator, at, context);
    }

    fn fit(&self, scene: &Scene) -> Weights {
        fit(self.0, ErosionMap::Flow, scene)
    }
}

impl MaskKind for Wear {
    fn validate(&self, validator: &mut Validator, at: &Place, context: Context) {
        validate(self.0, validator, at, context);
    }

    fn fit(&self, scene: &Scene) -> Weights {
        fit(self.0, ErosionMap::Wear, scene)
    }
}

impl MaskKind for Deposit {
    fn validate(&self, validator: &mut Validator, at: &Place, context: Context) {
        validate(self.0, validator, at, context);
    }

    fn fit(&self, scene: &Scene) -> Weights {
        fit(self.0, ErosionMap::Deposit, scene)
    }
}

fn validate(band: Band, validator: &mut Validator, at: &Place, context: Context) {
    band.validate(validator, at);
    if context.moment == Moment::Never {
        return;
    }
    validator.require(
        context.moment.follows_weathering(),
        at,
        "weathering has not run when this mask is read",
        "use it in `layers`, on a material or on a scatter rule",
    );
    validator.require(
        context.is_weathered || context.is_optional,
        at,
        "this mask reads what weathering records",
        "add `landscape: Mountains()` to the recipe",
    );
}

fn fit(band: Band, map: ErosionMap, scene: &Scene) -> Weights {
    let Some(maps) = &scene.maps else {
        return Weights::none();
    };
    Weights::new(ByMap {
        band,
        map: maps.get(map).clone(),
        size: scene.size,
    })
}

#[derive(Debug, Serialize)]
struct ByMap {
    band: Band,
    map: Hashed<Heights>,
    size: Vec2,
}

impl Weigh for ByMap {
    fn weigh(&self, row: &Row, weights: &mut [f32]) {
        for (weight, at) in weights.iter_mut().zip(row.points()) {
            *weight = self.band.weight(self.map.stretched(at / self.size));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scene::Maps;
    use crate::testing::{LATTICE, scene, weights};

    #[test]
    fn each_mask_reads_its_own_map() {
        let map = |value| Hashed::grid(Heights::filled(LATTICE.whole(), value));
        let maps = Maps {
            flow: map(0.2),
            wear: map(0.5),
            deposit: map(0.8),
        };
        let scene = Scene {
            maps: Some(maps),
            ..scene()
        };
        for mask in [
            "Flow(below: 0.3)",
            "Wear(above: 0.4, below: 0.6)",
            "Deposit(above: 0.7)",
        ] {
            assert_eq!(weights(mask, &scene, |_| 0.0).range(), (1.0, 1.0), "{mask}");
        }
    }
}
