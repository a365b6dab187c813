use bevy::prelude::*;
use bevy_orogen::{NeedsColliders, Part, Terrain, TerrainCollider, TerrainPiece};

use crate::game::{Game, NORTH_WEST, SOUTH_EAST};
use crate::project::{Project, VALLEY};

#[test]
fn tiles_come_and_go_with_the_camera() {
    let project = Project::new(VALLEY);
    let mut game = Game::new(&project);
    game.settings().view_distance = 140.0;
    game.settle();
    assert_eq!(game.tiles(Part::Ground), [[0, 0], [1, 0], [0, 1]]);
    assert_eq!(game.tiles(Part::Roads), [[0, 0], [1, 0]]);

    game.go_to(SOUTH_EAST);
    game.settle();
    assert_eq!(game.tiles(Part::Ground), [[3, 2], [2, 3], [3, 3]]);
    assert_eq!(game.tiles(Part::Water), [[3, 2], [2, 3], [3, 3]]);
    assert!(game.tiles(Part::Roads).is_empty());
}

#[test]
fn levels_follow_the_camera_and_no_tile_blinks() {
    let project = Project::new(VALLEY);
    let mut game = Game::new(&project);
    game.settle();
    assert_eq!(game.shown([0, 0]).unwrap(), "land_x0_z0.glb");
    assert!(game.shown([3, 3]).unwrap().contains("_lod"));

    game.go_to(SOUTH_EAST);
    game.settle_checking(|game| assert_eq!(game.tiles(Part::Ground).len(), 16));
    assert!(game.shown([0, 0]).unwrap().contains("_lod"));
    assert_eq!(game.shown([3, 3]).unwrap(), "land_x3_z3.glb");
}

#[test]
fn colliders_lie_around_cameras_and_bodies() {
    let project = Project::new(VALLEY);
    let mut game = Game::new(&project);
    game.settings().collider_distance = 50.0;
    let body = (NeedsColliders, Transform::from_translation(SOUTH_EAST));
    game.app.world_mut().spawn(body);
    game.settle();
    assert_eq!(game.tiles(Part::GroundCollider), [[0, 0], [3, 3]]);
    assert_eq!(game.tiles(Part::RoadsCollider), [[0, 0]]);

    let (_, entity) = game.pieces(Part::GroundCollider)[1];
    let entity = game.app.world().entity(entity);
    let collider = entity.get::<TerrainCollider>().unwrap();
    assert_eq!(collider.vertices().len(), 33 * 33);
    assert_eq!(collider.triangles().len(), 2 * 32 * 32);
    let transform = entity.get::<GlobalTransform>().unwrap();
    assert_eq!(transform.translation(), Vec3::new(384.0, 0.0, 384.0));
}

#[test]
fn the_games_scenes_stand_at_the_placements_near_the_camera() {
    let project = Project::new(VALLEY);
    let mut game = Game::new(&project);
    let pine = game
        .app
        .world_mut()
        .add_asset(WorldAsset::new(World::new()));
    game.settings().scenes.insert("pine".into(), pine);
    game.settings().scatter_distance = 100.0;

    for (camera, tile) in [(NORTH_WEST, "x0_z0"), (SOUTH_EAST, "x3_z3")] {
        game.go_to(camera);
        game.settle();
        let mut expected = pines(&project, tile);
        expected.retain(|pine| pine.translation.distance(camera) <= 100.0);
        let world = game.app.world_mut();
        let mut scenes = world.query_filtered::<&Transform, With<WorldAssetRoot>>();
        assert!(!expected.is_empty());
        assert_eq!(scenes.iter(world).count(), expected.len());
        assert!(scenes.iter(world).all(|scene| expected.contains(scene)));
    }
}

fn pines(project: &Project, tile: &str) -> Vec<Transform> {
    let number = |value: &serde_json::Value| value.as_f64().unwrap() as f32;
    let transform = |pine: &serde_json::Value| Transform {
        translation: [0, 1, 2].map(|axis| number(&pine["position"][axis])).into(),
        rotation: Quat::from_rotation_y(number(&pine["rotation"]).to_radians()),
        scale: Vec3::splat(number(&pine["scale"])),
    };
    let scatter = project.json(&format!("land_{tile}_scatter.json"));
    let pines = scatter["pine"].as_array().unwrap();
    pines.iter().map(transform).collect()
}

#[test]
fn a_terrain_that_is_taken_away_leaves_nothing() {
    let project = Project::new(VALLEY);
    let mut game = Game::new(&project);
    game.settle();
    let world = game.app.world_mut();
    world.entity_mut(game.terrain).remove::<Terrain>();
    game.run_until("the meshes to go", |game| {
        game.app.world().resource::<Assets<Mesh>>().is_empty()
    });
    let world = game.app.world_mut();
    assert_eq!(world.query::<&TerrainPiece>().iter(world).count(), 0);
}

#[test]
fn an_untiled_gltf_with_baked_colours_shows_and_collides() {
    let project = Project::new(
        r#"Grid(
            size: (64, 64),
            control: Heights([[7, 7], [7, 7]]),
            levels: 3,
            materials: [(name: "grass", color: (96, 124, 62))],
            output: (format: Gltf, color: Baked, splat_maps: false),
        )"#,
    );
    let mut game = Game::new(&project);
    game.settle();
    assert_eq!(game.tiles(Part::GroundCollider), [[0, 0]]);
    assert_eq!(game.height(Vec2::new(20.0, 30.0)), Some(7.0));

    let (_, ground) = game.pieces(Part::Ground)[0];
    let world = game.app.world();
    let handle = world.get::<MeshMaterial3d<StandardMaterial>>(ground);
    let materials = world.resource::<Assets<StandardMaterial>>();
    let material = materials.get(handle.unwrap()).unwrap();
    let texture = material.base_color_texture.clone().unwrap();
    game.run_until("the colour map", |game| {
        game.app
            .world()
            .resource::<Assets<Image>>()
            .contains(&texture)
    });
    let images = game.app.world().resource::<Assets<Image>>();
    let image = images.get(&texture).unwrap();
    let texel = image.get_color_at(4, 4).unwrap().to_srgba();
    assert_eq!(texel.to_u8_array_no_alpha(), [96, 124, 62]);
}
