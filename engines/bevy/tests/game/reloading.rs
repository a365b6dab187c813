use std::process::{Child, Stdio};

use bevy::prelude::*;
use bevy_orogen::Part;

use crate::game::Game;
use crate::project::{Project, VALLEY};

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
    game.settle();
    let ground = game.height(MOUND).unwrap() - 5.0;
    let _watch = Watch::start(&project);

    for height in [15.0, 25.0] {
        let before = game.pieces(Part::Ground);
        project.save(&VALLEY.replace("height: 5,", &format!("height: {height},")));
        game.run_until("the mound to grow", |game| {
            assert_eq!(game.tiles(Part::Ground).len(), 16);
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
    game.settle();
    project.save(&VALLEY.replace("tile: 32", "tile: 64"));
    project.build();
    game.run_until("four tiles", |game| game.tiles(Part::Ground).len() == 4);
    game.settle();
    assert_eq!(game.tiles(Part::Ground), [[0, 0], [1, 0], [0, 1], [1, 1]]);
    assert!(game.height(Vec2::splat(500.0)).is_some());
    assert!(game.status().errors.is_empty());
}
