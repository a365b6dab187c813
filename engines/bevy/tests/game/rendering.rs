//! Draws for real, so it needs a graphics driver. Mesa's software Vulkan will do.

use std::sync::mpsc;

use bevy::asset::RenderAssetUsages;
use bevy::camera::{Exposure, RenderTarget};
use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use bevy::window::ExitCondition;
use bevy::winit::WinitPlugin;
use bevy_orogen::OrogenPlugin;

use crate::game::Game;
use crate::project::Project;

/// In metres, and in pixels.
const SIDE: u32 = 128;
const FORMAT: TextureFormat = TextureFormat::Rgba8UnormSrgb;
const CYAN: [u8; 3] = [40, 200, 200];
/// The share of ambient light that Bevy's roughest surfaces give back.
const AMBIENT_SHARE: f32 = 0.452;
/// The white that such a surface reflects beside its colour.
const SHEEN: f32 = 0.04;
const TOLERANCE: f32 = 0.03;

#[test]
fn materials_textures_water_and_roads_show_where_the_recipe_puts_them() {
    let project = Project::new(include_str!("swatches.ron"));
    save_texture(&project);
    let mut app = app_without_a_window(&project);
    let world = app.world_mut();
    let target = world.add_asset(Image::new_target_texture(SIDE, SIDE, FORMAT, None));
    let mut game = Game::in_app(app, camera_from_above(&target));
    game.settle();
    let server = game.app.world().resource::<AssetServer>().clone();
    let texture: Handle<Image> = server.load("cyan.png");
    game.run_until("the texture", |_| server.is_loaded(&texture));
    game.settle();

    let picture = screenshot(&mut game, target);
    let pixel = |(x, z)| linear(picture.get_color_at(x, z).unwrap());
    for (what, place, expected) in [
        ("the first material", (40, 20), [200, 40, 40]),
        ("a texture", (20, 40), CYAN),
        ("the colour for a missing texture", (84, 20), [200, 200, 40]),
        ("west of a seam", (63, 63), [200, 40, 200]),
        ("east of a seam", (64, 64), [200, 40, 200]),
        ("the second splat map", (110, 44), [40, 200, 40]),
        ("the road", (30, 100), [75, 75, 80]),
    ] {
        let seen = pixel(place);
        let expected = linear(Srgba::from_u8_array_no_alpha(expected).into()) + SHEEN;
        let is_close = seen.abs_diff_eq(expected, TOLERANCE);
        assert!(is_close, "{what}: {seen}, not {expected}");
    }
    let water = pixel((100, 100));
    assert!(water.z > water.x + 0.1, "water over red ground: {water}");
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

fn app_without_a_window(project: &Project) -> App {
    let windows = WindowPlugin {
        primary_window: None,
        exit_condition: ExitCondition::DontExit,
        ..default()
    };
    let rendering = RenderPlugin {
        synchronous_pipeline_compilation: true,
        ..default()
    };
    let plugins = DefaultPlugins
        .set(project.asset_plugin())
        .set(windows)
        .set(rendering)
        .disable::<WinitPlugin>()
        .disable::<PipelinedRenderingPlugin>();
    let mut app = App::new();
    app.add_plugins((plugins, OrogenPlugin));
    app.finish();
    app.cleanup();
    app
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

fn screenshot(game: &mut Game, target: Handle<Image>) -> Image {
    let (sender, receiver) = mpsc::channel();
    let keep = move |taken: On<ScreenshotCaptured>| sender.send(taken.image.clone()).unwrap();
    let world = game.app.world_mut();
    world.spawn(Screenshot::image(target)).observe(keep);
    let mut picture = None;
    game.run_until("the screenshot", |_| {
        picture = receiver.try_recv().ok();
        picture.is_some()
    });
    picture.unwrap()
}
