//! Placements, their models, and cover.

use bevy::mesh::MeshTag;
use bevy::prelude::*;
use bevy::render::render_resource::TextureFormat;
use bevy_orogen::{Part, TerrainCollider};
use serde_json::Value;

use crate::game::Game;
use crate::project::{HAMLET, Project};

const LANE: Vec3 = Vec3::new(40.0, 13.0, 62.0);

/// The feet of the instances of a model, with the file that each is drawn from. It reads them as
/// the vertex shader does.
pub(crate) fn instances(game: &mut Game, model: &str) -> Vec<(Vec3, String)> {
    let is_cover = model == "tuft";
    let world = game.app.world_mut();
    let mut batches = world.query::<(&Name, &Mesh3d, &MeshTag, &GlobalTransform)>();
    let images = world
        .resource::<Assets<Image>>()
        .iter()
        .map(|(_, image)| image);
    let tables =
        images.filter(|image| image.texture_descriptor.format == TextureFormat::Rgba32Uint);
    let mut tables = tables
        .map(|image| bytemuck::pod_collect_to_vec::<_, [f32; 8]>(image.data.as_ref().unwrap()));
    // Only cover has a ground colour.
    let table = tables.find(|rows| (rows[0][6].to_bits() != 0) == is_cover);

    let mut found = Vec::new();
    for (name, mesh, tag, place) in batches
        .iter(world)
        .filter(|(name, ..)| name.contains(model))
    {
        let mesh = world.resource::<Assets<Mesh>>().get(mesh).unwrap();
        let numbers: &[[f32; 2]] =
            bytemuck::cast_slice(mesh.attribute(Mesh::ATTRIBUTE_UV_1).unwrap().get_bytes());
        let copies = numbers.last().unwrap()[0] as usize + 1;
        let rows = table.as_ref().unwrap()[tag.0 as usize..][..copies].iter();
        let feet = rows
            .filter(|row| row[3] > 0.0)
            .map(|row| place.transform_point(Vec3::from_slice(row)));
        found.extend(feet.map(|foot| (foot, name.to_string())));
    }
    // Each material of a model has its own entities.
    found.sort_by(|a, b| a.0.x.total_cmp(&b.0.x).then(a.0.z.total_cmp(&b.0.z)));
    found.dedup();
    found
}

fn listed(project: &Project, name: &str) -> Vec<Value> {
    let tiles = ["x0_z0", "x1_z0", "x0_z1", "x1_z1"];
    let files = tiles.map(|tile| project.json(&format!("land_{tile}_scatter.json")));
    files
        .iter()
        .filter_map(|file| file[name].as_array())
        .flatten()
        .cloned()
        .collect()
}

fn position(placement: &Value) -> Vec3 {
    Vec3::from_array(serde_json::from_value(placement["position"].clone()).unwrap())
}

#[test]
fn each_tree_is_drawn_once_at_the_coarsest_level_that_is_good_enough() {
    let project = Project::new(HAMLET);
    let mut game = Game::new(&project);
    game.go_to(LANE);
    game.settings().pixel_error = 0.7;
    game.settle();
    let (drawn, spruces) = (instances(&mut game, "conifer"), listed(&project, "spruce"));
    assert_eq!(drawn.len(), spruces.len());

    let manifest = project.json("land.json");
    let conifer = manifest["models"]
        .as_array()
        .unwrap()
        .iter()
        .find(|it| it["name"] == "conifer");
    // The picture is 200 pixels high, over Bevy's 45°.
    let zoom = 100.0 / 22.5_f32.to_radians().tan();
    for spruce in &spruces {
        let is_there = |(foot, _): &&(Vec3, _)| foot.xz().distance(position(spruce).xz()) < 1e-3;
        let (foot, file) = drawn.iter().find(is_there).unwrap();
        let variation = spruce["variation"].as_u64().unwrap_or(0) as usize;
        let lods = conifer.unwrap()["variations"][variation]["lods"]
            .as_array()
            .unwrap();
        let pixels =
            |lod: &Value| lod["error"].as_f64().unwrap() as f32 * zoom / foot.distance(LANE);
        assert_eq!(
            lods.iter().rfind(|lod| pixels(lod) <= 0.7).unwrap()["file"],
            **file
        );
    }
    assert!(
        ["_lod1", "_lod2"]
            .iter()
            .all(|lod| drawn.iter().any(|(_, file)| file.contains(lod)))
    );
}

