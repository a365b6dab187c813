use std::fs;

use bevy::asset::LoadState;
use bevy::prelude::*;
use bevy_orogen::Part;

use crate::game::Game;
use crate::project::{Project, VALLEY};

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
    fs::write(project.output(bad[3]), "not a picture").unwrap();

    let mut game = Game::new(&project);
    game.settings().scenes.insert("pine".into(), default());
    game.settle();
    assert_eq!(game.tiles(Part::Ground).len(), 15);
    let errors = &game.status().errors;
    assert_eq!(errors.len(), bad.len(), "{errors:?}");
    for (error, file) in errors.iter().zip(bad) {
        assert!(error.contains(file), "{error}");
    }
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
fn a_game_may_start_before_its_manifest_is_written() {
    let project = Project::new(VALLEY);
    fs::remove_file(project.output("land.json")).unwrap();
    let mut game = Game::new(&project);
    assert!(manifest_error(&mut game).contains("land.json"));
    assert!(!game.status().settled);

    project.build();
    game.settle();
    assert_eq!(game.tiles(Part::Ground).len(), 16);
}

#[test]
fn the_terrain_stays_when_its_manifest_is_damaged() {
    let project = Project::new(VALLEY);
    let mut game = Game::new(&project);
    game.settle();
    let before = game.pieces(Part::Ground);
    fs::write(project.output("land.json"), r#"{"format": 1, "til"#).unwrap();
    assert!(manifest_error(&mut game).contains("not what Orogen writes"));
    game.settle();
    assert_eq!(game.pieces(Part::Ground), before);
}

#[test]
fn a_manifest_that_cannot_be_followed_says_why() {
    let project = Project::new(VALLEY);
    let manifest = project.json("land.json").to_string();
    for (old, new, reason) in [
        (r#""format":1"#, r#""format":2"#, "a later bevy_orogen"),
        ("land_x0_z0.glb", "../land.glb", "not among its files"),
    ] {
        fs::write(project.output("land.json"), manifest.replace(old, new)).unwrap();
        let error = manifest_error(&mut Game::new(&project));
        assert!(error.contains(reason), "{error}");
    }
}

#[test]
fn a_quantized_terrain_says_what_to_turn_off() {
    let project = Project::new(
        "Grid(size: (8, 8), control: Heights([[0, 1], [2, 3]]), output: (quantize: true))",
    );
    let mut game = Game::new(&project);
    game.settle();
    assert!(game.status().errors[0].contains("Turn off `quantize`"));
}
