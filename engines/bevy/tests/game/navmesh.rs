//! The navmesh, given to the A* of the crate `pathfinding`.

use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy_orogen::{NavmeshArea, NeedsColliders, Part, TerrainNavmesh};
use pathfinding::prelude::astar;

use crate::game::Game;
use crate::project::Project;

pub(crate) const GORGE: &str = include_str!("../../../godot/pipeline/gorge.ron");
/// On either side of the gorge, and off the road.
const WEST: Vec3 = vec3(40.0, 50.0, 30.0);
const EAST: Vec3 = vec3(220.0, 50.0, 170.0);

#[test]
fn a_path_crosses_the_gorge_by_the_bridge_and_follows_it_when_it_is_moved() {
    let project = Project::new(GORGE);
    let mut game = Game::new(&project);
    game.settle();
    check_crossing(&mut game, 100.0);

    let before = game.pieces(Part::Navmesh);
    project.save(&GORGE.replace(", 100)", ", 80)"));
    project.build();
    game.run_until("the new navmesh", |game| {
        game.pieces(Part::Navmesh) != before
    });
    check_crossing(&mut game, 80.0);
    let after = game.pieces(Part::Navmesh);
    assert!(after.iter().any(|piece| before.contains(piece)));
}

#[test]
fn the_navmesh_is_kept_around_a_body_and_marks_the_lakes_shallows() {
    let project = Project::new(GORGE);
    let mut game = Game::new(&project);
    game.settings().navmesh_distance = 10.0;
    let world = game.app.world_mut();
    world.despawn(game.camera);
    world.spawn((NeedsColliders, Transform::from_xyz(30.0, 50.0, 220.0)));
    game.settle();
    assert_eq!(game.tiles(Part::Navmesh), [[0, 3]]);
    let mut shallows = triangles(&mut game);
    shallows.retain(|it| it.area == NavmeshArea::Shallows);
    assert!(!shallows.is_empty());
    for triangle in shallows {
        // They lie in the lake's rim and its outlet, which are sunk into the plateau.
        let middle = triangle.middle();
        let from_lake = middle.xz().distance(vec2(50.0, 200.0));
        assert!(from_lake > 15.0 && middle.y < 49.9, "{middle}");
    }
}

/// In world coordinates.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Triangle {
    corners: [Vec3; 3],
    area: NavmeshArea,
}

impl Triangle {
    fn middle(&self) -> Vec3 {
        self.corners.iter().sum::<Vec3>() / 3.0
    }

    /// Each from one end to the other, as the bits of their coordinates.
    fn edges(&self) -> [[[u32; 3]; 2]; 3] {
        let [a, b, c] = self.corners.map(|it| it.to_array().map(f32::to_bits));
        [[a, b], [b, c], [c, a]]
    }
}

/// By their tiles' rows and then columns.
pub(crate) fn triangles(game: &mut Game) -> Vec<Triangle> {
    let mut all = Vec::new();
    for (_, entity) in game.pieces(Part::Navmesh) {
        let entity = game.app.world().entity(entity);
        let (navmesh, place) = entity.components::<(&TerrainNavmesh, &GlobalTransform)>();
        let corner = |index: u32| place.transform_point(navmesh.vertices()[index as usize]);
        for (indices, &area) in navmesh.triangles().iter().zip(navmesh.areas()) {
            let corners = indices.map(corner);
            all.push(Triangle { corners, area });
        }
    }
    all
}

/// `bridge` is the z of its middle.
fn check_crossing(game: &mut Game, bridge: f32) {
    let path = find_path(&triangles(game), WEST, EAST).expect("a way over the gorge");
    let is_over_gorge = |it: &&Triangle| (it.middle().x - 128.0).abs() < 13.0;
    let crossing: Vec<_> = path.iter().filter(is_over_gorge).collect();
    assert!(!crossing.is_empty());
    for triangle in crossing {
        let from_deck = triangle.middle().yz() - vec2(50.0, bridge);
        assert!(from_deck.length() < 3.0, "{triangle:?}");
        assert_eq!(triangle.area, NavmeshArea::Road);
    }
}

/// The triangles that lead from the one nearest `from` to the one nearest `to`.
fn find_path(all: &[Triangle], from: Vec3, to: Vec3) -> Option<Vec<Triangle>> {
    let mut owners = HashMap::new();
    for (index, triangle) in all.iter().enumerate() {
        owners.extend(triangle.edges().map(|edge| (edge, index)));
    }
    let centimetres = |index: usize, to: Vec3| (100.0 * all[index].middle().distance(to)) as u32;
    let nearest = |point| (0..all.len()).min_by_key(|&index| centimetres(index, point));
    let (start, goal) = (nearest(from)?, nearest(to)?);
    let neighbours = |&index: &usize| {
        let across = all[index].edges().map(|[a, b]| owners.get(&[b, a]));
        let step = move |&next: &usize| (next, centimetres(index, all[next].middle()));
        across.into_iter().flatten().map(step)
    };
    let estimate = |&index: &usize| centimetres(index, all[goal].middle());
    let (path, _) = astar(&start, neighbours, estimate, |&index| index == goal)?;
    Some(path.into_iter().map(|index| all[index]).collect())
}