#[test]
fn models_scenes_and_cover_stand_on_the_level_that_is_shown() {
    let project = Project::new(&HAMLET.replace("tile: 32, ", ""));
    let mut game = Game::new(&project);
    let scene = game
        .app
        .world_mut()
        .add_asset(WorldAsset::new(World::new()));
    game.settings().scenes.insert("well".into(), scene);
    // So heights come from what is shown.
    game.settings().collider_distance = -1.0;
    game.go_to(LANE);
    for (lod, pixel_error) in [(0, 0.0), (1, 1e9), (0, 0.0)] {
        game.settings().pixel_error = pixel_error;
        game.settle();
        assert_eq!(game.shown([0, 0]).unwrap().contains("_lod"), lod == 1);
        let scatter = project.json("land_scatter.json");
        let height = |listed: &Value| listed["heights"][lod].as_f64().unwrap() as f32;
        let spruces = scatter["spruce"].as_array().unwrap();
        for (foot, _) in instances(&mut game, "conifer") {
            assert!(
                spruces
                    .iter()
                    .any(|it| foot.distance(position(it).with_y(height(it))) < 1e-3)
            );
        }
        let world = game.app.world_mut();
        let mut scenes = world.query_filtered::<&GlobalTransform, With<WorldAssetRoot>>();
        let well = scenes.single(world).unwrap().translation();
        assert!((well.y - height(&scatter["well"][0])).abs() < 1e-3);

        let tufts = instances(&mut game, "tuft");
        assert!(tufts.len() > 300);
        for (foot, _) in tufts.into_iter().step_by(20) {
            assert!(
                (game.height(foot.xz()).unwrap() - foot.y).abs() < 1e-3,
                "{foot}"
            );
            assert!(foot.distance(LANE) < 40.0);
        }
    }
}

#[test]
fn props_and_markers_are_found_by_name_however_far_they_are() {
    let project = Project::new(HAMLET);
    let mut game = Game::new(&project);
    game.go_to(Vec3::splat(-20_000.0));
    let moved = Transform::from_xyz(5.0, 6.0, 7.0);
    game.app.world_mut().entity_mut(game.terrain).insert(moved);

    let well = game.placements("well")[0].transform;
    assert!(
        well.translation
            .abs_diff_eq(moved * position(&listed(&project, "well")[0]), 1e-4)
    );
    assert!((well.rotation * Vec3::X).abs_diff_eq(Vec3::Z, 1e-5));
    assert_eq!(
        game.placements("fence").len(),
        listed(&project, "fence").len()
    );
    assert!(game.placements("nothing").is_empty());
    assert!(game.placements("spruce").is_empty());
    game.go_to(LANE);
    game.settle();
    assert_eq!(
        game.placements("spruce").len(),
        listed(&project, "spruce").len()
    );
}

#[test]
fn the_games_scene_takes_the_place_of_a_model_and_of_its_collider() {
    let project = Project::new(HAMLET);
    let mut game = Game::new(&project);
    game.go_to(LANE);
    let inn = position(&listed(&project, "inn")[0]);
    let has_roof = |game: &mut Game| {
        let colliders = game.pieces(Part::ModelsCollider).into_iter();
        colliders
            .map(|(_, entity)| game.app.world().entity(entity))
            .any(|entity| {
                let place = entity.get::<GlobalTransform>().unwrap();
                let mut vertices = entity.get::<TerrainCollider>().unwrap().vertices().iter();
                vertices.any(|&vertex| {
                    place.transform_point(vertex).distance(inn + Vec3::Y * 5.0) < 5.5
                })
            })
    };
    game.settle();
    assert!(game.count("model_house") > 0 && has_roof(&mut game));

    let scene = game
        .app
        .world_mut()
        .add_asset(WorldAsset::new(World::new()));
    game.settings().model_scenes.insert("house".into(), scene);
    game.settle();
    assert!(game.count("model_house") == 0 && !has_roof(&mut game));
    assert_eq!(game.count("inn"), 1);
}

#[test]
fn from_afar_no_surface_fine_model_or_cover_is_read() {
    let project = Project::new(HAMLET);
    let manifest = project.json("land.json");
    for file in manifest["files"].as_array().unwrap() {
        let name = file["name"].as_str().unwrap();
        if ["_surface_", "_cover", "tuft", "conifer_0.glb"]
            .iter()
            .any(|it| name.contains(it))
        {
            std::fs::remove_file(project.output(name)).unwrap();
        }
    }
    let mut game = Game::new(&project);
    game.go_to(Vec3::new(64.0, 1500.0, 64.0));
    game.settle();
    assert_eq!(game.covered(2), 4);
    assert_eq!(game.status().errors, [""; 0]);
}
