//! The light that comes back along a ray.

use glam::{Vec3, Vec3Swizzles};

use super::land::LandGeometry;
use super::noise::{chance, fractal, ramp};
use super::sky::{SUNLIGHT, Sky};
use super::texture::{self, SurfaceSample};
use super::world::{Hit, HitKind, World};
use crate::trace::{MeshHit, Ray};

const SOIL: Vec3 = Vec3::new(0.1, 0.075, 0.055);
const SNOW: Vec3 = Vec3::new(0.8, 0.83, 0.88);
const HOLLOW: Vec3 = Vec3::new(0.006, 0.005, 0.005);
/// The colour of water too deep for its bed to show.
const DEEPS: Vec3 = Vec3::new(0.005, 0.034, 0.062);
const FOAM: Vec3 = Vec3::new(0.4, 0.55, 0.65);
/// The share of red, green and blue that each metre of depth takes.
const ABSORPTION: Vec3 = Vec3::new(0.62, 0.24, 0.21);
/// How steeply the sea bed is taken to fall beyond the terrain.
const SHELF: f32 = 0.15;

pub(super) struct Shader<'a> {
    pub(super) world: &'a World<'a>,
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
    /// The metres that a pixel spans there.
    blur: f32,
}

impl Shader<'_> {
    /// The light from a hit, with haze. Its ray has already `travelled` some metres.
    pub(super) fn of_hit(&self, ray: &Ray, hit: &Hit, travelled: f32) -> Vec3 {
        let distance = travelled + hit.distance;
        let point = ShadingPoint {
            at: ray.at(hit.distance),
            view: ray.direction,
            blur: distance * self.spread,
        };
        let light = match hit.part {
            HitKind::Ground(land) => self.ground(land, point),
            HitKind::Water(land) => self.water(land, point, distance),
            HitKind::Solid(hit) => self.solid(hit, point),
            HitKind::Thing(hit, foot) => self.thing(hit, foot, point),
            HitKind::Turf(hit) => self.turf(hit, point),
            HitKind::Side(land, normal) => self.side(land, normal, point),
            HitKind::Hollow => return HOLLOW,
        };
        self.sky.hazed(light, ray.direction, hit.distance)
    }

    fn ground(&self, land: &LandGeometry, point: ShadingPoint) -> Vec3 {
        let surface = texture::ground(land, point.at, point.blur);
        self.lit(surface, point, 0.2 * land.cell)
    }

    /// A road, which gets darker under the ground, or a terrain that is a mesh.
    fn solid(&self, hit: MeshHit, point: ShadingPoint) -> Vec3 {
        let mut surface = SurfaceSample {
            color: hit.color,
            normal: hit.normal,
            openness: 1.0,
        };
        let mut lift = 0.0;
        if let Some(land) = self.world.land_at(point.at.xz()) {
            let cover = land.ground.height(point.at.xz()) - point.at.y;
            let grain = fractal(point.at, 3.0, 0.9, point.blur).value;
            surface.color = texture::masked(land, point.at, hit.color * (1.0 + 0.06 * grain));
            surface.openness = 0.9 - 0.8 * ramp(0.0, 12.0, cover);
            lift = 0.2 * land.cell;
        }
        self.lit(surface, point, lift)
    }

    /// Each has a shade of its own, and is snowed on if the ground at its `foot` is.
    fn thing(&self, hit: MeshHit, foot: Vec3, point: ShadingPoint) -> Vec3 {
        let key = foot.x.to_bits() ^ foot.z.to_bits().rotate_left(13);
        let warmth = Vec3::new(0.85 + 0.35 * chance(key), 1.0, 1.0);
        let grain = fractal(point.at, 0.7, 0.8, point.blur).value;
        let mut color = hit.color * warmth * (0.75 + 0.5 * chance(!key) + 0.13 * grain);
        if let Some(land) = self.world.land_at(foot.xz()) {
            let ground = texture::materials(land, &land.corners(foot.xz()), foot, f32::MAX);
            let settled = 0.1 + 0.75 * ramp(0.5, 0.62, hit.normal.y);
            color = color.lerp(SNOW, settled * texture::snowiness(ground));
        }
        let surface = SurfaceSample {
            color,
            normal: hit.normal,
            openness: 0.9,
        };
        self.lit(surface, point, 0.0)
    }

    /// Grass and pebbles take their colour from the ground below.
    fn turf(&self, hit: MeshHit, point: ShadingPoint) -> Vec3 {
        let Some(land) = self.world.land_at(point.at.xz()) else {
            return hit.color;
        };
        let foot = point.at.with_y(land.ground.height(point.at.xz()));
        let ground = texture::ground(land, foot, point.blur.max(0.1));
        let surface = SurfaceSample {
            color: ground.color * hit.color,
            normal: hit.normal,
            ..ground
        };
        self.lit(surface, point, 0.2 * land.cell)
    }

    /// The cut through the ground and the water at the terrain's edge.
    fn side(&self, land: &LandGeometry, normal: Vec3, point: ShadingPoint) -> Vec3 {
        let is_water = point.at.y > land.ground.height(point.at.xz());
        let color = if is_water { 1.5 * DEEPS } else { SOIL };
        color * (SUNLIGHT * normal.dot(self.sky.sun).max(0.0) + Sky::ambient(normal))
    }

    /// The bed, dimmed by its depth, under a rippled mirror.
    fn water(&self, land: &LandGeometry, point: ShadingPoint, distance: f32) -> Vec3 {
        let ShadingPoint { at, blur, .. } = point;
        let rect = land.relief.rect();
        let offshore = at.xz().distance(at.xz().clamp(rect.min, rect.max));
        let bed = land.ground.height(at.xz());
        let depth = (at.y - bed).max(0.0) + SHELF * offshore;
        let through = (-(depth + 0.6) * ABSORPTION).exp();
        let mut color = DEEPS;
        if through.z > 0.004 {
            let corners = land.corners(at.xz());
            let bed = texture::materials(land, &corners, at.with_y(bed), blur);
            color += through * (0.6 * bed + Vec3::new(0.0, 0.02, 0.02) - DEEPS);
        }
        let mut foam = 0.0;
        if offshore == 0.0 {
            foam = whiteness(land, point);
            color = texture::masked(land, at, color.lerp(FOAM, foam));
        }
        let is_shaded = self.is_shaded(point, Vec3::Y, 0.0);
        let sun = if is_shaded { 0.25 } else { 1.0 } * self.sky.sun.y;
        let body = color * (SUNLIGHT * sun + Sky::ambient(Vec3::Y));
        let (reflection, share) = self.reflection(point, distance);
        body.lerp(reflection, share * (1.0 - foam))
    }

    /// What rippled water mirrors, and the share of its light that this is.
    fn reflection(&self, point: ShadingPoint, distance: f32) -> (Vec3, f32) {
        let ShadingPoint { at, view, blur } = point;
        // Ripples are foreshortened along the view, so they blur sooner than a pixel's width says.
        let ripple_blur = 2.0 * blur / (-view.y).max(0.02).sqrt();
        let stretched = at.with_y(0.5) * Vec3::new(0.6, 1.0, 1.0);
        let ripples = fractal(stretched, 7.0, 1.15, ripple_blur);
        let normal = (Vec3::Y - 0.013 * ripples.slope.with_y(0.0)).normalize();
        let mut mirrored = view.reflect(normal);
        mirrored.y = mirrored.y.abs().max(0.002);
        let ray = Ray::new(at + Vec3::Y * clearance(point), mirrored);
        let is_dry = |hit: &Hit| !matches!(hit.part, HitKind::Water(_));
        let reflection = match self.world.hit(&ray).filter(is_dry) {
            Some(hit) => self.of_hit(&ray, &hit, distance),
            // Waves too small to see tilt the mirror towards the higher, bluer sky.
            None => self.sky.color((mirrored + 0.06 * Vec3::Y).normalize()),
        };
        let grazing = 1.0 - normal.dot(-view).clamp(0.0, 1.0);
        let fresnel = 0.03 + 0.72 * grazing * (grazing * grazing) * (grazing * grazing);
        (reflection, fresnel)
    }

    fn lit(&self, surface: SurfaceSample, point: ShadingPoint, lift: f32) -> Vec3 {
        let facing = surface.normal.dot(self.sky.sun);
        let mut light = Sky::ambient(surface.normal) * surface.openness;
        if facing > 0.0 && !self.is_shaded(point, surface.normal, lift) {
            light += SUNLIGHT * facing * (0.55 + 0.45 * surface.openness);
        }
        surface.color * light
    }

    fn is_shaded(&self, point: ShadingPoint, normal: Vec3, lift: f32) -> bool {
        let from = point.at + clearance(point) * normal;
        self.world.is_shaded(from, self.sky.sun, lift)
    }
}

/// Water that falls steeply is streaked with foam.
fn whiteness(land: &LandGeometry, point: ShadingPoint) -> f32 {
    let steepness = ramp(0.06, 0.35, land.fall(point.at.xz()));
    if steepness == 0.0 {
        return 0.0;
    }
    let streaks = fractal(point.at, 5.0, 0.8, point.blur).value;
    steepness * (0.6 + 0.4 * streaks).clamp(0.0, 1.0)
}

/// How far from a surface a ray must start, so that rounding does not put it inside.
fn clearance(point: ShadingPoint) -> f32 {
    0.4 * point.blur + 1e-6 * point.at.abs().max_element()
}
