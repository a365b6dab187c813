//! The light that comes back along a ray.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec3Swizzles};
use orogen_bake::sketch::{RockPart, ShownTile};
use orogen_texture::{GroundLayer, Shaded, WaterPoint, shade_water, smoothstep};

use super::cover::Rooting;
use super::ground::{GroundPainter, matt};
use super::models::{self, ModelHit};
use super::noise::chance;
use super::sky::{SUNLIGHT, Sky};
use super::terrain::{Part, TerrainHit};
use super::world::{Hit, Shadowed, World};
use crate::tint::{STONE, overlaid};
use crate::trace::{MeshHit, Ray};

/// The cuts through the ground and the water at a terrain's edge.
const SOIL: Vec3 = Vec3::new(0.1, 0.075, 0.055);
const WATER_SIDE: Vec3 = Vec3::new(0.008, 0.05, 0.09);
/// The inside of the ground, seen through a hole.
const HOLLOW: Vec3 = Vec3::new(0.006, 0.005, 0.005);
/// The metres within which a model or a bridge hides the sky, and the most that it hides.
const SHELTER_REACH: f32 = 25.0;
const SHELTER: f32 = 0.45;
/// The share of the sunlight that reaches a leaf by way of others, or through itself.
const TRANSLUCENCY: f32 = 0.16;
/// The most sunlight that cover takes, within so many metres of it and of the camera.
const COVER_SHADOW: f32 = 0.5;
const COVER_REACH: f32 = 0.5;
const COVER_SHADOW_RANGE: f32 = 45.0;
/// Water that hides more of its bed than this hides all of it.
const OPAQUE: f32 = 0.995;

pub(super) struct Shader<'a> {
    pub(super) world: &'a World<'a>,
    pub(super) painter: &'a GroundPainter,
    pub(super) sky: Sky,
    /// The metres that a pixel spans, for each metre of distance.
    pub(super) spread: f32,
}

/// A point that a ray has reached.
#[derive(Clone, Copy)]
struct ShadingPoint {
    at: Vec3,
    /// The ray's direction.
    view: Vec3,
    /// The metres that the ray has come from the camera.
    distance: f32,
    /// The metres that a pixel spans there, across the ray.
    blur: f32,
}

