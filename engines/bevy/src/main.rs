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

    let manifest: Value = serde_json::from_slice(&fs::read("assets/terrain/probe/probe.json")?)?;
    let mut models = Vec::new();
    for tile in manifest["tiles"].as_array().into_iter().flatten() {
        for mesh in [&tile["lods"][0], &tile["lods"][1], &tile["collider"]] {
            let model = load(&mut app, mesh["file"].as_str().unwrap_or_default());
            let (points, slack) = (
                vertices(&app, &model),
                mesh["error"].as_f64().unwrap_or(0.0) as f32 + 1e-4,
            );
            for (end, pick) in [("min", Vec3::min as fn(_, _) -> _), ("max", Vec3::max)] {
                let listed = Vec3::from_array(serde_json::from_value(tile["bounds"][end].clone())?);
                assert!(
                    points
                        .iter()
                        .copied()
                        .reduce(pick)
                        .is_some_and(|found| found.abs_diff_eq(listed, slack))
                );
            }
            models.push(model);
        }
    }
    let has_peak =
        |app: &App, height| vertices(app, &models[0]).contains(&Vec3::new(32.0, height, 16.0));
    assert!(has_peak(&app, 20.0));

    fs::write(
        RECIPE,
        fs::read_to_string(RECIPE)?.replace("[2, 20,", "[2, 33,"),
    )?;
    assert!(
        Command::new(std::env::args().nth(1).unwrap_or_default())
            .arg("build")
            .status()?
            .success()
    );
    run_until(&mut app, "the hot reload", |app| has_peak(app, 33.0));
    println!(
        "Bevy agrees on {} meshes, and reloads a rebuilt one.",
        models.len()
    );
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
    let world = app.world();
    let find = || {
        let node = world
            .resource::<Assets<GltfNode>>()
            .get(&world.resource::<Assets<Gltf>>().get(model)?.nodes[0])?;
        let mesh = &world
            .resource::<Assets<GltfMesh>>()
            .get(node.mesh.as_ref()?)?
            .primitives[0]
            .mesh;
        let positions = world
            .resource::<Assets<Mesh>>()
            .get(mesh)?
            .attribute(Mesh::ATTRIBUTE_POSITION)?
            .as_float3()?;
        Some(
            positions
                .iter()
                .map(|&at| node.transform.transform_point(at.into()))
                .collect(),
        )
    };
    find().unwrap_or_default()
}

fn run_until(app: &mut App, what: &str, is_done: impl Fn(&App) -> bool) {
    let start = Instant::now();
    while !is_done(app) {
        assert!(start.elapsed() < PATIENCE, "timed out waiting for {what}");
        app.update();
        std::thread::sleep(Duration::from_millis(10));
    }
}
