//! Each frame: spawns what has loaded, plans again if anything changed, and starts more loads.

use std::sync::Arc;

use bevy::ecs::query::QueryData;
use bevy::prelude::*;

use crate::failures::Failures;
use crate::manifest::{Manifest, Tile};
use crate::palette::Palette;
use crate::plan::plan;
use crate::spawn::{Parent, Spawner};
use crate::store::Store;
use crate::terrain::{Terrain, TerrainStatus};
use crate::viewers::Viewers;

#[derive(Component, Default)]
pub(crate) struct Streamer {
    /// From the last manifest that loaded.
    tiles: Option<Arc<[Tile]>>,
    store: Store,
    failures: Failures,
}

#[derive(QueryData)]
#[query_data(mutable)]
pub(crate) struct Streamed {
    entity: Entity,
    terrain: Ref<'static, Terrain>,
    viewers: Ref<'static, Viewers>,
    transform: &'static GlobalTransform,
    palette: &'static Palette,
    streamer: &'static mut Streamer,
    status: &'static mut TerrainStatus,
}

pub(crate) fn stream(
    mut terrains: Query<Streamed>,
    mut spawner: Spawner,
    manifests: Res<Assets<Manifest>>,
    server: Res<AssetServer>,
    time: Res<Time<Real>>,
) {
    for mut item in &mut terrains {
        let streamer = &mut *item.streamer;
        let parent = Parent {
            entity: item.entity,
            transform: item.transform,
            palette: item.palette,
        };
        let has_failed = streamer.spawn_loaded(&parent, &mut spawner);
        let is_rebuilt = streamer.adopt(manifests.get(&item.terrain.manifest));
        let is_mended = streamer.failures.forget_mended(time.elapsed(), &server);
        let is_changed = item.terrain.is_changed() || item.viewers.is_changed();

        let commands = &mut spawner.commands;
        if has_failed || is_rebuilt || is_mended || is_changed {
            streamer.plan(&item.terrain, &item.viewers, commands);
        } else if item.status.settled {
            continue;
        }
        streamer.load(item.terrain.memory_budget, &server, commands);
        item.status.set_if_neq(streamer.status());
    }
}

/// Clears up after a [`Terrain`] that is taken off its entity.
pub(crate) fn stop(
    removed: On<Remove, Terrain>,
    mut terrains: Query<(&mut Streamer, &mut TerrainStatus)>,
    mut commands: Commands,
) {
    if let Ok((mut streamer, mut status)) = terrains.get_mut(removed.entity) {
        streamer.store.want(Vec::new(), &mut commands);
        *streamer = default();
        *status = default();
    }
}

impl Streamer {
    /// Tells whether any load failed.
    fn spawn_loaded(&mut self, parent: &Parent, spawner: &mut Spawner) -> bool {
        let mut has_failed = false;
        for (source, loaded) in self.store.take_loaded() {
            match loaded {
                Ok(piece) => {
                    let entity = spawner.spawn(piece, &source, parent);
                    self.store.hold(source, entity, &mut spawner.commands);
                }
                Err(error) => {
                    self.failures.add(source, &error);
                    has_failed = true;
                }
            }
        }
        has_failed
    }

    /// Tells whether `manifest` is a new one.
    fn adopt(&mut self, manifest: Option<&Manifest>) -> bool {
        let Some(Manifest { tiles, .. }) = manifest else {
            return false;
        };
        let is_same = |old: &Arc<[Tile]>| Arc::ptr_eq(old, tiles);
        if self.tiles.as_ref().is_some_and(is_same) {
            return false;
        }
        self.tiles = Some(tiles.clone());
        self.failures = default();
        true
    }

    fn plan(&mut self, terrain: &Terrain, viewers: &Viewers, commands: &mut Commands) {
        let tiles = self.tiles.as_deref().unwrap_or_default();
        let wanted = plan(tiles, terrain, viewers, &self.failures);
        self.store.want(wanted, commands);
    }

    fn load(&mut self, budget: u64, server: &AssetServer, commands: &mut Commands) {
        let missing = self.store.missing();
        let untried = missing.filter(|source| !self.failures.contains(source));
        let sources: Vec<_> = untried.cloned().collect();
        self.store.load(&sources, budget, server, commands);
    }

    fn status(&self) -> TerrainStatus {
        TerrainStatus {
            settled: self.tiles.is_some() && !self.store.is_loading(),
            bytes: self.store.bytes(),
            errors: self.failures.messages(),
        }
    }
}
