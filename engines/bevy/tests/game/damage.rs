use std::fs;

use bevy::asset::LoadState;
use bevy::prelude::*;
use bevy_orogen::Part;

use crate::game::Game;
use crate::project::{HAMLET, Project, VALLEY, paged_valley};

const LFS_POINTER: &str = "version https://git-lfs.github.com/spec/v1\n";

fn flip_a_bit(project: &Project, name: &str) {
    let mut bytes = fs::read(project.output(name)).unwrap();
    *bytes.last_mut().unwrap() ^= 1;
    fs::write(project.output(name), bytes).unwrap();
}

fn manifest_error(game: &mut Game) -> String {
    let manifest = game.settings().manifest.clone();
    let server = game.app.world().resource::<AssetServer>().clone();
    let error = || match server.load_state(&manifest) {
        LoadState::Failed(error) => Some(error.to_string()),
        _ => None,
    };
    game.run_until("the manifest to fail", |_| error().is_some());
    error().unwrap()
}

#[test]
fn each_bad_file_is_one_error_and_the_rest_shows() {
    let project = Project::new(VALLEY);
    let bad = [
        "land_x0_z0_collider.glb",
        "land_x0_z0_scatter.json",
        "land_x1_z0_roads.glb",
        "land_x2_z2_splat0.png",
    ];
    flip_a_bit(&project, bad[0]);
    fs::write(project.output(bad[1]), "").unwrap();
    fs::remove_file(project.output(bad[2])).unwrap();
    fs::write(project.output(bad[3]), LFS_POINTER).unwrap();

    let mut game = Game::new(&project);
    game.settings().pixel_error = 0.0;
    game.settle();
    assert_eq!(game.tiles(Part::Ground).len(), 16);
    assert!(game.tiles(Part::GroundCollider).contains(&[0, 0]));
    let errors = &game.status().errors;
    assert_eq!(errors.len(), bad.len(), "{errors:?}");
    for (error, file) in errors.iter().zip(bad) {
        assert!(error.contains(file), "{error}");
    }
    assert!(errors[3].contains("git lfs pull"));

    project.build();
    game.run_until("the mended files", |game| game.status().errors.is_empty());
    game.settle();
    assert!(game.tiles(Part::Roads).contains(&[1, 0]));
    assert!(game.material(Vec2::splat(300.0)).is_some());
}

#[test]
fn another_level_stands_in_until_a_build_mends_the_file() {
    let project = Project::new(VALLEY);
    fs::remove_file(project.output("land_x0_z0.glb")).unwrap();
    let mut game = Game::new(&project);
    game.settle();
    assert_eq!(game.shown([0, 0]).unwrap(), "land_x0_z0_lod1.glb");
    assert_eq!(game.status().errors.len(), 1);

    project.build();
    game.run_until("the mended level", |game| {
        game.shown([0, 0]).unwrap() == "land_x0_z0.glb"
    });
    assert!(game.status().errors.is_empty());
}

#[test]
fn a_bad_far_tile_gives_way_to_its_children_and_a_bad_page_to_its_far_tile() {
    let project = Project::new(&paged_valley());
    let manifest = project.json("land.json");
    let names = manifest["files"]
        .as_array()
        .unwrap()
        .iter()
        .map(|file| file["name"].as_str().unwrap());
    let pages: Vec<_> = names
        .filter(|name| name.starts_with("land_stream2"))
        .collect();
    for name in ["land_far4_x0_z0.glb", pages[0]] {
        flip_a_bit(&project, name);
    }
    let mut game = Game::new(&project);
    game.settings().pixel_error = 0.0;
    game.settle();
    assert_eq!(game.status().errors.len(), 2, "{:?}", game.status().errors);
    assert_eq!(game.covered(16), 256);
    assert!(game.tiles(Part::Ground).len() < 256);

    project.build();
    game.run_until("every tile", |game| game.tiles(Part::Ground).len() == 256);
}

#[test]
fn a_game_may_start_before_its_manifest_is_written() {
    let project = Project::new(VALLEY);
    for name in ["land.json", "land_stream.json"] {
        fs::remove_file(project.output(name)).unwrap();
        let mut game = Game::new(&project);
        assert!(manifest_error(&mut game).contains(name));
        assert!(!game.status().settled);

        project.build();
        game.settle();
        assert_eq!(game.covered(4), 16);
    }
}

