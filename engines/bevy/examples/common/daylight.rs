//! A sun, a sky and haze.

use bevy::light::{CascadeShadowConfigBuilder, Skybox};
use bevy::prelude::*;

const ZENITH: Color = Color::srgb(0.2, 0.45, 0.9);
const HAZE: Color = Color::srgb(0.66, 0.78, 0.94);
const EARTH: Color = Color::srgb(0.5, 0.5, 0.42);
/// In candelas a square metre.
const SKY_BRIGHTNESS: f32 = 1000.0;

/// A sun whose light falls along `direction`.
pub(crate) fn sun(direction: Vec3) -> impl Bundle {
    let light = DirectionalLight {
        color: Color::srgb(1.0, 0.96, 0.88),
        illuminance: 6500.0,
        shadow_maps_enabled: true,
        ..default()
    };
    let cascades = CascadeShadowConfigBuilder {
        first_cascade_far_bound: 20.0,
        maximum_distance: 500.0,
        ..default()
    };
    (
        light,
        cascades.build(),
        Transform::default().looking_to(direction, Vec3::Y),
    )
}

/// For a camera. The sky lights the shadows, and shows in the water.
pub(crate) fn sky(images: &mut Assets<Image>) -> impl Bundle + use<> {
    let light = EnvironmentMapLight {
        intensity: SKY_BRIGHTNESS / 2.0,
        ..EnvironmentMapLight::hemispherical_gradient(images, HAZE, HAZE, EARTH)
    };
    let above = EnvironmentMapLight::hemispherical_gradient(images, ZENITH, HAZE, HAZE);
    let skybox = Skybox {
        image: Some(above.specular_map),
        brightness: SKY_BRIGHTNESS,
        ..default()
    };
    let haze = DistanceFog {
        color: HAZE,
        falloff: FogFalloff::from_visibility(40_000.0),
        ..default()
    };
    (
        light,
        skybox,
        haze,
        AmbientLight {
            brightness: 0.0,
            ..default()
        },
    )
}
