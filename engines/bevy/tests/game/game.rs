//! An app with a terrain and a camera, which draws nothing.

use std::time::{Duration, Instant};

use bevy::camera::Viewport;
use bevy::ecs::system::RunSystemOnce;
use bevy::image::{CompressedImageFormats, ImageLoader};
use bevy::mesh::MeshPlugin;
use bevy::prelude::*;
use bevy::world_serialization::WorldSerializationPlugin;
use bevy_orogen::{
    OrogenPlugin, Part, Placement, Terrain, TerrainHeights, TerrainPiece, TerrainPlacements,
    TerrainStatus,
};

use crate::project::{MANIFEST, Project};

const PATIENCE: Duration = Duration::from_secs(300);
pub(crate) const NORTH_WEST: Vec3 = Vec3::new(10.0, 60.0, 10.0);
pub(crate) const SOUTH_EAST: Vec3 = Vec3::new(500.0, 0.0, 500.0);

pub(crate) struct Game {
    pub(crate) app: App,
    pub(crate) terrain: Entity,
    pub(crate) camera: Entity,
}

impl Game {
    pub(crate) fn new(project: &Project) -> Self {
        Self::at(project.asset_plugin(), MANIFEST)
    }

    pub(crate) fn at(assets: AssetPlugin, manifest: &str) -> Self {
        let mut app = app_without_rendering(assets);
        app.init_asset::<StandardMaterial>();
        app.add_plugins(OrogenPlugin).finish();
        let camera = Camera {
            viewport: Some(Viewport {
                physical_size: UVec2::splat(200),
                ..default()
            }),
            ..default()
        };
        let place = Transform::from_translation(NORTH_WEST);
        Self::in_app(app, manifest, (camera, place))
    }

    pub(crate) fn in_app(mut app: App, manifest: &str, camera: impl Bundle) -> Self {
        let world = app.world_mut();
        let manifest = world.load_asset(manifest.to_owned());
        Self {
            terrain: world.spawn(Terrain::new(manifest)).id(),
            camera: world.spawn((Camera3d::default(), camera)).id(),
            app,
        }
    }

    pub(crate) fn settings(&mut self) -> Mut<'_, Terrain> {
        self.app.world_mut().get_mut(self.terrain).unwrap()
    }

    pub(crate) fn status(&self) -> &TerrainStatus {
        self.app.world().get(self.terrain).unwrap()
    }

    pub(crate) fn go_to(&mut self, place: Vec3) {
        let mut camera = self.app.world_mut().entity_mut(self.camera);
        camera.insert(Transform::from_translation(place));
    }

    pub(crate) fn settle(&mut self) {
        self.settle_checking(|_| {});
    }

    /// Runs until all is loaded, with `check` after every frame.
    pub(crate) fn settle_checking(&mut self, mut check: impl FnMut(&mut Self)) {
        // A move is seen a frame later, and dropped assets go a frame or two later.
        let mut calm_frames = 0;
        self.run_until("the terrain to settle", |game| {
            check(game);
            let is_calm = game.status().settled;
            calm_frames = if is_calm { calm_frames + 1 } else { 0 };
            calm_frames > 3
        });
    }

    pub(crate) fn run_until(&mut self, what: &str, mut is_done: impl FnMut(&mut Self) -> bool) {
        let waiting = Waiting::new(what);
        loop {
            self.app.update();
            if is_done(self) {
                return;
            }
            waiting.pause();
        }
    }

    /// The entities of one part of the tiles, by row and then column.
    pub(crate) fn pieces(&mut self, part: Part) -> Vec<(UVec2, Entity)> {
        let world = self.app.world_mut();
        let mut pieces: Vec<_> = world
            .query::<(&TerrainPiece, Entity)>()
            .iter(world)
            .filter(|(piece, _)| piece.part == part && piece.level == 0)
            .map(|(piece, entity)| (piece.tile, entity))
            .collect();
        pieces.sort_by_key(|(tile, _)| (tile.y, tile.x));
        pieces
    }

    pub(crate) fn tiles(&mut self, part: Part) -> Vec<[u32; 2]> {
        let pieces = self.pieces(part).into_iter();
        pieces.map(|(tile, _)| tile.to_array()).collect()
    }

    /// How many tiles of a square with so many along a side have ground, in a far tile or their own.
    /// It fails if any has it twice.
    pub(crate) fn covered(&mut self, side: u32) -> usize {
        let world = self.app.world_mut();
        let mut pieces = world.query::<&TerrainPiece>();
        let grounds: Vec<_> = pieces
            .iter(world)
            .filter(|it| it.part == Part::Ground)
            .collect();
        let layers = |index| {
            let tile = UVec2::new(index % side, index / side);
            grounds
                .iter()
                .filter(|it| tile >> it.level == it.tile)
                .count()
        };
        let layers: Vec<_> = (0..side * side).map(layers).collect();
        assert!(layers.iter().all(|&count| count <= 1), "{grounds:?}");
        layers.into_iter().sum()
    }

    /// How many entities have a name that holds `text`.
    pub(crate) fn count(&mut self, text: &str) -> usize {
        let world = self.app.world_mut();
        world
            .query::<&Name>()
            .iter(world)
            .filter(|name| name.contains(text))
            .count()
    }

    /// The file that a tile shows.
    pub(crate) fn shown(&mut self, tile: [u32; 2]) -> Option<String> {
        let mut grounds = self.pieces(Part::Ground).into_iter();
        let (_, entity) = grounds.find(|(at, _)| at.to_array() == tile)?;
        self.app.world().get::<Name>(entity).map(Name::to_string)
    }

    pub(crate) fn ask<T: 'static>(
        &mut self,
        question: impl Fn(TerrainHeights) -> T + Send + Sync + 'static,
    ) -> T {
        let system = move |heights: TerrainHeights| question(heights);
        self.app.world_mut().run_system_once(system).unwrap()
    }

    /// Runs until they have loaded.
    pub(crate) fn placements(&mut self, name: &'static str) -> Vec<Placement> {
        let ask = move |mut placements: TerrainPlacements| placements.named(name);
        let mut found = None;
        self.run_until("the placements", |game| {
            found = game.app.world_mut().run_system_once(ask).unwrap();
            found.is_some()
        });
        found.unwrap()
    }

    pub(crate) fn material(&mut self, point: Vec2) -> Option<String> {
        self.ask(move |heights| heights.material(point).map(str::to_owned))
    }

    pub(crate) fn height(&mut self, point: Vec2) -> Option<f32> {
        self.ask(move |heights| heights.at(point))
    }
}

pub(crate) fn app_without_rendering(assets: AssetPlugin) -> App {
    let mut app = App::new();
    app.add_plugins((
        MinimalPlugins,
        TransformPlugin,
        assets,
        WorldSerializationPlugin,
        ImagePlugin::default(),
        MeshPlugin,
    ));
    // The renderer would register this.
    app.register_asset_loader(ImageLoader::new(CompressedImageFormats::NONE));
    app
}

/// Pauses between frames, and fails the test when it has waited too long.
pub(crate) struct Waiting<'a> {
    what: &'a str,
    since: Instant,
}

impl<'a> Waiting<'a> {
    pub(crate) fn new(what: &'a str) -> Self {
        let since = Instant::now();
        Self { what, since }
    }

    pub(crate) fn pause(&self) {
        let has_time = self.since.elapsed() < PATIENCE;
        assert!(has_time, "timed out waiting for {}", self.what);
        std::thread::sleep(Duration::from_millis(4));
    }
}
