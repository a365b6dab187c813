use bevy::prelude::*;
use bevy_orogen::{NeedsColliders, Part};

use crate::game::Game;
use crate::project::{Project, VALLEY};

const HOLE: Vec2 = Vec2::new(64.0, 200.0);

#[test]
fn heights_are_those_of_the_heightmap_wherever_the_terrain_is_put() {
    let project = Project::new(VALLEY);
    let mut game = Game::new(&project);
    game.settings().collider_distance = f32::INFINITY;
    let moved = Transform::from_xyz(100.0, -7.0, 30.0)
        .with_rotation(Quat::from_rotation_y(1.0))
        .with_scale(Vec3::splat(2.0));
    game.app.world_mut().entity_mut(game.terrain).insert(moved);
    game.settle();

    // Away from the road, the hole and the terrain's edge.
    let clear = Rect::new(4.0, 220.0, 508.0, 508.0);
    let samples = project.samples().into_iter().step_by(37);
    for sample in samples.filter(|sample| clear.contains(sample.xz())) {
        let point = moved * sample;
        let height = game.height(point.xz()).unwrap();
        assert!((height - point.y).abs() < 0.01, "{height} at {point}");
    }
}

#[test]
fn beyond_the_colliders_the_level_that_is_shown_answers() {
    let project = Project::new(VALLEY);
    let mut game = Game::new(&project);
    game.settings().pixel_error = 0.0;
    game.settle();
    assert!(!game.tiles(Part::GroundCollider).contains(&[3, 3]));
    // Every level has a vertex here.
    let sample = project.samples()[112 * 129 + 112];
    assert!((game.height(sample.xz()).unwrap() - sample.y).abs() < 1e-3);
}

#[test]
fn there_is_no_height_in_a_hole_or_off_the_terrain() {
    let project = Project::new(VALLEY);
    let mut game = Game::new(&project);
    game.settle();
    assert!(game.height(HOLE + 20.0).is_some());
    assert_eq!(game.height(HOLE), None);
    assert_eq!(game.height(Vec2::new(-1.0, 50.0)), None);
    assert_eq!(game.height(Vec2::NAN), None);
}

#[test]
fn the_material_is_known_under_a_body_that_no_camera_sees() {
    let project = Project::new(include_str!("swatches.ron"));
    let mut game = Game::new(&project);
    let world = game.app.world_mut();
    world.despawn(game.camera);
    world.spawn((NeedsColliders, Transform::from_xyz(64.0, 10.0, 64.0)));
    game.settle();
    assert_eq!(game.covered(2), 0);
    for (x, z, material) in [
        (40.0, 20.0, "first"),
        (64.0, 64.0, "on a seam"),
        (110.0, 44.0, "fifth"),
    ] {
        assert_eq!(game.material(Vec2::new(x, z)).as_deref(), Some(material));
    }
    assert_eq!(game.material(Vec2::new(-1.0, 20.0)), None);
}

#[test]
fn a_bridge_has_a_height_and_so_has_the_ground_under_it() {
    let project = Project::new(
        "Grid(
            size: (128, 128),
            control: Heights([[50, 50], [50, 50]]),
            levels: 6,
            layers: [
                Raise(height: -30, mask: Rectangle(center: (64, 64), size: (30, 200))),
                Road(points: [(8, 64), (120, 64)], width: 8, bridge_above: 4, mesh: true),
            ],
        )",
    );
    let mut game = Game::new(&project);
    game.settle();
    let deck = game.height(Vec2::splat(64.0)).unwrap();
    assert!((deck - 50.0).abs() < 0.5, "{deck}");
    let floor = game.ask(|heights| heights.below(Vec3::new(64.0, 40.0, 64.0)));
    assert_eq!(floor, Some(20.0));
}
