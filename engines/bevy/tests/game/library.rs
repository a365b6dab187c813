//! A terrain in memory, beside the same one built.

use bevy::prelude::*;
use bevy_orogen::{Manifest, Part};

use crate::game::Game;
use crate::models::instances;
use crate::project::{HAMLET, Project};

#[test]
fn a_terrain_in_memory_has_the_pieces_of_its_build() {
    let project = Project::new(HAMLET);
    let (mut built, mut made) = (Game::new(&project), Game::new(&project));
    let server = made.app.world().resource::<AssetServer>().clone();
    let manifest = Manifest::from_library(orogen::Terrain::parse(HAMLET).unwrap(), &server);
    made.settings().manifest = server.add(manifest.unwrap());
    for game in [&mut built, &mut made] {
        game.go_to(vec3(40.0, 13.0, 62.0));
        game.settings().pixel_error = 0.0;
        game.settle();
        assert_eq!(game.status().errors, [""; 0]);
    }

    assert_eq!(made.shown([1, 1]).unwrap(), "x1_z1_lod0");
    for part in [
        Part::Ground,
        Part::Roads,
        Part::GroundCollider,
        Part::RoadsCollider,
        Part::ModelsCollider,
    ] {
        assert!(!built.tiles(part).is_empty());
        assert_eq!(made.tiles(part), built.tiles(part), "{part:?}");
    }
    for point in (0..40).map(|step| vec2(3.1, 2.9) * step as f32 + 1.0) {
        assert_eq!(made.height(point), built.height(point));
        assert_eq!(made.material(point), built.material(point));
    }
    for model in ["conifer", "house", "fence", "tuft"] {
        let [made, built] = [&mut made, &mut built].map(|game| instances(game, model));
        assert!(!built.is_empty() && made.len() == built.len(), "{model}");
        assert!(
            made.iter()
                .zip(built)
                .all(|(a, b)| a.0.distance(b.0) < 1e-3),
            "{model}"
        );
    }
    assert_eq!(made.placements("well"), built.placements("well"));
}

#[test]
fn the_examples_island_is_a_sound_recipe() {
    let island = orogen::Terrain::parse(include_str!("../../examples/island.ron")).unwrap();
    assert!(island.warnings().is_empty(), "{:?}", island.warnings());
    assert!(island.height(256.0, 280.0).unwrap() > 2.0);
}
