//! The forms that a recipe's `output` can give a terrain.

use bevy::prelude::*;
use bevy_orogen::{GroundMaps, Part};

use crate::game::Game;
use crate::models::instances;
use crate::project::{HAMLET, Project};

fn settled(project: &Project, manifest: &str, place: Vec3) -> Game {
    let mut game = Game::at(project.asset_plugin(), manifest);
    game.go_to(place);
    game.settings().pixel_error = 0.0;
    game.settle();
    assert_eq!(game.status().errors, [""; 0], "{manifest}");
    game
}

#[test]
fn the_smallest_files_give_the_same_level() {
    let small = HAMLET.replace(
        "output: (",
        "output: (quantize: true, compress: true, placements: Binary, color: Splat, ",
    );
    let project = Project::with_files(&[("plain.ron", HAMLET), ("small.ron", &small)]);
    let [mut plain, mut small] = ["plain", "small"].map(|name| {
        settled(
            &project,
            &format!("terrain/{name}/{name}_stream.json"),
            Vec3::splat(40.0),
        )
    });
    for point in (0..40).map(|step| vec2(3.1, 2.9) * step as f32 + 1.0) {
        assert!(
            (plain.height(point).unwrap() - small.height(point).unwrap()).abs() < 0.11,
            "{point}"
        );
        assert_eq!(small.material(point).as_deref(), Some("meadow"));
    }
    let [ours, theirs] = [&mut plain, &mut small].map(|game| instances(game, "conifer"));
    assert!(!ours.is_empty() && ours.len() == theirs.len());
    assert!(
        ours.iter()
            .zip(theirs)
            .all(|(a, b)| a.0.distance(b.0) < 0.11)
    );
    let [ours, theirs] = [&mut plain, &mut small].map(house_bounds);
    assert!(ours.iter().zip(theirs).all(|(a, b)| a.distance(b) < 0.01));
}

fn house_bounds(game: &mut Game) -> [Vec3; 2] {
    let world = game.app.world_mut();
    let mut batches = world.query::<(&Name, &Mesh3d)>();
    let houses = batches
        .iter(world)
        .filter(|(name, _)| name.contains("house"));
    let meshes = houses.map(|(_, mesh)| world.resource::<Assets<Mesh>>().get(mesh).unwrap());
    let vertices = meshes.flat_map(|mesh| {
        mesh.attribute(Mesh::ATTRIBUTE_POSITION)
            .unwrap()
            .as_float3()
            .unwrap()
    });
    vertices.fold([Vec3::MAX, Vec3::MIN], |[min, max], &it| {
        [min.min(it.into()), max.max(it.into())]
    })
}

#[test]
fn every_kind_of_output_shows_and_collides() {
    let materials = |count| {
        let each = (0..count).map(|it| format!(r#"(name: "m{it}", color: (9, 9, {it}), mask: Circle(center: ({}, 30), radius: 1.5))"#, 2 * it));
        format!(
            r#"materials: [(name: "base", color: (1, 2, 3)), {}],"#,
            each.collect::<Vec<_>>().join(", ")
        )
    };
    let grid = |rest: &str| {
        format!("Grid(size: (64, 64), control: Heights([[7, 7], [7, 7]]), levels: 5, {rest})")
    };
    let recipes = [
        ("bare", grid("")),
        (
            "Völs am Schlern",
            grid("output: (format: Gltf, tile: 16, lods: [Step(2)], normal_map: true)"),
        ),
        (
            "river_stream",
            grid("output: (normals: Flat, seams: Skirts, tile: 16)"),
        ),
        ("many", grid(&materials(31))),
        ("unseen", grid("output: (lods: [], collider: Step(1))")),
    ];
    let names = recipes.each_ref().map(|(name, _)| format!("{name}.ron"));
    let files: Vec<_> = names
        .iter()
        .zip(&recipes)
        .map(|(name, (_, text))| (&**name, &**text))
        .collect();
    let project = Project::with_files(&files);
    for (name, _) in recipes {
        let mut game = settled(
            &project,
            &format!("terrain/{name}/{name}.json"),
            Vec3::splat(20.0),
        );
        assert_eq!(game.height(vec2(20.0, 30.0)), Some(7.0), "{name}");
        assert!(game.status().colliders_ready && !game.tiles(Part::GroundCollider).is_empty());
        assert_eq!(game.tiles(Part::Ground).is_empty(), name == "unseen");
        assert_eq!(
            game.material(vec2(60.0, 30.0)).as_deref(),
            (name == "many").then_some("m30")
        );
    }
}

#[test]
fn meshes_and_profiles_show() {
    let project = Project::with_files(&[
        ("stack.ron", include_str!("../../../../pipeline/stack.ron")),
        ("trail.ron", include_str!("../../../../pipeline/trail.ron")),
    ]);
    for name in ["stack", "trail"] {
        let mut game = settled(&project, &format!("terrain/{name}/{name}.json"), Vec3::ZERO);
        let manifest = std::fs::read(project.assets().join(format!("terrain/{name}/{name}.json")));
        let manifest: serde_json::Value = serde_json::from_slice(&manifest.unwrap()).unwrap();
        assert_eq!(
            game.tiles(Part::Ground).len(),
            manifest["tiles"].as_array().unwrap().len()
        );
    }
}

#[test]
fn ground_appears_together_with_its_baked_colours() {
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
    game.run_until("the ground", |game| game.covered(1) == 1);
    let (_, ground) = game.pieces(Part::Ground)[0];
    let world = game.app.world();
    let maps = world.get::<GroundMaps>(ground).unwrap();
    let image = world.resource::<Assets<Image>>().get(&maps.color).unwrap();
    let texel = image.get_color_at(4, 4).unwrap().to_srgba();
    assert_eq!(texel.to_u8_array_no_alpha(), [96, 124, 62]);
}

#[test]
fn a_region_65_km_from_the_origin_keeps_its_millimetres() {
    let project = Project::new(
        "Grid(
            size: (65536, 65536),
            control: Heights([[-8160, 32], [-8160, 32]]),
            levels: 14,
            region: (from: (65280, 65280), size: (256, 256)),
            output: (tile: 32),
        )",
    );
    let mut game = Game::new(&project);
    // The game keeps its camera near the origin.
    let moved = Transform::from_xyz(-65_280.0, 0.0, -65_280.0);
    game.app.world_mut().entity_mut(game.terrain).insert(moved);
    game.go_to(vec3(100.0, 20.0, 100.0));
    game.settle();
    let [near, next] = [100.0, 100.002].map(|x| game.height(vec2(x, 100.0)).unwrap());
    assert!(
        ((next - near) / 0.002 - 0.125).abs() < 0.01,
        "{near}, {next}"
    );
}
