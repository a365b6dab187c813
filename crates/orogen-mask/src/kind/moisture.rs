//! The `Moisture` mask, which reads the terrain's climate.

use std::sync::Arc;

use glam::Vec2;
use orogen_core::{Heights, Lattice, Rect};
use orogen_schema::Describe;
use orogen_validate::{Place, Validator};
use serde::{Deserialize, Serialize};

use crate::band::Band;
use crate::context::{Context, Moment};
use crate::mask::MaskKind;
use crate::row::Row;
use crate::scene::Scene;
use crate::weights::{Narrow, Weigh, Weights};

/// By how much rain falls, from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(transparent)]
#[schema(example(&[0.5]))]
pub struct Moisture(Band);

impl MaskKind for Moisture {
    fn validate(&self, validator: &mut Validator, at: &Place, context: Context) {
        self.0.validate(validator, at);
        validator.require(
            !matches!(context.moment, Moment::Displacing | Moment::Shaping),
            at,
            "moisture follows from the land's shape, so that cannot depend on it",
            "use it in `landscape`, in `layers`, on a material or on a scatter rule",
        );
    }

    fn fit(&self, scene: &Scene) -> Weights {
        let Some(map) = &scene.moisture else {
            return Weights::none();
        };
        Weights::new(MoistureMap {
            band: self.0,
            map: Arc::clone(map),
            lattice: Lattice {
                size: scene.size,
                samples: map.window().size(),
            },
        })
    }
}

#[derive(Debug)]
struct MoistureMap {
    band: Band,
    map: Arc<Heights>,
    lattice: Lattice,
}

impl Narrow for MoistureMap {
    fn bounds(&self) -> Rect {
        Rect::EVERYWHERE
    }

    /// Only a part of the map, so that a change of the climate elsewhere rebuilds nothing here.
    fn narrow(self: Arc<Self>, rect: Rect) -> Option<Arc<dyn Weigh>> {
        Some(Arc::new(NearbyMoisture {
            band: self.band,
            map: self.map.crop(self.lattice.enclosing(rect)),
            spacing: self.lattice.spacing(),
        }))
    }
}

#[derive(Debug, Serialize)]
struct NearbyMoisture {
    band: Band,
    map: Heights,
    spacing: Vec2,
}

impl Weigh for NearbyMoisture {
    fn weigh(&self, row: &Row, weights: &mut [f32]) {
        for (weight, at) in weights.iter_mut().zip(row.points()) {
            *weight = self.band.weight(self.map.interpolate(at / self.spacing));
        }
    }
}
