//! Walks a level with the arrow keys. The one argument is the path of its `NAME.json`. Without one
//! it is the showcase, which `orogen build showcase` in the repository writes.

#[path = "common/daylight.rs"]
mod daylight;
#[path = "common/physics.rs"]
mod physics;
#[path = "common/player.rs"]
mod player;

use std::path::{PathBuf, absolute};

use bevy::prelude::*;
use bevy_orogen::{OrogenPlugin, Terrain};

const SHOWCASE: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/../../assets/terrain/showcase/showcase.json"
);
const SHOWCASE_VILLAGE: Vec2 = vec2(3850.0, 5025.0);
/// Where to start on another level that has no `spawn`.
const NEAR_THE_CORNER: Vec2 = vec2(64.0, 64.0);

fn main() -> Result<AppExit> {
    let argument = std::env::args_os().nth(1).map(PathBuf::from);
    let start = if argument.is_some() {
        NEAR_THE_CORNER
    } else {
        SHOWCASE_VILLAGE
    };
    let manifest = absolute(argument.unwrap_or(SHOWCASE.into()))?;
    let name = PathBuf::from(manifest.file_name().ok_or("name a manifest")?);
    let assets = AssetPlugin {
        file_path: manifest.with_file_name("").display().to_string(),
        ..default()
    };

    let mut app = App::new();
    app.add_plugins((DefaultPlugins.set(assets), OrogenPlugin, player::plugin));
    app.insert_resource(player::Start(start));
    let terrain = Terrain::new(app.world().load_asset(name));
    app.world_mut().spawn(terrain);
    Ok(app.run())
}
