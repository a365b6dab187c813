//! Draws a level without a window, from an eye towards a point. After `cargo xtask engines`, these
//! arguments give the manual's picture:
//!
//! ```text
//! target/engines/assets/terrain/village/village.json 349,19.4,279.5 250,16.5,289 docs/images/bevy.jpg
//! ```

#[path = "common/daylight.rs"]
mod daylight;
#[path = "common/studio.rs"]
mod studio;

use std::path::{PathBuf, absolute};

use bevy::camera::RenderTarget;
use bevy::camera::visibility::RenderLayers;
use bevy::prelude::*;
use bevy::render::render_resource::TextureFormat;
use bevy_orogen::{OrogenPlugin, Terrain, TerrainStatus};

const SIZE: UVec2 = uvec2(1200, 675);
const SUNLIGHT: Vec3 = vec3(-0.35, -0.5, -0.79);

fn main() -> Result {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [manifest, eye, aim, file] = &arguments[..] else {
        return Err("write `picture MANIFEST X,Y,Z X,Y,Z IMAGE`".into());
    };
    let manifest = absolute(manifest)?;
    let name = PathBuf::from(manifest.file_name().ok_or("name a manifest")?);
    let mut app = studio::app(AssetPlugin {
        file_path: manifest.with_file_name("").display().to_string(),
        ..default()
    });
    app.add_plugins(OrogenPlugin);
    let target = studio::start(&mut app, SIZE, TextureFormat::Rgba8UnormSrgb);

    let world = app.world_mut();
    let sky = daylight::sky(&mut world.resource_mut());
    let place = Transform::from_translation(point(eye)?).looking_at(point(aim)?, Vec3::Y);
    let output = (RenderTarget::from(target.clone()), RenderLayers::none());
    let camera = world.spawn((Camera3d::default(), output, place, sky)).id();
    let manifest = world.load_asset(name);
    let terrain = world.spawn(Terrain::new(manifest)).id();
    settle(&mut app, terrain)?;

    app.world_mut().spawn(daylight::sun(SUNLIGHT));
    let picture = studio::screenshot(&mut app, camera, &target).try_into_dynamic()?;
    Ok(picture.to_rgb8().save(file)?)
}

fn point(text: &str) -> Result<Vec3> {
    Ok(Vec3::from_array(serde_json::from_str(&format!(
        "[{text}]"
    ))?))
}

fn settle(app: &mut App, terrain: Entity) -> Result {
    loop {
        app.update();
        let status = app
            .world()
            .get::<TerrainStatus>(terrain)
            .ok_or("the terrain is gone")?;
        match status.errors.first() {
            Some(error) => return Err(error.clone().into()),
            None if status.settled => return Ok(()),
            None => {}
        }
    }
}
