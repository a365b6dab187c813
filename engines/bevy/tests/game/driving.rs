//! A capsule under Rapier, as the walking example has it.

use std::time::Duration;

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;

use crate::game::Game;
use crate::physics::{self, Walker};
use crate::project::{HAMLET, Project};

const STEP: f32 = 1.0 / 30.0;
/// In metres a second.
const SPEED: f32 = 7.0;
/// It heads for the first point of its road that is so many metres away.
const LOOK_AHEAD: f32 = 1.5;
/// The metres by which its feet may be off the road's surface.
const TOLERANCE: f32 = 0.25;

/// One with physics, whose colliders come and go as a walker moves.
pub(crate) fn without_a_camera(mut game: Game) -> Game {
    physics::plugin(&mut game.app);
    game.app
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f32(
            STEP,
        )));
    game.app.world_mut().despawn(game.camera);
    game.settings().collider_distance = 60.0;
    game
}

/// Drives along `points` and back. The walker is there before the terrain is.
pub(crate) fn drive_both_ways(game: &mut Game, points: &[Vec3]) {
    let back: Vec<_> = points.iter().rev().copied().collect();
    for points in [points, &back] {
        let start = Transform::from_translation(points[1] + Vec3::Y * 0.2);
        let walker = game.app.world_mut().spawn((Walker::default(), start)).id();
        let mut feet = start.translation;
        for pair in points[1..points.len() - 1].windows(2) {
            while feet.xz().distance(pair[1].xz()) > LOOK_AHEAD {
                let velocity = SPEED * (pair[1] - feet).xz().normalize();
                let before = std::mem::replace(&mut feet, step(game, walker, velocity));
                let progress = (feet - before).xz().dot(velocity) / (SPEED * SPEED * STEP);
                assert!(progress > 0.5, "it snags at {feet}: {progress}");
                let gap = feet.y - height_along(points, feet.xz());
                assert!(
                    gap.abs() < TOLERANCE,
                    "it is {gap} m over the road at {feet}"
                );
            }
        }
        game.app.world_mut().despawn(walker);
    }
}

/// Runs until physics has taken one step, and gives the walker's feet.
fn step(game: &mut Game, walker: Entity, velocity: Vec2) -> Vec3 {
    game.app
        .world_mut()
        .get_mut::<Walker>(walker)
        .unwrap()
        .velocity = velocity;
    game.run_until("the colliders", |game| game.status().colliders_ready);
    game.app
        .world()
        .get::<Transform>(walker)
        .unwrap()
        .translation
}

/// The height of the line through `points`, where it is nearest to `place`.
fn height_along(points: &[Vec3], place: Vec2) -> f32 {
    let nearest = points.windows(2).map(|pair| {
        let (from, along) = (pair[0].xz(), (pair[1] - pair[0]).xz());
        let share = (place - from).dot(along) / along.length_squared();
        pair[0].lerp(pair[1], share.clamp(0.0, 1.0))
    });
    let distance = |point: &Vec3| point.xz().distance(place);
    nearest
        .min_by(|a, b| distance(a).total_cmp(&distance(b)))
        .unwrap()
        .y
}

#[test]
fn a_capsule_crosses_a_bridge_and_seams_without_a_snag() {
    let project = Project::new(
        "Grid(
            size: (128, 128),
            control: Heights([[50, 54], [46, 50]]),
            levels: 6,
            layers: [
                Raise(height: -12, mask: Rectangle(center: (64, 64), size: (24, 200))),
                Road(points: [(8, 40), (120, 90)], width: 6, bridge_above: 3),
            ],
            output: (tile: 16, lods: [MaxError(0.1)]),
        )",
    );
    let road = &project.json("land.json")["ways"][0];
    assert_eq!(road["spans"][0]["kind"], "bridge");
    let points: Vec<[f32; 3]> = serde_json::from_value(road["points"].clone()).unwrap();
    let points: Vec<_> = points.into_iter().map(Vec3::from).collect();
    drive_both_ways(&mut without_a_camera(Game::new(&project)), &points);
}

#[test]
fn a_fence_and_a_house_stop_a_capsule() {
    let project = Project::new(HAMLET);
    let mut game = without_a_camera(Game::new(&project));
    let inn = game.placements("inn")[0].transform.translation;
    let start = Transform::from_translation(inn + vec3(0.0, 4.0, 17.0));
    let walker = game.app.world_mut().spawn((Walker::default(), start)).id();
    // The inn is 6 m deep, and the fence runs along z = 80.
    for (heading, stop) in [(Vec2::NEG_Y, 48.0..49.5), (Vec2::Y, 79.0..80.0)] {
        let feet = (0..200)
            .map(|_| step(&mut game, walker, SPEED * heading))
            .last()
            .unwrap();
        assert!(stop.contains(&feet.z), "{feet}");
    }
}
