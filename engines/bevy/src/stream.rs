//! Keeps a terrain's entities in step with its viewers, its settings and its manifest.
//!
//! Whenever any of those changes or a load ends, one *pass* asks the cache for all that is wanted,
//! and shows what is there.

mod colliders;
mod navmeshes;
mod pieces;
mod scenes;

use std::sync::Arc;

use bevy::asset::LoadState;
use bevy::ecs::query::QueryData;
use bevy::prelude::*;

use self::colliders::Colliders;
use self::navmeshes::Navmeshes;
use self::pieces::Pieces;
use self::scenes::Scenes;
use crate::cache::Cache;
use crate::heights::TileMaps;
use crate::instances::{InstanceAssets, Instances};
use crate::manifest::{Description, Manifest};
use crate::named::Requests;
use crate::pass::Pass;
use crate::shading::{Palette, Surfaces};
use crate::shown::Shown;
use crate::spawner::Spawner;
use crate::terrain::{Terrain, TerrainStatus};
use crate::viewers::Viewers;

/// One part in this many of the budget is kept free, to load a piece beside the one it replaces.
const SPARE: u64 = 8;

#[derive(Component, Default)]
#[require(Viewers, Palette, Surfaces, Requests, TileMaps)]
pub(crate) struct Streamer {
    /// From the last manifest that loaded.
    description: Option<Arc<Description>>,
    cache: Cache,
    colliders: Colliders,
    navmeshes: Navmeshes,
    shown: Shown,
    pieces: Pieces,
    instances: Instances,
    scenes: Scenes,
    needs_pass: bool,
}

#[derive(QueryData)]
#[query_data(mutable)]
pub(crate) struct Streamed {
    entity: Entity,
    terrain: Ref<'static, Terrain>,
    viewers: Ref<'static, Viewers>,
    palette: &'static Palette,
    surfaces: &'static mut Surfaces,
    requests: &'static mut Requests,
    maps: &'static mut TileMaps,
    streamer: &'static mut Streamer,
    status: &'static mut TerrainStatus,
}

pub(crate) fn stream(
    mut terrains: Query<Streamed>,
    mut commands: Commands,
    mut stores: InstanceAssets,
    manifests: Res<Assets<Manifest>>,
    transforms: TransformHelper,
    server: Res<AssetServer>,
    time: Res<Time<Real>>,
) {
    for mut item in &mut terrains {
        let mut spawner = Spawner {
            commands: commands.reborrow(),
            terrain: item.entity,
            transform: transforms
                .compute_global_transform(item.entity)
                .unwrap_or_default(),
        };
        let is_rebuilt = item.streamer.adopt(manifests.get(&item.terrain.manifest));
        let is_batched = item
            .streamer
            .instances
            .show_finished(&mut stores, &mut spawner);
        let is_changed =
            item.terrain.is_changed() || item.viewers.is_changed() || item.requests.is_changed();
        if is_rebuilt || is_batched || is_changed || item.streamer.needs_pass {
            item.pass(&mut spawner, &server);
        }
        // Last, so that the assets of what has loaded are there by the next pass.
        let streamer = &mut *item.streamer;
        streamer.needs_pass |= streamer.cache.poll(time.elapsed(), &server);
        let status = streamer.status(server.load_state(&item.terrain.manifest));
        item.status.set_if_neq(status);
    }
}

impl StreamedItem<'_, '_> {
    fn pass(&mut self, spawner: &mut Spawner, server: &AssetServer) {
        let streamer = &mut *self.streamer;
        let Some(description) = &streamer.description else {
            return;
        };
        let budget = self.terrain.memory_budget;
        let planned = budget - budget / SPARE;
        streamer.cache.begin_pass();
        let mut pass = Pass {
            terrain: &self.terrain,
            description,
            viewers: &self.viewers,
            cache: &mut streamer.cache,
            limit: planned,
        };
        streamer.colliders.update(&mut pass, spawner);
        streamer.navmeshes.update(&mut pass, spawner);
        self.requests.answer(&mut pass);
        let has_more_scenes = streamer.scenes.update(&streamer.shown, &mut pass, spawner);

        // Art takes at most half of what is left, so that the ground is never starved.
        pass.limit = planned.midpoint(pass.cache.wanted_bytes()).min(planned);
        self.surfaces.update(&streamer.shown, &mut pass);
        streamer.instances.load(&mut pass, spawner);

        pass.limit = planned;
        let shown_before = streamer.shown.key();
        streamer.shown.update(&mut pass);
        pass.cache.sweep();
        pass.cache.start_loads(budget, server);
        while (pass.cache.is_stuck() || pass.cache.bytes() > budget)
            && streamer.shown.drop_outdated()
        {
            pass.cache.sweep();
            pass.cache.start_loads(budget, server);
        }

        streamer
            .pieces
            .update(&streamer.shown, self.palette, spawner);
        streamer.instances.start(&streamer.shown, &pass);
        let maps = streamer.colliders.maps().chain(streamer.shown.tile_maps());
        self.maps.0 = maps.collect();
        // What has just been shown may give way in its turn.
        streamer.needs_pass = has_more_scenes || streamer.shown.key() != shown_before;
    }
}

/// Clears up after a [`Terrain`] that is taken off its entity.
pub(crate) fn stop(
    removed: On<Remove, Terrain>,
    mut terrains: Query<(&Streamer, &mut TerrainStatus)>,
    mut commands: Commands,
) {
    let Ok((streamer, mut status)) = terrains.get_mut(removed.entity) else {
        return;
    };
    *status = default();
    let drawn = streamer
        .pieces
        .entities()
        .chain(streamer.instances.entities());
    let others = streamer
        .colliders
        .entities()
        .chain(streamer.navmeshes.entities())
        .chain(streamer.scenes.entities());
    for entity in drawn.chain(others) {
        commands.entity(entity).try_despawn();
    }
    let mut terrain = commands.entity(removed.entity);
    terrain.try_remove::<(Streamer, Viewers, Palette, Surfaces, Requests, TileMaps)>();
}

impl Streamer {
    /// Tells whether `manifest` is a new one.
    fn adopt(&mut self, manifest: Option<&Manifest>) -> bool {
        let Some(Manifest(description)) = manifest else {
            return false;
        };
        let old = self.description.replace(description.clone());
        let is_new = old.is_none_or(|old| !Arc::ptr_eq(&old, description));
        if is_new {
            self.instances.invalidate();
        }
        is_new
    }

    fn status(&self, manifest: LoadState) -> TerrainStatus {
        let mut errors = self.cache.errors();
        if let LoadState::Failed(error) = &manifest {
            errors.push(error.to_string());
        }
        let is_busy = manifest.is_loading()
            || self.needs_pass
            || self.cache.is_loading()
            || self.instances.is_busy();
        TerrainStatus {
            settled: self.description.is_some() && !is_busy,
            colliders_ready: self.colliders.are_ready(),
            bytes: self.cache.bytes(),
            errors,
        }
    }
}
