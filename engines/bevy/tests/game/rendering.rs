//! Draws for real, so it needs a graphics driver. Mesa's software Vulkan will do.

use std::time::Duration;

use bevy::asset::RenderAssetUsages;
use bevy::camera::{Exposure, RenderTarget};
use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::light::DirectionalLightShadowMap;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use bevy::time::TimeUpdateStrategy;
use bevy_orogen::{OrogenPlugin, Part};

use crate::game::Game;
use crate::project::{MANIFEST, Project};
use crate::studio;

/// In metres, and in pixels.
const SIDE: u32 = 128;
const FORMAT: TextureFormat = TextureFormat::Rgba8UnormSrgb;
const CYAN: [u8; 3] = [40, 200, 200];
/// The share of ambient light that Bevy's roughest surfaces give back.
const AMBIENT_SHARE: f32 = 0.452;
/// The white that a road reflects beside its colour. Rough ground reflects none.
const SHEEN: f32 = 0.04;
/// The albedo of deep water in docs/spec/runtime.md.
const DEEPS: Vec3 = vec3(0.005, 0.034, 0.062);
const TOLERANCE: f32 = 0.03;

#[test]
fn materials_textures_water_and_roads_show_where_the_recipe_puts_them() {
    let project = Project::new(include_str!("swatches.ron"));
    save_texture(&project);
    let (mut game, target) = game_from_above(&project);
    game.settle();
    let server = game.app.world().resource::<AssetServer>().clone();
    let texture: Handle<Image> = server.load("cyan.png");
    game.run_until("the texture", |_| server.is_loaded(&texture));
    game.settle();

    let picture = studio::screenshot(&mut game.app, game.camera, &target);
    let pixel = |(x, z)| linear(picture.get_color_at(x, z).unwrap());
    for (what, place, expected) in [
        ("the first material", (40, 20), [200, 40, 40]),
        ("a texture", (20, 40), CYAN),
        ("the colour for a missing texture", (84, 20), [200, 200, 40]),
        ("west of a seam", (63, 63), [200, 40, 200]),
        ("east of a seam", (64, 64), [200, 40, 200]),
        ("the second splat map", (110, 44), [40, 200, 40]),
    ] {
        let seen = pixel(place);
        let expected = linear(Srgba::from_u8_array_no_alpha(expected).into());
        let is_close = seen.abs_diff_eq(expected, TOLERANCE);
        assert!(is_close, "{what}: {seen}, not {expected}");
    }
    let asphalt = linear(Color::srgb_u8(75, 75, 80)) + SHEEN;
    let road = pixel((30, 100));
    assert!(road.abs_diff_eq(asphalt, TOLERANCE), "the road: {road}");
    let water = pixel((100, 100));
    // Beside its colour it reflects some white.
    let is_deep = (water - water.x).abs_diff_eq(DEEPS - DEEPS.x, 0.01);
    assert!(is_deep, "water over red ground: {water}");
}

#[test]
fn no_frame_has_a_gap_while_levels_and_their_images_change() {
    let project = Project::new(
        r#"Grid(
            size: (128, 128),
            control: Random(points: (3, 3), range: (0, 20)),
            levels: 5,
            displace: (amplitude: 3),
            materials: [(name: "sand", color: (200, 180, 140))],
            output: (tile: 16, lods: [Step(2), Step(8)], color: Baked, normal_map: true),
        )"#,
    );
    let (mut game, target) = game_from_above(&project);
    game.app.insert_resource(ClearColor(Color::BLACK));
    let mut frames = Vec::new();
    // The first two compile the shaders.
    for (pixel_error, is_watched) in [(1e6, false), (0.0, false), (1e6, true), (0.0, true)] {
        game.settings().pixel_error = pixel_error;
        game.settle_checking(|game| {
            frames.extend(is_watched.then(|| studio::order_screenshot(&mut game.app, &target)))
        });
    }
    game.app.update();
    studio::screenshot(&mut game.app, game.camera, &target);
    assert_eq!(game.tiles(Part::Ground).len(), 16);
    for (index, frame) in frames.iter().enumerate() {
        let picture = frame.try_recv().unwrap();
        let pixels = picture.data.as_ref().unwrap().as_chunks::<4>().0;
        assert!(pixels.iter().all(|[red, ..]| *red > 0), "frame {index}");
    }
}

