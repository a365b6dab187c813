//! The height and the material at a point, from what is loaded.

use std::sync::Arc;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use crate::content::{Hit, Maps, Trimesh};
use crate::piece::TerrainCollider;

/// The triangles of a piece that can be stood on.
#[derive(Component)]
pub(crate) struct Walkable(pub(crate) Arc<Trimesh>);

/// The maps of a terrain's tiles that are shown or have colliders, each after its area.
#[derive(Component, Default)]
pub(crate) struct TileMaps(pub(crate) Vec<(Rect, Arc<Maps>)>);

type Placed = (&'static Walkable, &'static GlobalTransform);

/// The heights of every terrain's ground, rock and roads, in world coordinates.
///
/// They come from the colliders where those are loaded, and else from the level that is shown.
/// There is none in a hole, off the terrain, or where nothing has loaded yet.
#[derive(SystemParam)]
pub struct TerrainHeights<'w, 's> {
    colliders: Query<'w, 's, Placed, With<TerrainCollider>>,
    shown: Query<'w, 's, Placed, Without<TerrainCollider>>,
    maps: Query<'w, 's, (&'static TileMaps, &'static GlobalTransform)>,
}

impl TerrainHeights<'_, '_> {
    /// The height of the topmost surface at (x, z).
    pub fn at(&self, point: Vec2) -> Option<f32> {
        self.below(Vec3::new(point.x, f32::INFINITY, point.y))
    }

    /// The height of the first surface at or under `point`, which may be in a cave or a tunnel, or
    /// under a bridge.
    pub fn below(&self, point: Vec3) -> Option<f32> {
        highest_below(point, self.colliders).or_else(|| highest_below(point, self.shown))
    }

    /// The name of the material with the largest share of the ground at (x, z), whatever road or
    /// water lies over it. It needs the splat maps, which a far tile does not have.
    pub fn material(&self, point: Vec2) -> Option<&str> {
        self.at(point)?;
        self.maps.iter().find_map(|(tiles, transform)| {
            let from_world = transform.affine().inverse();
            let local = from_world
                .transform_point3(vec3(point.x, 0.0, point.y))
                .xz();
            let (area, maps) = tiles.0.iter().find(|(area, _)| area.contains(local))?;
            maps.material_at((local - area.min) / area.size())
        })
    }
}

fn highest_below<'a>(
    point: Vec3,
    pieces: impl IntoIterator<Item = (&'a Walkable, &'a GlobalTransform)>,
) -> Option<f32> {
    let heights = pieces.into_iter().flat_map(|(walkable, transform)| {
        let from_world = transform.affine().inverse();
        let local = from_world.transform_point3(point.with_y(0.0));
        let in_world = move |hit: Hit| transform.transform_point(local.with_y(hit.height)).y;
        walkable.0.hits(local.xz()).map(in_world)
    });
    heights.filter(|&height| height <= point.y).reduce(f32::max)
}
