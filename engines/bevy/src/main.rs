//! Loads the probe terrain in Bevy, compares it with its manifest, rebuilds it with the `orogen`
//! that the first argument names, and waits for the hot reload.

use std::fs;
use std::process::Command;
use std::time::{Duration, Instant};

use bevy::asset::LoadState;
use bevy::gltf::{Gltf, GltfMesh, GltfNode, GltfPlugin};
use bevy::image::{CompressedImageFormatSupport, CompressedImageFormats};
use bevy::mesh::MeshPlugin;
use bevy::prelude::*;
use serde_json::Value;

const PATIENCE: Duration = Duration::from_secs(30);
const RECIPE: &str = "pipeline/probe.ron";

fn main() -> Result {
    let mut app = app_without_a_window()?;
    let manifest: Value = serde_json::from_slice(&fs::read("assets/terrain/probe/probe.json")?)?;
    let mut models = Vec::new();
    for tile in manifest["tiles"].as_array().into_iter().flatten() {
        for mesh in [&tile["lods"][0], &tile["lods"][1], &tile["collider"]] {
            let model = load(&mut app, mesh["file"].as_str().unwrap_or_default());
            let slack = mesh["error"].as_f64().unwrap_or(0.0) as f32 + 1e-4;
            assert_bounds(&vertices(&app, &model), &tile["bounds"], slack)?;
            models.push(model);
        }
    }

    let first = &models[0];
    assert!(has_peak(&app, first, 20.0));
    raise_the_peak_and_rebuild()?;
    run_until(&mut app, "the hot reload", |app| has_peak(app, first, 33.0));

    let count = models.len();
    println!("Bevy agrees on {count} meshes, and reloads a rebuilt one.");
    Ok(())
}

fn app_without_a_window() -> Result<App> {
    let file_path = std::path::absolute("assets")?.display().to_string();
    let mut app = App::new();
    app.insert_resource(CompressedImageFormatSupport(CompressedImageFormats::NONE))
        .add_plugins((
            MinimalPlugins,
            bevy::log::LogPlugin::default(),
            AssetPlugin {
                file_path,
                watch_for_changes_override: Some(true),
                ..default()
            },
            bevy::world_serialization::WorldSerializationPlugin,
            ImagePlugin::default(),
            MeshPlugin,
            GltfPlugin::default(),
        ));
    app.finish();
    Ok(app)
}

fn assert_bounds(points: &[Vec3], bounds: &Value, slack: f32) -> Result {
    let listed = |end: &str| serde_json::from_value(bounds[end].clone()).map(Vec3::from_array);
    let min = points.iter().copied().fold(Vec3::INFINITY, Vec3::min);
    let max = points.iter().copied().fold(Vec3::NEG_INFINITY, Vec3::max);
    assert!(min.abs_diff_eq(listed("min")?, slack), "{min}: {bounds}");
    assert!(max.abs_diff_eq(listed("max")?, slack), "{max}: {bounds}");
    Ok(())
}

fn has_peak(app: &App, model: &Handle<Gltf>, height: f32) -> bool {
    vertices(app, model).contains(&Vec3::new(32.0, height, 16.0))
}

fn raise_the_peak_and_rebuild() -> Result {
    let recipe = fs::read_to_string(RECIPE)?;
    fs::write(RECIPE, recipe.replace("[2, 20,", "[2, 33,"))?;
    let orogen = std::env::args().nth(1).unwrap_or_default();
    let status = Command::new(orogen).arg("build").status()?;
    assert!(status.success());
    Ok(())
}

fn load(app: &mut App, file: &str) -> Handle<Gltf> {
    let server = app.world().resource::<AssetServer>().clone();
    let model = server.load(format!("terrain/probe/{file}"));
    run_until(app, file, |_| match server.load_state(&model) {
        LoadState::Failed(error) => panic!("{error}"),
        _ => server.is_loaded_with_dependencies(&model),
    });
    model
}

/// The model's vertices in the world, or none while it is being reloaded.
fn vertices(app: &App, model: &Handle<Gltf>) -> Vec<Vec3> {
    loaded_vertices(app, model).unwrap_or_default()
}

fn loaded_vertices(app: &App, model: &Handle<Gltf>) -> Option<Vec<Vec3>> {
    let gltf = asset(app, model)?;
    let node: &GltfNode = asset(app, &gltf.nodes[0])?;
    let parts: &GltfMesh = asset(app, node.mesh.as_ref()?)?;
    let mesh = asset(app, &parts.primitives[0].mesh)?;
    let positions = mesh.attribute(Mesh::ATTRIBUTE_POSITION)?.as_float3()?;
    let in_the_world = |&at: &[f32; 3]| node.transform.transform_point(at.into());
    Some(positions.iter().map(in_the_world).collect())
}

fn asset<'a, A: Asset>(app: &'a App, handle: &Handle<A>) -> Option<&'a A> {
    app.world().resource::<Assets<A>>().get(handle)
}

fn run_until(app: &mut App, what: &str, is_done: impl Fn(&App) -> bool) {
    let start = Instant::now();
    while !is_done(app) {
        assert!(start.elapsed() < PATIENCE, "timed out waiting for {what}");
        app.update();
        std::thread::sleep(Duration::from_millis(10));
    }
}
