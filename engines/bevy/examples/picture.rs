//! Draws the manual's picture. Run `orogen build village` in the repository first, or name another
//! asset folder that holds the village.

#[path = "common/daylight.rs"]
mod daylight;
#[path = "common/studio.rs"]
mod studio;

use std::fs::File;

use bevy::camera::RenderTarget;
use bevy::camera::visibility::RenderLayers;
use bevy::prelude::*;
use bevy::render::render_resource::TextureFormat;
use bevy_orogen::{OrogenPlugin, Terrain, TerrainStatus};
use image::codecs::jpeg::JpegEncoder;

const PICTURE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/images/bevy.jpg");
const SIZE: UVec2 = uvec2(1200, 675);
const QUALITY: u8 = 78;
const EYE: Vec3 = vec3(352.0, 21.0, 268.0);
const TARGET: Vec3 = vec3(250.0, 14.0, 305.0);
const SUNLIGHT: Vec3 = vec3(-0.55, -0.55, -0.63);

fn main() -> Result {
    let mut app = studio::app(AssetPlugin {
        file_path: std::env::args().nth(1).unwrap_or("../../assets".into()),
        ..default()
    });
    app.add_plugins(OrogenPlugin);
    let target = studio::start(&mut app, SIZE, TextureFormat::Rgba8UnormSrgb);

    let world = app.world_mut();
    let sky = daylight::sky(&mut world.resource_mut());
    let place = Transform::from_translation(EYE).looking_at(TARGET, Vec3::Y);
    let camera = world
        .spawn((
            Camera3d::default(),
            RenderTarget::from(target.clone()),
            place,
            sky,
            RenderLayers::none(),
        ))
        .id();
    world.spawn(daylight::sun(SUNLIGHT));
    let manifest = world.load_asset("terrain/village/village.json");
    let terrain = world.spawn(Terrain::new(manifest)).id();

    loop {
        app.update();
        let status = app
            .world()
            .get::<TerrainStatus>(terrain)
            .ok_or("the terrain is gone")?;
        match status.errors.first() {
            Some(error) => return Err(error.clone().into()),
            None if status.settled => break,
            None => {}
        }
    }
    let picture = studio::screenshot(&mut app, camera, &target).try_into_dynamic()?;
    let encoder = JpegEncoder::new_with_quality(File::create(PICTURE)?, QUALITY);
    Ok(picture.to_rgb8().write_with_encoder(encoder)?)
}
