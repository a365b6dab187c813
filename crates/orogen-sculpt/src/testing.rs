//! Layers on a small ground, for the tests beside each.

use std::sync::Arc;

use glam::{UVec2, Vec2};
use orogen_core::{Heights, Lattice};
use orogen_mask::{Context, Moment, Scene};
use orogen_stage::{Plane, Stack, fit_stages};
use orogen_validate::{Place, Validator};
use orogen_work::{Cancel, Evaluation};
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
pub(crate) fn stack(layers: &str, scene: &Scene, evaluation: &Evaluation) -> Stack {
    let layers: Vec<Layer> = parse(&format!("[{layers}]"));
    let stages: Vec<_> = layers
        .iter()
        .map(|layer| (Place::root(), &**layer))
        .collect();
    let ramp = Plane {
        lattice: LATTICE,
        gradient: Vec2::new(0.5, 0.0),
    };
    fit_stages(
        Stack::new(Arc::new(ramp)),
        &stages,
        &mut scene.clone(),
        evaluation,
    )
    .unwrap()
}

pub(crate) fn heights(layers: &str) -> Heights {
    stack(layers, &scene(), &Evaluation::default())
        .heights(LATTICE.whole(), Cancel::NEVER)
        .unwrap()
}

pub(crate) fn heights_at<const N: usize>(layers: &str, samples: [[u32; 2]; N]) -> [f32; N] {
    let heights = heights(layers);
    samples.map(|at| heights.at(at.into()))
}

/// The layers over ground that is level at 0.
pub(crate) fn on_level_ground(layers: &str) -> Heights {
    heights(&format!("Curve(points: [(0, 0), (64, 0)]), {layers}"))
}

/// The layers over a round mesa with cliffs `height` metres high, on a plain at `foot`.
pub(crate) fn mesa(foot: u32, height: u32, layers: &str) -> Heights {
    let top = "Circle(center: (64, 64), radius: 30, blend: 14)";
    on_level_ground(&format!(
        "Raise(height: {foot}), Raise(height: {height}, mask: {top}), {layers}"
    ))
}

/// The gradient at each sample.
pub(crate) fn slopes(heights: &Heights) -> Vec<Vec2> {
    let samples = heights.window().samples();
    samples.map(|at| heights.gradient(at, Vec2::ONE)).collect()
}

/// Small windows must equal their parts of the whole.
pub(crate) fn assert_seamless(layers: &str) {
    let stack = stack(layers, &scene(), &Evaluation::default());
    let whole = stack.heights(LATTICE.whole(), Cancel::NEVER).unwrap();
    for window in LATTICE.whole().blocks(UVec2::new(23, 37)) {
        let part = stack.heights(window, Cancel::NEVER).unwrap();
        assert!(part == whole.crop(window), "{window:?}");
    }
}

/// How many problems validation finds in one layer.
pub(crate) fn errors(layer: &str) -> usize {
    let context = Context {
        size: LATTICE.size,
        centrelines: &[],
        is_weathered: false,
        has_water: false,
        moment: Moment::AfterWeathering,
        is_optional: false,
    };
    let mut validator = Validator::default();
    parse::<Layer>(layer).validate(&mut validator, &Place::root(), context);
    validator.into_problems().len()
}