impl Shader<'_> {
    /// The light from a hit, with haze. Its ray has already `travelled` some metres.
    pub(super) fn of_hit(&self, ray: &Ray, hit: &Hit, travelled: f32) -> Vec3 {
        let point = self.point(ray, hit.distance(), travelled);
        let light = match hit {
            Hit::Placement(found) => self.placement(found, point),
            Hit::Cover(found) => self.cover(found, point),
            Hit::Terrain(TerrainHit { hit, part }) => match *part {
                Part::Ground(_) | Part::Rock(..) | Part::Soil if hit.is_back => return HOLLOW,
                Part::Ground(tile) => self.ground(tile, hit, point),
                Part::Rock(tile, rock) => self.rock(tile, rock, hit, point),
                Part::Road(tile, layer) => self.road(tile, layer, hit, point),
                Part::Water(_) | Part::Horizon => self.water(part.tile(), hit, point),
                Part::Soil => SOIL * self.open_light(hit.face_normal()),
                Part::WaterSide => WATER_SIDE * self.open_light(hit.face_normal()),
                Part::Stone => self.lit(matt(STONE, hit.normal()), point.off(hit, 0.0)),
            },
        };
        self.sky.hazed(light, ray.direction, hit.distance())
    }

    fn point(&self, ray: &Ray, distance: f32, travelled: f32) -> ShadingPoint {
        ShadingPoint {
            at: ray.at(distance),
            view: ray.direction,
            distance: travelled + distance,
            blur: (travelled + distance) * self.spread,
        }
    }

    fn ground(&self, tile: &ShownTile, hit: &MeshHit, point: ShadingPoint) -> Vec3 {
        let footprint = point.footprint(hit.normal());
        let shaded = self.painter.ground(tile, hit, point.at, footprint);
        self.lit(masked(shaded, tile, point.at), point.off(hit, lift(tile)))
    }

    fn rock(&self, tile: &ShownTile, rock: &RockPart, hit: &MeshHit, point: ShadingPoint) -> Vec3 {
        let footprint = point.footprint(hit.normal());
        let shaded = self.painter.rock(tile, rock, hit, point.at, footprint);
        self.lit(masked(shaded, tile, point.at), point.off(hit, lift(tile)))
    }

    fn road(
        &self,
        tile: &ShownTile,
        layer: &GroundLayer,
        hit: &MeshHit,
        point: ShadingPoint,
    ) -> Vec3 {
        let shaded = self.painter.road(layer, hit, point.footprint(hit.normal()));
        self.lit(masked(shaded, tile, point.at), point.off(hit, lift(tile)))
    }

    fn placement(&self, found: &ModelHit<()>, point: ShadingPoint) -> Vec3 {
        let shaded = models::shade(found, point.blur);
        let instance = &found.instance;
        let outward = instance.rotation * found.hit.face_normal();
        let shadowed = Shadowed {
            at: point.at + point.clearance() * outward,
            distance: point.distance,
            lift: point.blur,
            spared: self
                .world
                .shapes
                .is_stand_in(instance)
                .then_some(instance.position),
        };
        let shades_itself = found.tag.is_foliage() && shadowed.spared.is_none();
        let translucency = if shades_itself { TRANSLUCENCY } else { 0.0 };
        self.lit(shaded, shadowed) + translucency * SUNLIGHT * shaded.albedo
    }

    fn cover(&self, found: &ModelHit<Rooting>, point: ShadingPoint) -> Vec3 {
        let shaded = found
            .instance
            .tag
            .blend(models::shade(found, point.blur), point.distance);
        let shadowed = Shadowed {
            at: point.at + point.clearance() * Vec3::Y,
            distance: point.distance,
            lift: 0.3,
            spared: None,
        };
        self.lit(shaded, shadowed)
    }

    /// The bed, dimmed by the water's depth, under a rippled mirror.
    fn water(&self, tile: Option<&ShownTile>, hit: &MeshHit, point: ShadingPoint) -> Vec3 {
        let [depth, speed] = hit.uv(1).to_array();
        let mut water = shade_water(&WaterPoint {
            position: point.at,
            normal: hit.normal(),
            flow: hit.uv(0),
            speed,
            depth,
            footprint: point.footprint(hit.normal()),
            time: 0.0,
        });
        let mut bed = Vec3::ZERO;
        if water.opacity < OPAQUE {
            match self.bed(point) {
                Some(light) => bed = light,
                None => water = water.without_bed(),
            }
        }

        let mut surface = matt(water.albedo, hit.normal().midpoint(Vec3::Y).normalize());
        if let Some(tile) = tile {
            surface = masked(surface, tile, point.at);
        }
        let lift = tile.map_or(0.0, lift);
        let body = bed.lerp(self.lit(surface, point.off(hit, lift)), water.opacity);
        let grazing = 1.0 - water.normal.dot(-point.view).clamp(0.0, 1.0);
        let fresnel = 0.03 + 0.72 * grazing * (grazing * grazing) * (grazing * grazing);
        let is_wet = (4.0 * water.opacity).min(1.0);
        let mirrored = self.reflection(point, water.normal);
        body.lerp(mirrored, fresnel * (1.0 - water.foam) * is_wet)
    }

    /// The light from what lies under the water at a point, if anything does.
    fn bed(&self, point: ShadingPoint) -> Option<Vec3> {
        let ray = Ray::new(point.at, point.view);
        let is_bed = |part: Part| matches!(part, Part::Ground(_) | Part::Rock(..) | Part::Road(..));
        let TerrainHit { hit, part } = self.world.terrain.hit(&ray, f32::MAX, is_bed)?;
        let point = self.point(&ray, hit.distance, point.distance);
        match part {
            Part::Ground(tile) if !hit.is_back => Some(self.ground(tile, &hit, point)),
            Part::Rock(tile, rock) if !hit.is_back => Some(self.rock(tile, rock, &hit, point)),
            Part::Road(tile, layer) => Some(self.road(tile, layer, &hit, point)),
            _ => None,
        }
    }

    fn reflection(&self, point: ShadingPoint, normal: Vec3) -> Vec3 {
        let mut mirrored = point.view.reflect(normal);
        mirrored.y = mirrored.y.abs().max(0.002);
        let ray = Ray::new(point.at + Vec3::Y * point.clearance(), mirrored);
        match self.world.hit(&ray, |part| !part.is_water()) {
            Some(hit) => self.of_hit(&ray, &hit, point.distance),
            // Waves too small to see tilt the mirror towards the higher, bluer sky.
            None => self.sky.color((mirrored + 0.06 * Vec3::Y).normalize()),
        }
    }

    fn lit(&self, shaded: Shaded, point: Shadowed) -> Vec3 {
        let skyward = skyward(point.at, shaded.normal);
        let is_sheltered = self.world.is_sheltered(point, skyward, SHELTER_REACH);
        let openness = if is_sheltered { 1.0 - SHELTER } else { 1.0 };
        let mut light = Sky::ambient(shaded.normal) * openness;
        let facing = shaded.normal.dot(self.sky.sun);
        if facing > 0.0 && !self.world.is_shaded(point, self.sky.sun) {
            light += SUNLIGHT * facing * self.through_cover(point);
        }
        shaded.albedo * light
    }

    /// The share of the sunlight that cover lets through. Its shadows fade with distance, as it does.
    fn through_cover(&self, point: Shadowed) -> f32 {
        let shadow = COVER_SHADOW * smoothstep(COVER_SHADOW_RANGE, 0.0, point.distance);
        let is_shaded = shadow > 0.0
            && self
                .world
                .is_under_cover(point.at, self.sky.sun, COVER_REACH);
        if is_shaded { 1.0 - shadow } else { 1.0 }
    }

    /// The light on a surface that nothing shades.
    fn open_light(&self, normal: Vec3) -> Vec3 {
        SUNLIGHT * normal.dot(self.sky.sun).max(0.0) + Sky::ambient(normal)
    }
}

