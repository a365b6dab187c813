//! Measures the streaming of the showcase at 1080p, with no renderer. The one argument is the asset
//! folder, which by default is the repository's.

use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use bevy::asset::io::file::FileAssetReader;
use bevy::asset::io::{
    AssetReader, AssetReaderError, AssetSourceBuilder, AssetSourceId, PathStream, Reader,
};
use bevy::camera::{CameraPlugin, Viewport};
use bevy::mesh::MeshPlugin;
use bevy::platform::collections::HashSet;
use bevy::prelude::*;
use bevy_orogen::{OrogenPlugin, Part, Terrain, TerrainHeights, TerrainPiece, TerrainStatus};

const SCREEN: UVec2 = uvec2(1920, 1080);
/// Vertical, in degrees.
const FIELD_OF_VIEW: f32 = 60.0;
const VILLAGE: Vec2 = vec2(3850.0, 5025.0);
const TARGET: Vec2 = vec2(4040.0, 4940.0);
/// The flight goes from the village to here, so many metres over the ground.
const PASS: Vec2 = vec2(5120.0, 1070.0);
const ALTITUDE: f32 = 60.0;
const METRES_A_FRAME: f32 = 3.0;
const FRAME: Duration = Duration::from_micros(16_667);

static BYTES_READ: AtomicU64 = AtomicU64::new(0);

fn main() -> Result {
    let mut bench = Bench::new(std::env::args().nth(1).unwrap_or("../../assets".into()));
    bench.stand(VILLAGE, 0.0);
    while !bench.shows_ground() {
        bench.frame()?;
    }
    println!(
        "First whole view: {:.2} MB",
        BYTES_READ.load(Ordering::Relaxed) as f64 / 1e6
    );

    // The first time finds the ground's height.
    for _ in 0..2 {
        bench.settle()?;
        bench.stand(VILLAGE, 1.7);
    }
    bench.settle()?;
    let (calls, triangles) = bench.drawn();
    println!("The village, without shadows: {calls} draw calls, {triangles} triangles");
    println!("Loaded: {:.0} MB", bench.status().bytes as f64 / 1e6);

    let frames = (VILLAGE.distance(PASS) / METRES_A_FRAME) as u32;
    let mut times = Vec::new();
    for frame in 0..frames {
        bench.stand(VILLAGE.lerp(PASS, frame as f32 / frames as f32), ALTITUDE);
        times.push(bench.frame()?);
    }
    times.sort();
    let (median, longest) = (times[times.len() / 2], times[times.len() - 1]);
    println!("Flying: the longest frame took {longest:.1?}, and the median {median:.1?}");
    Ok(())
}

struct Bench {
    app: App,
    camera: Entity,
    terrain: Entity,
}

impl Bench {
    fn new(folder: String) -> Self {
        let mut app = App::new();
        let source =
            AssetSourceBuilder::new(move || Box::new(Counting(FileAssetReader::new(&folder))));
        app.register_asset_source(AssetSourceId::Default, source);
        let assets = AssetPlugin {
            watch_for_changes_override: Some(false),
            ..default()
        };
        app.add_plugins((
            MinimalPlugins,
            TransformPlugin,
            assets,
            ImagePlugin::default(),
            MeshPlugin,
            CameraPlugin,
        ));
        app.init_asset::<StandardMaterial>()
            .add_plugins(OrogenPlugin)
            .finish();

        let viewport = Some(Viewport {
            physical_size: SCREEN,
            ..default()
        });
        let lens = Projection::Perspective(PerspectiveProjection {
            fov: FIELD_OF_VIEW.to_radians(),
            aspect_ratio: SCREEN.x as f32 / SCREEN.y as f32,
            ..default()
        });
        let world = app.world_mut();
        let camera = world
            .spawn((
                Camera3d::default(),
                Camera {
                    viewport,
                    ..default()
                },
                lens,
            ))
            .id();
        let manifest = world.load_asset("terrain/showcase/showcase_stream.json");
        let terrain = world.spawn(Terrain::new(manifest)).id();
        Self {
            app,
            camera,
            terrain,
        }
    }

    fn stand(&mut self, place: Vec2, height: f32) {
        let world = self.app.world_mut();
        let ground = |In(place), heights: TerrainHeights| heights.at(place);
        let ground = world.run_system_cached_with(ground, place).ok().flatten();
        let heading = TARGET - VILLAGE;
        let eye = Transform::from_xyz(place.x, ground.unwrap_or(0.0) + height, place.y);
        world
            .entity_mut(self.camera)
            .insert(eye.looking_to(vec3(heading.x, 0.0, heading.y), Vec3::Y));
    }

    /// Gives the time that it took, and sleeps for the rest of the frame.
    fn frame(&mut self) -> Result<Duration> {
        let start = Instant::now();
        self.app.update();
        let time = start.elapsed();
        std::thread::sleep(FRAME.saturating_sub(time));
        match self.status().errors.first() {
            Some(error) => Err(error.clone().into()),
            None => Ok(time),
        }
    }

    fn settle(&mut self) -> Result {
        self.frame()?;
        while !self.status().settled {
            self.frame()?;
        }
        self.frame().map(drop)
    }

    fn status(&self) -> &TerrainStatus {
        self.app
            .world()
            .get(self.terrain)
            .expect("a terrain has a status")
    }

    /// The first ground is the root, which is all of it.
    fn shows_ground(&mut self) -> bool {
        let world = self.app.world_mut();
        world
            .query::<&TerrainPiece>()
            .iter(world)
            .any(|piece| piece.part == Part::Ground)
    }

    /// Bevy draws the entities of one mesh in one call.
    fn drawn(&mut self) -> (usize, usize) {
        let world = self.app.world_mut();
        let mut entities = world.query::<(&Mesh3d, &ViewVisibility)>();
        let seen: Vec<_> = entities
            .iter(world)
            .filter(|(_, it)| it.get())
            .map(|(mesh, _)| mesh.id())
            .collect();
        let meshes = world.resource::<Assets<Mesh>>();
        let indices = seen
            .iter()
            .filter_map(|&id| Some(meshes.get(id)?.indices()?.len()));
        (
            seen.iter().collect::<HashSet<_>>().len(),
            indices.sum::<usize>() / 3,
        )
    }
}

/// Adds the size of each file that is opened to [`BYTES_READ`].
struct Counting(FileAssetReader);

impl AssetReader for Counting {
    async fn read<'a>(&'a self, path: &'a Path) -> Result<impl Reader + 'a, AssetReaderError> {
        let metadata = self.0.root_path().join(path).metadata();
        BYTES_READ.fetch_add(metadata.map_or(0, |it| it.len()), Ordering::Relaxed);
        self.0.read(path).await
    }

    async fn read_meta<'a>(&'a self, path: &'a Path) -> Result<impl Reader + 'a, AssetReaderError> {
        self.0.read_meta(path).await
    }

    async fn read_directory<'a>(
        &'a self,
        path: &'a Path,
    ) -> Result<Box<PathStream>, AssetReaderError> {
        self.0.read_directory(path).await
    }

    async fn is_directory<'a>(&'a self, path: &'a Path) -> Result<bool, AssetReaderError> {
        self.0.is_directory(path).await
    }
}
