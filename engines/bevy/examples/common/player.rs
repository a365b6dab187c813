//! A player who starts at the marker `spawn`, and walks and turns with the arrow keys.

use bevy::prelude::*;
use bevy_orogen::{TerrainHeights, TerrainPlacements, TerrainStatus};

use crate::daylight;
use crate::physics::Walker;

const EYE_HEIGHT: f32 = 1.7;
/// In metres a second.
const SPEED: f32 = 8.0;
/// In radians a second.
const TURN_SPEED: f32 = 1.6;

/// The x and z to start at if the terrain has no marker.
#[derive(Resource)]
pub(crate) struct Start(pub(crate) Vec2);

#[derive(Component)]
struct Player;

type Arriving = (With<Player>, Without<Walker>);

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins(crate::physics::plugin).add_systems(
        Update,
        (
            arrive.run_if(not(any_with_component::<Player>)),
            land,
            steer,
        ),
    );
}

fn arrive(
    mut placements: TerrainPlacements,
    start: Res<Start>,
    mut images: ResMut<Assets<Image>>,
    mut commands: Commands,
) {
    let Some(markers) = placements.named("spawn") else {
        return;
    };
    let place = markers
        .first()
        .map_or(vec3(start.0.x, 0.0, start.0.y), |it| {
            it.transform.translation
        });
    let eye = (
        Camera3d::default(),
        daylight::sky(&mut images),
        Transform::from_xyz(0.0, EYE_HEIGHT, 0.0),
    );
    commands.spawn((
        Player,
        Transform::from_translation(place),
        Visibility::default(),
        children![eye],
    ));
    commands.spawn(daylight::sun(vec3(0.7, -0.6, -0.3)));
}

/// Stands the player on the ground, and lets physics take over once the colliders there are ready.
fn land(
    player: Single<(Entity, &mut Transform), Arriving>,
    status: Single<&TerrainStatus>,
    heights: TerrainHeights,
    mut commands: Commands,
) {
    let (entity, mut feet) = player.into_inner();
    if let Some(ground) = heights.at(feet.translation.xz()) {
        let has_arrived = (feet.translation.y - ground).abs() < 1.0;
        feet.translation.y = ground + 0.5;
        commands
            .entity(entity)
            .insert_if(Walker::default(), || has_arrived && status.colliders_ready);
    }
}

fn steer(
    player: Single<(&mut Walker, &mut Transform)>,
    keys: Res<ButtonInput<KeyCode>>,
    time: Res<Time>,
) {
    let (mut walker, mut feet) = player.into_inner();
    let axis = |more, less| f32::from(keys.pressed(more)) - f32::from(keys.pressed(less));
    feet.rotate_y(TURN_SPEED * axis(KeyCode::ArrowLeft, KeyCode::ArrowRight) * time.delta_secs());
    walker.velocity = SPEED * axis(KeyCode::ArrowUp, KeyCode::ArrowDown) * feet.forward().xz();
}