#[test]
fn water_moves_and_models_and_cover_are_drawn() {
    let project = Project::new(
        r#"Grid(
            size: (128, 128),
            control: Heights([[10, 10], [10, 10]]),
            levels: 6,
            water: (sea_level: 9),
            layers: [
                Raise(height: -1.3, mask: Circle(center: (96, 96), radius: 12, blend: 24)),
                Prop(name: "hall", model: House, at: (30, 30), scale: 2),
            ],
            materials: [(name: "blue", color: (0, 0, 200))],
            cover: [(name: "stones", model: Pebbles, density: 400, scale: (12, 12), range: 500, ground_color: 0,
                mask: Circle(center: (96, 30), radius: 16))],
        )"#,
    );
    let (mut game, target) = game_from_above(&project);
    game.settle();
    let mut picture_at = |seconds| {
        game.app
            .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f32(
                seconds,
            )));
        studio::screenshot(&mut game.app, game.camera, &target)
    };
    let (first, second) = (picture_at(0.0), picture_at(0.2));
    let reds = |picture: &Image, x: u32, z: u32| {
        let red = |index: u32| {
            linear(
                picture
                    .get_color_at(x - 8 + index % 16, z - 8 + index / 16)
                    .unwrap(),
            )
            .x
        };
        (0..256).map(red).collect::<Vec<_>>()
    };
    let reddest = |x, z| reds(&first, x, z).into_iter().fold(0.0, f32::max);
    assert!(reddest(30, 96) < TOLERANCE, "bare ground");
    let [roof, stones] = [reddest(30, 30), reddest(96, 30)];
    assert!(roof.min(stones) > 2.0 * TOLERANCE, "{roof}, {stones}");
    assert_ne!(reds(&first, 110, 96), reds(&second, 110, 96));
    assert_eq!(reds(&first, 30, 30), reds(&second, 30, 30));
}

#[test]
fn a_model_keeps_its_shadow_when_it_is_batched_anew() {
    let project = Project::new(
        r#"Grid(
            size: (128, 128),
            control: Heights([[10, 10], [10, 10]]),
            layers: [Prop(name: "hall", model: House, at: (64, 64), scale: 3)],
        )"#,
    );
    let (mut game, target) = game_from_above(&project);
    let sun = DirectionalLight {
        shadow_maps_enabled: true,
        ..default()
    };
    let from_the_west = Transform::default().looking_to(vec3(1.0, -0.6, 0.0), Vec3::Y);
    game.app.world_mut().spawn((sun, from_the_west));
    game.app
        .insert_resource(DirectionalLightShadowMap { size: 256 });
    let mut frames = Vec::new();
    for (height, pixel_error) in [(100.0, 2.0), (90.0, 2.0), (80.0, 0.0)] {
        game.app
            .world_mut()
            .get_mut::<Transform>(game.camera)
            .unwrap()
            .translation
            .y = height;
        game.settings().pixel_error = pixel_error;
        game.settle();
        frames.push(studio::order_screenshot(&mut game.app, &target));
        game.app.update();
    }
    studio::screenshot(&mut game.app, game.camera, &target);
    for (index, frame) in frames.iter().enumerate() {
        let picture = frame.try_recv().unwrap();
        let [sunny, shady] = [40, 88].map(|x| linear(picture.get_color_at(x, 64).unwrap()).x);
        assert!(shady < 0.7 * sunny, "frame {index}: {shady}, {sunny}");
    }
}

fn linear(color: Color) -> Vec3 {
    color.to_linear().to_vec3()
}

fn save_texture(project: &Project) {
    let texel = Srgba::from_u8_array_no_alpha(CYAN).to_u8_array();
    let (size, usage) = (Extent3d::default(), RenderAssetUsages::default());
    let image = Image::new_fill(size, TextureDimension::D2, &texel, FORMAT, usage);
    let path = project.assets().join("cyan.png");
    image.try_into_dynamic().unwrap().save(path).unwrap();
}

/// With the image that it draws to.
fn game_from_above(project: &Project) -> (Game, Handle<Image>) {
    let mut app = studio::app(project.asset_plugin());
    app.add_plugins(OrogenPlugin);
    let target = studio::start(&mut app, UVec2::splat(SIDE), FORMAT);
    (
        Game::in_app(app, MANIFEST, camera_from_above(&target)),
        target,
    )
}

/// A pixel is a metre, north is up, and the light is such that a colour shows as itself.
fn camera_from_above(target: &Handle<Image>) -> impl Bundle + use<> {
    let middle = SIDE as f32 / 2.0;
    let light = AmbientLight {
        brightness: 1.0 / (Exposure::default().exposure() * AMBIENT_SHARE),
        ..default()
    };
    (
        RenderTarget::from(target.clone()),
        Projection::Orthographic(OrthographicProjection::default_3d()),
        Transform::from_xyz(middle, 100.0, middle).looking_to(Vec3::NEG_Y, Vec3::NEG_Z),
        Tonemapping::None,
        Msaa::Off,
        light,
    )
}
