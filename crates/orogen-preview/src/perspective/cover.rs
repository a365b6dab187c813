//! The cover around the camera, as the reference places it.

use glam::{DVec2, Quat, Vec3, Vec3Swizzles};
use orogen_bake::sketch::{Pose, Scenery};
use orogen_bake::{CoverInstance, CoverRule};
use orogen_texture::Shaded;
use rayon::prelude::*;

use super::camera::Camera;
use super::ground;
use super::models::Shapes;
use super::terrain::{Part, TerrainHit, TerrainMeshes};
use crate::trace::Instance;

/// The ground at an instance's foot, into which it blends with distance.
#[derive(Clone, Copy)]
pub(super) struct Rooting<'a> {
    rule: &'a CoverRule,
    color: Vec3,
    normal: Vec3,
}

impl Rooting<'_> {
    /// A point of its model, at `distance` metres from the camera.
    pub(super) fn blend(&self, own: Shaded, distance: f32) -> Shaded {
        let Self {
            rule,
            color,
            normal,
        } = *self;
        Shaded {
            albedo: rule.color(own.albedo.into(), color.into(), distance).into(),
            normal: rule
                .normal(own.normal.into(), normal.into(), distance)
                .into(),
            ..own
        }
    }
}

pub(super) fn instances<'a>(
    scenery: &'a Scenery,
    terrain: &TerrainMeshes,
    shapes: &Shapes,
    camera: &Camera,
) -> Vec<Instance<Rooting<'a>>> {
    let eye = camera.position.xz().as_dvec2();
    let mut instances = Vec::new();
    for (rule, model) in &scenery.cover {
        let (min, max) = (eye - f64::from(rule.range), eye + f64::from(rule.range));
        let tiles = scenery.tiles.iter().chain(&scenery.finer_tiles);
        for map in tiles.filter_map(|tile| tile.cover.get(&rule.name)) {
            let candidates = rule.instances(map, min.into(), max.into()).into_par_iter();
            instances.par_extend(candidates.filter_map(|candidate| {
                let (pose, rooting) = stand(rule, *model, &candidate, terrain, camera)?;
                shapes.instance(&pose, rooting, camera)
            }));
        }
    }
    instances
}

/// None if it is too far from the camera to be drawn.
fn stand<'a>(
    rule: &'a CoverRule,
    model: u16,
    instance: &CoverInstance,
    terrain: &TerrainMeshes,
    camera: &Camera,
) -> Option<(Pose, Rooting<'a>)> {
    let at = DVec2::from(instance.position).as_vec2();
    if rule.growth(instance, at.distance(camera.position.xz())) == 0.0 {
        return None;
    }
    let (position, TerrainHit { hit, part }) =
        terrain.under(at, |part| matches!(part, Part::Ground(_)))?;
    let growth = rule.growth(instance, position.distance(camera.position));
    let rooting = Rooting {
        rule,
        color: ground::color(part.tile()?, &hit, at),
        normal: hit.normal(),
    };
    let pose = Pose {
        position,
        rotation: Quat::from_array(rule.orientation(instance, rooting.normal.into())),
        scale: growth * instance.scale,
        model,
        variation: instance.variation,
    };
    (growth > 0.0).then_some((pose, rooting))
}
