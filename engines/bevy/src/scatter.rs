//! Spawns the game's scenes at the placements near a camera.

use std::collections::BTreeMap;

use bevy::math::bounding::Aabb3d;
use bevy::prelude::*;
use serde::Deserialize;

use crate::error::Error;
use crate::terrain::Terrain;
use crate::viewers::Viewers;

/// A tile's scatter file: the placements of each rule, by its name.
#[derive(Component, Deserialize)]
pub(crate) struct Placements(BTreeMap<String, Vec<Placement>>);

#[derive(Deserialize)]
struct Placement {
    position: [f32; 3],
    /// Degrees about +Y.
    rotation: f32,
    scale: f32,
    /// The rotation and then the lean, as a quaternion.
    orientation: Option<[f32; 4]>,
    #[serde(skip)]
    spawned: Option<(Entity, AssetId<WorldAsset>)>,
}

pub(crate) fn populate(
    terrains: Query<(Ref<Terrain>, Ref<Viewers>)>,
    mut tiles: Query<(Entity, &ChildOf, &mut Placements)>,
    mut commands: Commands,
) {
    for (tile, child_of, mut placements) in &mut tiles {
        let Ok((terrain, viewers)) = terrains.get(child_of.parent()) else {
            continue;
        };
        if !(placements.is_added() || terrain.is_changed() || viewers.is_changed()) {
            continue;
        }
        for (rule, placements) in &mut placements.0 {
            let scene = terrain.scenes.get(rule);
            for placement in placements {
                let is_near = viewers.distance(placement.bounds()) <= terrain.scatter_distance;
                placement.show(scene.filter(|_| is_near), tile, &mut commands);
            }
        }
    }
}

impl Placements {
    pub(crate) fn parse(json: &[u8]) -> Result<Self, Error> {
        let mut placements: Self = serde_json::from_slice(json)?;
        placements.0.values_mut().for_each(Vec::shrink_to_fit);
        Ok(placements)
    }
}

impl Placement {
    fn show(&mut self, scene: Option<&Handle<WorldAsset>>, tile: Entity, commands: &mut Commands) {
        if self.spawned.map(|(_, shown)| shown) == scene.map(Handle::id) {
            return;
        }
        if let Some((entity, _)) = self.spawned.take() {
            commands.entity(entity).try_despawn();
        }
        if let Some(scene) = scene {
            let root = WorldAssetRoot(scene.clone());
            let entity = commands.spawn((root, self.transform(), ChildOf(tile))).id();
            self.spawned = Some((entity, scene.id()));
        }
    }

    fn bounds(&self) -> Aabb3d {
        Aabb3d::new(self.position, Vec3::ZERO)
    }

    fn transform(&self) -> Transform {
        let upright = Quat::from_rotation_y(self.rotation.to_radians());
        Transform {
            translation: self.position.into(),
            rotation: self.orientation.map_or(upright, Quat::from_array),
            scale: Vec3::splat(self.scale),
        }
    }
}
