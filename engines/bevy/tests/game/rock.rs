//! Caves and arches.

use bevy::prelude::*;
use bevy_orogen::{GroundMaps, Part};

use crate::driving::{drive_both_ways, without_a_camera};
use crate::game::Game;
use crate::models::instances;
use crate::project::Project;

pub(crate) const CAVERN: &str = include_str!("../../../godot/pipeline/cavern.ron");

#[test]
fn a_capsule_walks_into_a_cave_and_out_without_a_snag() {
    let project = Project::new(CAVERN);
    let points = [
        vec3(128.0, 0.0, 200.0),
        vec3(128.0, 0.0, 190.0),
        vec3(128.0, 0.0, 130.0),
        vec3(107.0, -3.0, 92.5),
        vec3(100.0, -4.0, 80.0),
    ];
    drive_both_ways(&mut without_a_camera(Game::new(&project)), &points);
}

#[test]
fn a_cave_is_shown_with_its_materials_and_has_a_floor_in_every_output() {
    for output in [
        "",
        "quantize: true, compress: true, ",
        "splat_maps: false, ",
    ] {
        let project = Project::new(&CAVERN.replace("output: (", &format!("output: ({output}")));
        let mut game = Game::new(&project);
        let inside = vec3(127.5, 2.0, 140.0);
        game.go_to(inside);
        // First the level that is shown answers, and then the colliders.
        for distance in [-1.0, 200.0] {
            game.settings().collider_distance = distance;
            game.settle();
            let floor = game.ask(move |heights| heights.below(inside)).unwrap();
            let hill = game.height(inside.xz()).unwrap();
            assert!(floor.abs() < 0.5 && hill > 39.0, "{output}{floor}, {hill}");
        }
        assert_eq!(game.status().errors, [""; 0]);
        assert_eq!(game.covered(4), 16);
        let rocks = game.pieces(Part::Rock);
        let world = game.app.world();
        let maps = rocks.iter().map(|it| world.get::<GroundMaps>(it.1));
        let walls = Vec::from_iter(maps.map(|maps| Some(maps?.rock_materials?[0])));
        // Crags alone have no material of their own, so only the cave's tiles name the cliff's.
        assert!(walls.contains(&Some(1)), "{output}{walls:?}");
        assert!(!walls.contains(&None), "{output}{walls:?}");
    }
}

#[test]
fn cover_grows_under_an_arch_and_not_on_it() {
    let project = Project::new(
        r#"Grid(
            size: (64, 64),
            control: Heights([[0, 0], [0, 0]]),
            levels: 6,
            solids: [Arch(name: "gate", from: (12, 32), to: (52, 32), height: 14, thickness: 5)],
            cover: [(name: "grass", model: Tuft, density: 2000, range: 60)],
        )"#,
    );
    let mut game = Game::new(&project);
    game.go_to(vec3(32.0, 2.0, 30.0));
    game.settle();
    let feet: Vec<_> = instances(&mut game, "tuft").iter().map(|it| it.0).collect();
    assert!(feet.iter().all(|foot| foot.y.abs() < 0.1));
    assert!(feet.iter().any(|foot| game.height(foot.xz()) > Some(10.0)));
}
