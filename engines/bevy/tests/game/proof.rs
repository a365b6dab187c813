//! What `cargo xtask engines` asks of every runtime. The environment variable `PROOF` names its
//! project, and `PICTURES` the folder to draw to.

use std::f32::consts::PI;
use std::path::PathBuf;
use std::{env, fs};

use bevy::camera::visibility::RenderLayers;
use bevy::camera::{Exposure, RenderTarget};
use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::light::CascadeShadowConfigBuilder;
use bevy::prelude::*;
use bevy::render::render_resource::TextureFormat;
use bevy_orogen::OrogenPlugin;
use serde::Deserialize;

use crate::driving::{drive_both_ways, without_a_camera};
use crate::game::Game;
use crate::studio;

#[derive(Deserialize)]
struct Proof {
    width: u32,
    height: u32,
    /// In degrees.
    fov_x: f32,
    light: Light,
    views: Vec<View>,
    drives: Vec<Drive>,
}

/// In linear RGB, as a white matt surface gives them back.
#[derive(Deserialize)]
struct Light {
    sun: [f32; 3],
    sky: [f32; 3],
    ground: [f32; 3],
    background: [f32; 3],
}

#[derive(Deserialize)]
struct View {
    name: String,
    position: [f32; 3],
    target: [f32; 3],
    /// Towards it.
    sun: [f32; 3],
}

#[derive(Deserialize)]
struct Drive {
    terrain: String,
    points: Vec<[f32; 3]>,
}

fn folder(variable: &str) -> PathBuf {
    env::var_os(variable).expect(variable).into()
}

fn open() -> (Proof, AssetPlugin) {
    let json = fs::read(folder("PROOF").join("proof.json")).unwrap();
    let assets = AssetPlugin {
        file_path: folder("PROOF").join("assets").display().to_string(),
        watch_for_changes_override: Some(false),
        ..default()
    };
    (serde_json::from_slice(&json).unwrap(), assets)
}

#[test]
#[ignore = "`cargo xtask engines` builds its level"]
fn a_capsule_drives_every_road() {
    let drives = open().0.drives;
    assert!(!drives.is_empty());
    for Drive { terrain, points } in drives {
        let game = Game::at(open().1, &format!("terrain/{terrain}/{terrain}.json"));
        let points: Vec<_> = points.into_iter().map(Vec3::from).collect();
        drive_both_ways(&mut without_a_camera(game), &points);
    }
}

#[test]
#[ignore = "`cargo xtask engines` builds its level, and compares its pictures"]
fn the_village_is_drawn() {
    let (proof, assets) = open();
    let mut app = studio::app(assets);
    app.add_plugins(OrogenPlugin);
    let size = uvec2(proof.width, proof.height);
    let target = studio::start(&mut app, size, TextureFormat::Rgba8UnormSrgb);
    app.insert_resource(ClearColor(color(proof.light.background)));

    let camera = (
        camera(&proof, &mut app.world_mut().resource_mut()),
        RenderTarget::from(target.clone()),
        RenderLayers::none(),
    );
    let mut game = Game::in_app(app, "terrain/village/village.json", camera);

    for view in &proof.views {
        let world = game.app.world_mut();

        let eye = Transform::from_translation(view.position.into())
            .looking_at(view.target.into(), Vec3::Y);
        world.entity_mut(game.camera).insert(eye);
        game.settle();
        assert_eq!(game.status().errors, [""; 0]);
        let sun = game
            .app
            .world_mut()
            .spawn(sun(&proof.light, view.sun.into()))
            .id();
        let picture = studio::screenshot(&mut game.app, game.camera, &target)
            .try_into_dynamic()
            .unwrap();
        picture
            .to_rgb8()
            .save(folder("PICTURES").join(format!("{}.png", view.name)))
            .unwrap();
        game.app.world_mut().despawn(sun);
    }
}

fn color(linear: [f32; 3]) -> Color {
    LinearRgba::from_f32_array_no_alpha(linear).into()
}

fn sun(light: &Light, towards: Vec3) -> impl Bundle {
    let sun = DirectionalLight {
        color: color(light.sun),
        illuminance: PI / Exposure::default().exposure(),
        shadow_maps_enabled: true,
        ..default()
    };
    let cascades = CascadeShadowConfigBuilder {
        num_cascades: 3,
        first_cascade_far_bound: 30.0,
        maximum_distance: 600.0,
        ..default()
    };
    (
        sun,
        cascades.build(),
        Transform::default().looking_to(-towards, Vec3::Y),
    )
}

fn camera(proof: &Proof, images: &mut Assets<Image>) -> impl Bundle + use<> {
    let half_width = (proof.fov_x.to_radians() / 2.0).tan();
    let lens = Projection::Perspective(PerspectiveProjection {
        fov: 2.0 * (half_width * proof.height as f32 / proof.width as f32).atan(),
        ..default()
    });
    let (sky, ground) = (color(proof.light.sky), color(proof.light.ground));
    let mirrored = EnvironmentMapLight::solid_color(images, color(proof.light.background));
    let around = EnvironmentMapLight {
        specular_map: mirrored.specular_map,
        intensity: 1.0 / Exposure::default().exposure(),
        ..EnvironmentMapLight::hemispherical_gradient(images, sky, sky.mix(&ground, 0.5), ground)
    };
    let no_other = AmbientLight {
        brightness: 0.0,
        ..default()
    };
    (
        lens,
        around,
        no_other,
        Tonemapping::None,
        DebandDither::Disabled,
    )
}
