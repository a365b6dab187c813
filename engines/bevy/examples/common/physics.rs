//! Gives Rapier a terrain's colliders, and walks a capsule over them.

use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy_orogen::{NeedsColliders, OrogenSystems, TerrainCollider, TerrainStatus};
use rapier3d::control::{CharacterAutostep, CharacterLength, KinematicCharacterController};
use rapier3d::prelude::{
    Capsule, ColliderBuilder, ColliderHandle, PhysicsWorld, Pose, Rotation, TriMeshFlags,
};

const RADIUS: f32 = 0.35;
const HEIGHT: f32 = 1.8;
/// The highest kerb that a walker climbs, in metres.
const KERB: f32 = 0.35;
const GRAVITY: f32 = 9.8;

/// A character whose `Transform` is at its feet.
#[derive(Component, Default)]
#[require(NeedsColliders)]
pub(crate) struct Walker {
    /// Along x and z, in metres a second.
    pub(crate) velocity: Vec2,
    fall_speed: f32,
}

#[derive(Resource, Default)]
struct Physics {
    world: PhysicsWorld,
    handles: HashMap<Entity, ColliderHandle>,
}

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Physics>()
        .add_observer(add_collider)
        .add_observer(remove_collider)
        .add_systems(
            Update,
            step.after(OrogenSystems).run_if(colliders_are_ready),
        );
}

fn colliders_are_ready(terrains: Query<&TerrainStatus>) -> bool {
    !terrains.is_empty() && terrains.iter().all(|status| status.colliders_ready)
}

fn add_collider(
    added: On<Add, TerrainCollider>,
    meshes: Query<(&TerrainCollider, &GlobalTransform)>,
    mut physics: ResMut<Physics>,
) -> Result {
    let (mesh, place) = meshes.get(added.entity)?;
    let vertices = mesh
        .vertices()
        .iter()
        .map(|vertex| vertex.to_array().into());
    let flags = TriMeshFlags::FIX_INTERNAL_EDGES;
    let shape =
        ColliderBuilder::trimesh_with_flags(vertices.collect(), mesh.triangles().to_vec(), flags)?;
    let rotation = Rotation::from_array(place.rotation().to_array());
    let pose = Pose::from_parts(place.translation().to_array().into(), rotation);
    let handle = physics.world.insert_collider(shape.position(pose), None);
    physics.handles.insert(added.entity, handle);
    Ok(())
}

fn remove_collider(removed: On<Remove, TerrainCollider>, mut physics: ResMut<Physics>) {
    if let Some(handle) = physics.handles.remove(&removed.entity) {
        physics.world.remove_collider(handle);
    }
}

fn step(
    mut walkers: Query<(&mut Walker, &mut Transform)>,
    mut physics: ResMut<Physics>,
    time: Res<Time>,
) {
    physics.world.step();
    let controller = KinematicCharacterController {
        autostep: Some(CharacterAutostep {
            max_height: CharacterLength::Absolute(KERB),
            ..default()
        }),
        ..default()
    };
    let capsule = Capsule::new_y(HEIGHT / 2.0 - RADIUS, RADIUS);
    let (seconds, queries) = (time.delta_secs(), physics.world.query_pipeline());
    for (mut walker, mut feet) in &mut walkers {
        let wish = vec3(walker.velocity.x, -walker.fall_speed, walker.velocity.y) * seconds;
        let middle = feet.translation + Vec3::Y * HEIGHT / 2.0;
        let pose = Pose::from_translation(middle.to_array().into());
        let moved = controller.move_shape(
            seconds,
            &queries,
            &capsule,
            &pose,
            wish.to_array().into(),
            |_| {},
        );
        feet.translation += Vec3::from(moved.translation.to_array());
        walker.fall_speed = if moved.grounded {
            0.0
        } else {
            walker.fall_speed + GRAVITY * seconds
        };
    }
}
