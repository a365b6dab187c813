//! All that a ray can meet.

use glam::Vec3;

use super::cover::Rooting;
use super::models::{ModelHit, Paint, Shapes};
use super::terrain::{Part, TerrainHit, TerrainMeshes};
use crate::trace::{Instances, MeshHit, Ray};

pub(super) struct World<'a> {
    pub(super) terrain: &'a TerrainMeshes<'a>,
    pub(super) shapes: &'a Shapes<'a>,
    /// What scatter, props and rows place.
    pub(super) placements: Instances<'a, &'a Paint<'a>, ()>,
    pub(super) cover: Instances<'a, &'a Paint<'a>, Rooting<'a>>,
}

pub(super) enum Hit<'a> {
    Terrain(TerrainHit<'a>),
    Placement(ModelHit<'a, ()>),
    Cover(ModelHit<'a, Rooting<'a>>),
}

/// Where a ray towards a light starts.
#[derive(Clone, Copy)]
pub(super) struct Shadowed {
    pub(super) at: Vec3,
    /// The metres from the camera.
    pub(super) distance: f32,
    /// The ground is tried from so many metres higher, so that its flat triangles do not shade
    /// what its smooth normals light.
    pub(super) lift: f32,
    /// The position of a stand-in, whose cards would shade each other.
    pub(super) spared: Option<Vec3>,
}

impl<'a> World<'a> {
    /// The first thing that a ray meets, of the models and the parts that are wanted.
    pub(super) fn hit(&self, ray: &Ray, is_wanted: impl Fn(Part) -> bool) -> Option<Hit<'a>> {
        let is_seen = |paint: &&Paint, hit: &MeshHit| paint.is_seen(hit);
        let limit = |nearest: &Option<Hit>| nearest.as_ref().map_or(f32::MAX, Hit::distance);
        let terrain = self.terrain.hit(ray, f32::MAX, is_wanted).map(Hit::Terrain);
        let cover = self.cover.hit(ray, limit(&terrain), is_seen);
        let nearest = cover.map(Hit::Cover).or(terrain);
        let placement = self.placements.hit(ray, limit(&nearest), is_seen);
        placement.map(Hit::Placement).or(nearest)
    }

    /// Whether anything hides a light that lies in a direction.
    pub(super) fn is_shaded(&self, point: Shadowed, direction: Vec3) -> bool {
        let lifted = Ray::new(point.at + point.lift * Vec3::Y, direction);
        let is_ground = |part: Part| matches!(part, Part::Ground(_) | Part::Rock(..) | Part::Stone);
        self.is_sheltered(point, direction, f32::MAX)
            || self.terrain.blocks(&lifted, f32::MAX, is_ground)
    }

    /// Whether cover lies within `reach` metres of a point, in a direction.
    pub(super) fn is_under_cover(&self, at: Vec3, direction: Vec3, reach: f32) -> bool {
        let is_solid = |paint: &&Paint, hit: &MeshHit| paint.is_solid(hit);
        self.cover
            .blocks(&Ray::new(at, direction), reach, None, is_solid)
    }

    /// Whether a model or a road lies within `reach` metres in a direction.
    pub(super) fn is_sheltered(&self, point: Shadowed, direction: Vec3, reach: f32) -> bool {
        let ray = Ray::new(point.at, direction);
        let is_solid = |paint: &&Paint, hit: &MeshHit| paint.is_solid(hit);
        self.placements.blocks(&ray, reach, point.spared, is_solid)
            || self
                .terrain
                .blocks(&ray, reach, |part| matches!(part, Part::Road(..)))
    }
}

impl Hit<'_> {
    pub(super) fn distance(&self) -> f32 {
        match self {
            Self::Terrain(found) => found.hit.distance,
            Self::Placement(found) => found.hit.distance,
            Self::Cover(found) => found.hit.distance,
        }
    }
}
