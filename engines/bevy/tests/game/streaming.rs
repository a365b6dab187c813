use bevy::prelude::*;
use bevy_orogen::{NeedsColliders, Part, Terrain, TerrainCollider, TerrainPiece};

use crate::game::{Game, NORTH_WEST, SOUTH_EAST};
use crate::project::{HAMLET, Project, VALLEY, paged_valley};

#[test]
fn tiles_come_and_go_with_the_camera() {
    let project = Project::new(VALLEY);
    let mut game = Game::new(&project);
    game.settings().view_distance = 140.0;
    game.settings().pixel_error = 0.0;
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
    game.settle_checking(|game| assert_eq!(game.covered(4), 16));
    assert!(game.shown([0, 0]).unwrap().contains("_lod"));
    assert_eq!(game.shown([3, 3]).unwrap(), "land_x3_z3.glb");
}

#[test]
fn the_whole_terrain_shows_at_once_and_stays_whole_through_its_pages() {
    let project = Project::new(&paged_valley());
    assert!(
        project
            .json("land_stream.json")
            .to_string()
            .contains(r#""page""#)
    );
    let mut game = Game::new(&project);
    game.settings().collider_distance = 0.0;
    game.run_until("any ground", |game| game.covered(16) > 0);
    assert!(game.tiles(Part::Ground).is_empty());
    for (place, tile) in [(NORTH_WEST, [0, 0]), (SOUTH_EAST, [15, 15])] {
        game.go_to(place);
        game.settle_checking(|game| assert_eq!(game.covered(16), 256));
        assert!(game.shown(tile).is_some());
    }
    game.go_to(Vec3::Y * 9000.0);
    game.settle_checking(|game| assert_eq!(game.covered(16), 256));
    assert!(game.tiles(Part::Ground).is_empty());
}

#[test]
fn an_observer_gives_a_piece_the_games_material() {
    type Plain = MeshMaterial3d<StandardMaterial>;
    let project = Project::new(VALLEY);
    let mut game = Game::new(&project);
    let own = MeshMaterial3d(game.app.world_mut().add_asset(StandardMaterial::default()));
    let given = own.clone();
    game.app.add_observer(
        move |added: On<Add, TerrainPiece>,
              pieces: Query<&TerrainPiece>,
              mut commands: Commands| {
            if pieces.get(added.entity).unwrap().part == Part::Water {
                commands.entity(added.entity).insert(given.clone());
            }
        },
    );
    game.go_to(SOUTH_EAST);
    game.settle();
    let [water, ground] = [Part::Water, Part::Ground].map(|part| game.pieces(part)[0].1);
    assert_eq!(game.app.world().get::<Plain>(water), Some(&own));
    assert_eq!(game.app.world().get::<Plain>(ground), None);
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
    game.settings().pixel_error = 0.0;

    for (camera, tile) in [(NORTH_WEST, "x0_z0"), (SOUTH_EAST, "x3_z3")] {
        game.go_to(camera);
        game.settle();
        let mut expected = pines(&project, tile);
        expected.retain(|pine| pine.translation.distance(camera) <= 100.0);
        let world = game.app.world_mut();
        let mut scenes = world.query_filtered::<&GlobalTransform, With<WorldAssetRoot>>();
        assert!(!expected.is_empty());
        assert_eq!(scenes.iter(world).count(), expected.len());
        for scene in scenes.iter(world) {
            let is_same =
                |pine: &Transform| scene.affine().abs_diff_eq(pine.compute_affine(), 1e-4);
            assert!(expected.iter().any(is_same));
        }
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
    let project = Project::new(HAMLET);
    let mut game = Game::new(&project);
    game.settle();
    let world = game.app.world_mut();
    world.entity_mut(game.terrain).remove::<Terrain>();
    game.run_until("the meshes to go", |game| {
        game.app.world().resource::<Assets<Mesh>>().is_empty()
    });
    assert!(game.app.world().get::<Children>(game.terrain).is_none());
}
