//! The sun, the sky and the air.

use glam::{Vec3, Vec3Swizzles};
use orogen_texture::smoothstep;

use super::noise::fractal;

/// What a surface gets that faces the sun.
pub const SUNLIGHT: Vec3 = Vec3::new(2.22, 2.06, 1.7);
/// What level ground gets from an open sky.
pub const SKYLIGHT: Vec3 = Vec3::new(0.42, 0.52, 0.7);
/// What a ceiling gets from the ground.
pub const GROUNDLIGHT: Vec3 = Vec3::new(0.28, 0.26, 0.19);
const ZENITH: Vec3 = Vec3::new(0.085, 0.23, 0.66);
const HORIZON: Vec3 = Vec3::new(0.68, 0.82, 1.02);
const CLOUD: Vec3 = Vec3::new(1.7, 1.66, 1.62);
/// How much the air scatters each of red, green and blue.
const SCATTERING: Vec3 = Vec3::new(0.72, 0.95, 1.35);
/// The curve of film deepens colours, and this takes that back.
const SATURATION: f32 = 0.9;

pub(super) struct Sky {
    /// The unit vector to the sun.
    pub(super) sun: Vec3,
    /// The metres from the camera that are free of haze.
    pub(super) clear: f32,
    /// The further metres after which haze hides about two thirds.
    pub(super) visibility: f32,
}

impl Sky {
    /// The light from a direction, without clouds. Below the horizon it is haze.
    pub(super) fn glow(&self, direction: Vec3) -> Vec3 {
        let height = direction.y.max(0.0);
        let clear = ZENITH.lerp(HORIZON, libm::expf(-5.0 * height));
        let near_sun = direction.dot(self.sun).max(0.0);
        clear + 0.12 * SUNLIGHT * near_sun * near_sun * near_sun
    }

    /// The same, with a layer of thin clouds.
    pub(super) fn color(&self, direction: Vec3) -> Vec3 {
        let glow = self.glow(direction);
        if direction.y <= 0.0 {
            return glow;
        }
        let on_layer = direction.xz() / (direction.y + 0.12);
        let cover = fractal(on_layer / 0.6, 5, 0.48);
        glow.lerp(
            CLOUD,
            0.7 * smoothstep(0.1, 1.0, cover) * smoothstep(0.0, 0.2, direction.y),
        )
    }

    /// The light that falls on a surface from all but the sun, in the open.
    pub(super) fn ambient(normal: Vec3) -> Vec3 {
        GROUNDLIGHT.lerp(SKYLIGHT, 0.5 + 0.5 * normal.y)
    }

    /// A colour, as it looks from `distance` away.
    pub(super) fn hazed(&self, color: Vec3, direction: Vec3, distance: f32) -> Vec3 {
        let air = (distance - self.clear).max(0.0) / self.visibility;
        let kept = (-air * SCATTERING).exp();
        color * kept + self.glow(direction.with_y(0.0)) * (1.0 - kept)
    }
}

/// Fits light into the range of a screen, with the toe and the shoulder of film.
pub fn exposed(light: Vec3) -> Vec3 {
    let grey = Vec3::splat(light.dot(Vec3::new(0.25, 0.65, 0.1)));
    let light = grey.lerp(light, SATURATION).max(Vec3::ZERO);
    let contrasted = light * (0.72 + 1.05 * light);
    contrasted / (0.78 + contrasted)
}
