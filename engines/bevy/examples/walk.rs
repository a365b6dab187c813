//! Walks the showcase with the arrow keys. Run `orogen watch showcase` in the repository first.

use bevy::prelude::*;
use bevy_orogen::{OrogenPlugin, Terrain, TerrainHeights};

const START: Transform = Transform::from_xyz(3945.0, 0.0, 5110.0);
const SKY: Color = Color::srgb(0.66, 0.78, 0.92);

fn main() -> AppExit {
    let assets = AssetPlugin {
        file_path: "../../assets".into(),
        ..default()
    };
    App::new()
        .add_plugins((DefaultPlugins.set(assets), OrogenPlugin))
        .insert_resource(ClearColor(SKY))
        .add_systems(Startup, set_up)
        .add_systems(Update, walk)
        .run()
}

fn set_up(mut commands: Commands, assets: Res<AssetServer>) {
    let scene = |mesh: Mesh, red, green, blue| {
        let material = assets.add(StandardMaterial::from(Color::srgb(red, green, blue)));
        let mut world = World::new();
        world.spawn((Mesh3d(assets.add(mesh)), MeshMaterial3d(material)));
        assets.add(WorldAsset::new(world))
    };
    let spruce = scene(Cone::new(5.0, 24.0).into(), 0.1, 0.2, 0.1);
    let house = scene(Cuboid::new(7.0, 9.0, 9.0).into(), 0.8, 0.7, 0.6);
    let land = Terrain::new(assets.load("terrain/showcase/showcase.json"));
    commands.spawn(land.with_scene("spruce", spruce).with_scene("house", house));

    let sun = Transform::default().looking_to(Vec3::new(0.7, -0.6, -0.3), Vec3::Y);
    commands.spawn((DirectionalLight::default(), sun));
    let haze = DistanceFog {
        color: SKY,
        falloff: FogFalloff::from_visibility(30_000.0),
        ..default()
    };
    commands.spawn((Camera3d::default(), haze, START));
}

fn walk(
    mut eye: Single<&mut Transform, With<Camera>>,
    keys: Res<ButtonInput<KeyCode>>,
    heights: TerrainHeights,
    time: Res<Time>,
) {
    let held = |key| f32::from(keys.pressed(key)) * time.delta_secs();
    eye.rotate_y(held(KeyCode::ArrowLeft) - held(KeyCode::ArrowRight));
    let step = eye.forward() * 20.0 * (held(KeyCode::ArrowUp) - held(KeyCode::ArrowDown));
    eye.translation += step;
    let underfoot = heights.below(eye.translation);
    if let Some(ground) = underfoot.or_else(|| heights.at(eye.translation.xz())) {
        eye.translation.y = ground + 1.8;
    }
}
