//! Makes an island while the game runs, with no file, and walks it with the arrow keys. The one
//! argument is its seed.

#[path = "common/daylight.rs"]
mod daylight;
#[path = "common/physics.rs"]
mod physics;
#[path = "common/player.rs"]
mod player;

use bevy::prelude::*;
use bevy::tasks::futures::check_ready;
use bevy::tasks::{AsyncComputeTaskPool, Task};
use bevy_orogen::{Manifest, OrogenPlugin, Terrain};

const RECIPE: &str = include_str!("island.ron");

#[derive(Component)]
struct Generating(Task<Result<Manifest, orogen::Error>>);

fn main() -> Result<AppExit> {
    let seed = std::env::args()
        .nth(1)
        .map(|text| text.parse())
        .transpose()?;
    let mut app = App::new();
    app.add_plugins((DefaultPlugins, OrogenPlugin, player::plugin))
        .insert_resource(player::Start(Vec2::ZERO))
        .add_systems(Update, show);

    let server = app.world().resource::<AssetServer>().clone();
    let task = AsyncComputeTaskPool::get().spawn(async move {
        let mut options = orogen::TerrainOptions::default();
        options.seed = seed;
        let terrain = options.parse(RECIPE)?;
        Manifest::from_library(terrain, &server)
    });
    app.world_mut().spawn(Generating(task));
    Ok(app.run())
}

fn show(
    generating: Single<(Entity, &mut Generating)>,
    server: Res<AssetServer>,
    mut commands: Commands,
) -> Result {
    let (entity, mut generating) = generating.into_inner();
    if let Some(manifest) = check_ready(&mut generating.0) {
        let mut entity = commands.entity(entity);
        entity.remove::<Generating>();
        entity.insert(Terrain::new(server.add(manifest?)));
    }
    Ok(())
}
