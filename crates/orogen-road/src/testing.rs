//! Roads on a small hillside, for the tests beside each part.

use std::sync::Arc;

use glam::{UVec2, Vec2};
use orogen_core::Lattice;
use orogen_mask::Scene;
use orogen_stage::{FitError, Plane, Stack, Stage, fit_stages};
use orogen_validate::Place;
use orogen_work::Evaluation;
use ron::extensions::Extensions;

use crate::Road;

/// 257 by 257 samples, two metres apart.
pub(crate) const LATTICE: Lattice = Lattice {
    size: Vec2::splat(512.0),
    samples: UVec2::splat(257),
};

/// The ground y = `rise` × x under some roads, which are written as in a recipe.
pub(crate) fn hillside(
    rise: f32,
    roads: &str,
    evaluation: &Evaluation,
) -> Result<(Stack, Scene), FitError> {
    let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
    let roads: Vec<Road> = options.from_str(&format!("[{roads}]")).unwrap();
    let stages: Vec<_> = roads
        .iter()
        .map(|road| (Place::root(), road as &dyn Stage))
        .collect();
    let ground = Stack::new(Arc::new(Plane {
        lattice: LATTICE,
        gradient: Vec2::new(rise, 0.0),
    }));
    let mut scene = Scene {
        size: LATTICE.size,
        ..Scene::default()
    };
    let stack = fit_stages(ground, &stages, &mut scene, evaluation)?;
    Ok((stack, scene))
}
