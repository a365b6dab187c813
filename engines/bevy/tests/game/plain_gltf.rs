//! Orogen's files in Bevy's own glTF loader, without the plugin.

use bevy::asset::LoadState;
use bevy::gltf::{Gltf, GltfMesh, GltfNode, GltfPlugin};
use bevy::image::{CompressedImageFormatSupport, CompressedImageFormats};
use bevy::prelude::*;
use serde_json::Value;

use crate::game::{Waiting, app_without_rendering};
use crate::project::{FOLDER, Project};

const PROBE: &str = include_str!("../../../probe.ron");

#[test]
fn every_mesh_has_the_manifests_bounds() {
    let project = Project::new(PROBE);
    let mut app = app_with_gltf(&project);
    for tile in project.json("land.json")["tiles"].as_array().unwrap() {
        for mesh in [&tile["lods"][0], &tile["lods"][1], &tile["collider"]] {
            let model = load(&mut app, mesh["file"].as_str().unwrap());
            let slack = mesh["error"].as_f64().unwrap() as f32 + 1e-4;
            assert_bounds(&vertices(&app, &model).unwrap(), &tile["bounds"], slack);
        }
    }
}

#[test]
fn a_rebuilt_mesh_is_reloaded() {
    let project = Project::new(PROBE);
    let mut app = app_with_gltf(&project);
    let model = load(&mut app, "land_x0_z0.glb");
    let has_peak = |app: &App, height| {
        let peak = Vec3::new(32.0, height, 16.0);
        vertices(app, &model).is_some_and(|vertices| vertices.contains(&peak))
    };
    assert!(has_peak(&app, 20.0));
    project.save(&PROBE.replace("[2, 20,", "[2, 33,"));
    project.build();
    run_until(&mut app, "the hot reload", |app| has_peak(app, 33.0));
}

fn app_with_gltf(project: &Project) -> App {
    let mut app = app_without_rendering(project.asset_plugin());
    app.insert_resource(CompressedImageFormatSupport(CompressedImageFormats::NONE));
    app.add_plugins(GltfPlugin::default()).finish();
    app
}

fn assert_bounds(points: &[Vec3], bounds: &Value, slack: f32) {
    let listed = |end: &str| Vec3::from_array(serde_json::from_value(bounds[end].clone()).unwrap());
    let min = points.iter().copied().fold(Vec3::INFINITY, Vec3::min);
    let max = points.iter().copied().fold(Vec3::NEG_INFINITY, Vec3::max);
    assert!(min.abs_diff_eq(listed("min"), slack), "{min}: {bounds}");
    assert!(max.abs_diff_eq(listed("max"), slack), "{max}: {bounds}");
}

fn load(app: &mut App, file: &str) -> Handle<Gltf> {
    let server = app.world().resource::<AssetServer>().clone();
    let model = server.load(format!("{FOLDER}/{file}"));
    run_until(app, file, |_| match server.load_state(&model) {
        LoadState::Failed(error) => panic!("{error}"),
        _ => server.is_loaded_with_dependencies(&model),
    });
    model
}

/// The model's vertices in the world, or none while it is being reloaded.
fn vertices(app: &App, model: &Handle<Gltf>) -> Option<Vec<Vec3>> {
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
    let waiting = Waiting::new(what);
    while !is_done(app) {
        app.update();
        waiting.pause();
    }
}
