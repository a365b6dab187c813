//! Layers on a small ground, for the tests beside each.

use std::sync::Arc;

use glam::{UVec2, Vec2};
use orogen_core::{Heights, Lattice};
use orogen_mask::Scene;
use orogen_stage::{Plane, Stack, fit_stages};
use orogen_validate::Place;
use orogen_work::{Cancel, Host, Unattended};
use ron::extensions::Extensions;
use serde::de::DeserializeOwned;

use crate::layer::Layer;

/// 129 by 129 samples, a metre apart.
pub(crate) const LATTICE: Lattice = Lattice {
    size: Vec2::splat(128.0),
    samples: UVec2::splat(129),
};

pub(crate) fn scene() -> Scene {
    Scene {
        size: LATTICE.size,
        ..Scene::default()
    }
}

/// A value, written as in a recipe.
pub(crate) fn parse<T: DeserializeOwned>(text: &str) -> T {
    let extensions = Extensions::IMPLICIT_SOME | Extensions::UNWRAP_VARIANT_NEWTYPES;
    ron::Options::default()
        .with_default_extension(extensions)
        .from_str(text)
        .unwrap()
}

/// The ramp y = x / 2 under some layers, which are written as in a recipe.
pub(crate) fn stack(layers: &str, scene: &Scene, host: &dyn Host) -> Stack {
    let layers: Vec<Layer> = parse(&format!("[{layers}]"));
    let stages: Vec<_> = layers
        .iter()
        .map(|layer| (Place::root(), &**layer))
        .collect();
    let ramp = Plane {
        lattice: LATTICE,
        gradient: Vec2::new(0.5, 0.0),
    };
    fit_stages(Stack::new(Arc::new(ramp)), &stages, scene, host).unwrap()
}

pub(crate) fn heights(layers: &str) -> Heights {
    stack(layers, &scene(), &Unattended)
        .heights(LATTICE.whole(), Cancel::NEVER)
        .unwrap()
}

pub(crate) fn heights_at<const N: usize>(layers: &str, samples: [[u32; 2]; N]) -> [f32; N] {
    let heights = heights(layers);
    samples.map(|at| heights.at(at.into()))
}