#[test]
fn outputs_with_no_stream_manifest_say_to_build() {
    let project = Project::new(VALLEY);
    fs::remove_file(project.output("land_stream.json")).unwrap();
    let mut game = Game::new(&project);
    game.run_until("the error", |game| !game.status().errors.is_empty());
    assert_eq!(game.status().errors.len(), 1);
    assert!(game.status().errors[0].contains("Run `orogen build`"));
}

#[test]
fn the_terrain_stays_when_its_manifest_is_damaged() {
    let project = Project::new(VALLEY);
    let mut game = Game::new(&project);
    game.settle();
    let before = game.pieces(Part::Ground);
    fs::write(project.output("land_stream.json"), r#"{"format": 1, "ro"#).unwrap();
    assert!(manifest_error(&mut game).contains("not what Orogen writes"));
    game.settle();
    assert_eq!(game.pieces(Part::Ground), before);
}

#[test]
fn a_manifest_that_cannot_be_followed_says_why() {
    let project = Project::new(VALLEY);
    let manifest = project.json("land_stream.json").to_string();
    for (old, new, reason) in [
        (r#""format":1"#, r#""format":2"#, "a later bevy_orogen"),
        ("land_horizon.glb", "../land.glb", "not among its files"),
        ("land_horizon.glb", r"..\\land.glb", "not among its files"),
    ] {
        fs::write(
            project.output("land_stream.json"),
            manifest.replace(old, new),
        )
        .unwrap();
        let error = manifest_error(&mut Game::new(&project));
        assert!(error.contains(reason), "{error}");
    }
}

#[test]
fn indices_out_of_range_are_an_error_even_under_the_right_hash() {
    let project = Project::new("Grid(size: (8, 8), control: Heights([[0, 1], [2, 3]]), levels: 2)");
    let mut mesh = fs::read(project.output("land.glb")).unwrap();
    // The indices come last.
    *mesh.last_chunk_mut().unwrap() = [0xfe; 8];
    let mut manifest = project.json("land_stream.json");
    manifest["files"]["land.glb"]["hash"] = blake3::hash(&mesh).to_hex()[..16].into();
    fs::write(project.output("land.glb"), mesh).unwrap();
    fs::write(project.output("land_stream.json"), manifest.to_string()).unwrap();

    let mut game = Game::new(&project);
    game.go_to(Vec3::splat(4.0));
    game.settle();
    assert_eq!(game.status().errors.len(), 1);
    assert!(game.status().errors[0].contains("lacks vertices"));
    assert!(!game.status().colliders_ready);
}

#[test]
fn bad_art_is_one_error_a_file_and_the_other_art_shows() {
    let project = Project::new(HAMLET);
    let bad = ["land_model_house_0.glb", "land_surface_cobbles_normal.png"];
    for name in bad {
        flip_a_bit(&project, name);
    }
    let mut game = Game::new(&project);
    let inn = game.placements("inn")[0].transform.translation;
    game.go_to(inn + Vec3::Z * 3.0);
    game.settle();
    let errors = &game.status().errors;
    assert_eq!(errors.len(), bad.len(), "{errors:?}");
    assert!(
        errors
            .iter()
            .zip(bad)
            .all(|(error, file)| error.contains(file))
    );
    assert_eq!(surface_layers(&game), [1, 1]);

    project.build();
    game.run_until("the mended files", |game| game.status().errors.is_empty());
    game.settle();
    assert_eq!(surface_layers(&game), [2, 2]);
    assert!(game.count(bad[0]) > 0);
}

/// The number of layers of each image that has the size of the built-in surfaces.
fn surface_layers(game: &Game) -> Vec<u32> {
    let images = game.app.world().resource::<Assets<Image>>().iter();
    let sizes = images.map(|(_, image)| image.texture_descriptor.size);
    let surfaces = sizes.filter(|size| (size.width, size.height) == (512, 512));
    surfaces.map(|size| size.depth_or_array_layers).collect()
}
