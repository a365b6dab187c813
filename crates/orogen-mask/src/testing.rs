//! Masks on a small ground, for the tests beside each.

use glam::{UVec2, Vec2};
use orogen_core::{Heights, Lattice};
use ron::extensions::Extensions;
use serde::de::DeserializeOwned;

use crate::{Mask, Scene};

/// 33 by 33 samples, a metre apart.
pub(crate) const LATTICE: Lattice = Lattice {
    size: Vec2::splat(32.0),
    samples: UVec2::splat(33),
};

pub(crate) fn scene() -> Scene {
    Scene {
        size: LATTICE.size,
        ..Scene::default()
    }
}

pub(crate) fn parse<T: DeserializeOwned>(text: &str) -> T {
    let extensions = Extensions::IMPLICIT_SOME | Extensions::UNWRAP_VARIANT_NEWTYPES;
    let options = ron::Options::default().with_default_extension(extensions);
    options.from_str(text).unwrap()
}

/// The weights of a mask, written as in a recipe, on ground with the given `height` at each point.
pub(crate) fn weights(mask: &str, scene: &Scene, height: impl Fn(Vec2) -> f32) -> Heights {
    let mask: Mask = parse(mask);
    let ground = Heights::from_fn(LATTICE.whole(), |at| height(at.as_vec2()));
    mask.fit(scene).of_window(&ground, LATTICE, LATTICE.whole())
}

pub(crate) fn weight_at(mask: &str, at: [u32; 2], height: impl Fn(Vec2) -> f32) -> f32 {
    weights(mask, &scene(), height).at(at.into())
}