impl ShadingPoint {
    /// The metres that a pixel spans on a surface, between its width and its length there.
    fn footprint(self, normal: Vec3) -> f32 {
        self.blur / normal.dot(self.view).abs().max(0.05).sqrt()
    }

    /// How far from a surface a ray must start, so that rounding does not put it inside.
    fn clearance(self) -> f32 {
        0.4 * self.blur + 1e-6 * self.at.abs().max_element()
    }

    fn off(self, hit: &MeshHit, lift: f32) -> Shadowed {
        Shadowed {
            at: self.at + self.clearance() * hit.face_normal(),
            distance: self.distance,
            lift,
            spared: None,
        }
    }
}

/// A direction to the sky that differs from point to point, so that pixels average many.
fn skyward(at: Vec3, normal: Vec3) -> Vec3 {
    let key = at.x.to_bits() ^ at.z.to_bits().rotate_left(13);
    let aside = 0.5 * chance(key).sqrt() * Vec2::from_angle(TAU * chance(!key));
    (Vec3::new(aside.x, 1.0, aside.y) + 0.7 * normal).normalize()
}

/// A surface under the mask that the picture shows, if it shows one.
fn masked(shaded: Shaded, tile: &ShownTile, at: Vec3) -> Shaded {
    match tile.overlay_weight(at.xz()) {
        Some(weight) => Shaded {
            albedo: overlaid(shaded.albedo, weight),
            ..shaded
        },
        None => shaded,
    }
}

/// About how far a tile's flat triangles lie under the smooth ground that their normals describe.
fn lift(tile: &ShownTile) -> f32 {
    0.2 * tile.spacing.max_element()
}
