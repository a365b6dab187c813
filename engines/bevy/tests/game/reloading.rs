use std::process::{Child, Stdio};

use bevy::prelude::*;
use bevy_orogen::Part;

use crate::game::Game;
use crate::project::{Project, VALLEY, paged_valley};

/// In the tile (3, 0).
const MOUND: Vec2 = Vec2::new(448.0, 64.0);

/// `orogen watch`, until it is dropped.
struct Watch(Child);

impl Watch {
    fn start(project: &Project) -> Self {
        let mut command = project.orogen("watch");
        command.stdout(Stdio::null()).stderr(Stdio::null());
        Self(command.spawn().unwrap())
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        self.0.kill().unwrap();
        self.0.wait().unwrap();
    }
}

#[test]
fn each_save_under_watch_replaces_the_tile_that_it_changes_and_no_other() {
    let project = Project::new(VALLEY);
    let mut game = Game::new(&project);
    game.settings().pixel_error = 0.0;
    game.settings().collider_distance = f32::INFINITY;
    game.settle();
    let ground = game.height(MOUND).unwrap() - 5.0;
    let _watch = Watch::start(&project);

    for height in [15.0, 25.0] {
        let before = game.pieces(Part::Ground);
        project.save(&VALLEY.replace("height: 5,", &format!("height: {height},")));
        game.run_until("the mound to grow", |game| {
            assert_eq!(game.tiles(Part::Ground).len(), 16);
            assert_eq!(game.tiles(Part::GroundCollider).len(), 16);
            (game.height(MOUND).unwrap() - ground - height).abs() < 0.01
        });
        game.settle();
        let mut replaced = game.pieces(Part::Ground);
        replaced.retain(|piece| !before.contains(piece));
        assert_eq!(replaced.len(), 1);
        assert_eq!(replaced[0].0, UVec2::new(3, 0));
    }
}

#[test]
fn a_new_tiling_replaces_the_old() {
    let project = Project::new(VALLEY);
    let mut game = Game::new(&project);
    game.settings().pixel_error = 0.0;
    game.settle();
    project.save(&VALLEY.replace("tile: 32", "tile: 64"));
    project.build();
    game.run_until("four tiles", |game| game.tiles(Part::Ground).len() == 4);
    game.settle();
    assert_eq!(game.tiles(Part::Ground), [[0, 0], [1, 0], [0, 1], [1, 1]]);
    assert!(game.height(Vec2::splat(500.0)).is_some());
    assert!(game.status().errors.is_empty());
}

#[test]
fn a_rebuild_under_pages_keeps_the_tiles_and_colliders_that_it_leaves_alone() {
    let project = Project::new(&paged_valley());
    let mut game = Game::new(&project);
    game.settings().collider_distance = 50.0;
    game.settings().pixel_error = 20.0;
    game.go_to(vec3(MOUND.x - 40.0, 70.0, MOUND.y));
    game.settle();
    let ground = game.height(MOUND).unwrap();
    let before = [Part::Ground, Part::GroundCollider].map(|part| (part, game.pieces(part)));

    project.save(&paged_valley().replace("height: 5,", "height: 6,"));
    project.build();
    game.run_until("the mound to grow", |game| {
        assert_eq!(game.covered(16), 256);
        assert_eq!(game.pieces(Part::GroundCollider).len(), before[1].1.len());
        game.height(MOUND).unwrap() > ground + 0.99 && game.status().settled
    });
    for (part, before) in before {
        let mut replaced = game.pieces(part);
        replaced.retain(|piece| !before.contains(piece));
        let is_by_the_mound = |tile: UVec2| (32.0 * tile.as_vec2() + 16.0).distance(MOUND) < 60.0;
        assert!(!replaced.is_empty() && replaced.iter().all(|&(tile, _)| is_by_the_mound(tile)));
    }
}
