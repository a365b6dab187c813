use bevy::prelude::*;
use bevy_orogen::{Part, TerrainCollider};

use crate::game::{Game, NORTH_WEST, SOUTH_EAST};
use crate::project::{Project, VALLEY, paged_valley};

/// A game that would like every tile at its finest.
fn greedy_game(project: &Project, budget: u64) -> Game {
    let mut game = Game::new(project);
    game.settings().pixel_error = 0.0;
    game.settings().collider_distance = 10.0;
    game.settings().memory_budget = budget;
    game
}

/// The bytes in meshes, splat maps and colliders, counted without the plugin's own figures.
fn measure(game: &mut Game) -> u64 {
    let world = game.app.world_mut();
    let mut colliders = world.query::<&TerrainCollider>();
    let mut drawn = world.query::<&Mesh3d>();
    let meshes = world.resource::<Assets<Mesh>>();
    let images = world.resource::<Assets<Image>>();

    let mut bytes = 0;
    for collider in colliders.iter(world) {
        bytes += size_of_val(collider.vertices()) + size_of_val(collider.triangles());
    }
    for mesh in drawn.iter(world).filter_map(|mesh| meshes.get(mesh)) {
        bytes += mesh.get_vertex_buffer_size() + mesh.get_index_buffer_bytes().unwrap().len();
        // Height queries keep positions and 32-bit indices.
        bytes += 12 * mesh.count_vertices() + 4 * mesh.indices().unwrap().len();
    }
    for (_, image) in images.iter() {
        bytes += image.data.as_ref().map_or(0, Vec::len);
    }
    bytes as u64
}

fn settle_within(game: &mut Game, budget: u64) {
    game.settle_checking(|game| {
        assert!(game.status().bytes <= budget);
        assert!(measure(game) <= budget);
    });
}

#[test]
fn the_count_is_at_least_what_is_held_and_less_than_twice_that() {
    let project = Project::new(VALLEY);
    let mut game = greedy_game(&project, u64::MAX);
    game.settle();
    let (held, counted) = (measure(&mut game), game.status().bytes);
    assert!((held..2 * held).contains(&counted), "{held}, {counted}");
}

#[test]
fn a_budget_holds_in_every_frame_and_goes_to_what_is_near() {
    const BUDGET: u64 = 1_200_000;
    let project = Project::new(VALLEY);
    let mut game = greedy_game(&project, BUDGET);
    for (place, near, far) in [(NORTH_WEST, [0, 0], [3, 3]), (SOUTH_EAST, [3, 3], [0, 0])] {
        game.go_to(place);
        settle_within(&mut game, BUDGET);
        assert_eq!(game.covered(4), 16);
        assert!(!game.shown(near).unwrap().contains("_lod"));
        assert!(game.shown(far).unwrap().contains("_lod"));
    }
}

#[test]
fn a_lowered_budget_holds_at_once_and_costs_the_farthest_tiles() {
    const BUDGET: u64 = 250_000;
    let project = Project::new(VALLEY);
    let mut game = greedy_game(&project, u64::MAX);
    game.settle();
    game.settings().memory_budget = BUDGET;
    game.settle_checking(|game| assert!(game.status().bytes <= BUDGET));
    assert!(measure(&mut game) <= BUDGET);
    assert!(game.shown([0, 0]).is_some());
    assert_eq!(game.shown([3, 3]), None);

    game.settings().memory_budget = 0;
    game.settle();
    assert_eq!(game.status().bytes, 0);
}

#[test]
fn far_tiles_keep_the_whole_terrain_in_a_budget_that_its_tiles_would_pass() {
    const BUDGET: u64 = 2_000_000;
    let project = Project::new(&paged_valley());
    let mut game = greedy_game(&project, BUDGET);
    for (place, near) in [(NORTH_WEST, [0, 0]), (SOUTH_EAST, [15, 15])] {
        game.go_to(place);
        settle_within(&mut game, BUDGET);
        assert_eq!(game.covered(16), 256);
        assert!(game.shown(near).is_some());
        assert!(game.tiles(Part::Ground).len() < 256);
    }
}
