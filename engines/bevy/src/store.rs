//! The pieces that a terrain holds or is loading. Together they never pass its budget.
//!
//! A piece stays until the one that replaces it has loaded, unless there is no room for both.

use std::sync::Arc;

use bevy::platform::collections::{HashMap, HashSet};
use bevy::prelude::*;
use bevy::tasks::futures::check_ready;
use bevy::tasks::{AsyncComputeTaskPool, Task};

use crate::error::FileError;
use crate::piece::{self, Piece};
use crate::source::{Source, TerrainPiece};

/// The most pieces that load at once, and so the most that one frame spawns.
const MOST_LOADS: usize = 32;

type Loaded = Result<Piece, FileError>;

#[derive(Default)]
pub(crate) struct Store {
    /// The most urgent first.
    wanted: Vec<Arc<Source>>,
    held: HashMap<TerrainPiece, Held>,
    loading: HashMap<TerrainPiece, Load>,
}

struct Held {
    source: Arc<Source>,
    entity: Entity,
}

struct Load {
    source: Arc<Source>,
    task: Task<Loaded>,
}

impl Store {
    /// Drops what `wanted` neither lists nor replaces.
    pub(crate) fn want(&mut self, wanted: Vec<Arc<Source>>, commands: &mut Commands) {
        let keys: HashSet<_> = wanted.iter().map(|source| source.key).collect();
        self.loading
            .retain(|_, load| keys.contains(&load.source.key));

        let pieces: HashSet<_> = wanted.iter().map(|source| source.piece).collect();
        for (_, held) in self.held.extract_if(|piece, _| !pieces.contains(piece)) {
            commands.entity(held.entity).try_despawn();
        }
        self.wanted = wanted;
    }

    pub(crate) fn take_loaded(&mut self) -> Vec<(Arc<Source>, Loaded)> {
        let mut finished = Vec::new();
        self.loading.retain(|_, load| {
            let Some(loaded) = check_ready(&mut load.task) else {
                return true;
            };
            finished.push((load.source.clone(), loaded));
            false
        });
        finished
    }

    pub(crate) fn hold(&mut self, source: Arc<Source>, entity: Entity, commands: &mut Commands) {
        if let Some(old) = self.held.insert(source.piece, Held { source, entity }) {
            commands.entity(old.entity).try_despawn();
        }
    }

    /// The wanted pieces that are neither held nor loading.
    pub(crate) fn missing(&self) -> impl Iterator<Item = &Arc<Source>> {
        let is_missing = |source: &&Arc<Source>| {
            !self.holds(source) && !self.loading.contains_key(&source.piece)
        };
        self.wanted.iter().filter(is_missing)
    }

    /// Starts as many of `sources` as fit. If none does and none is loading, it makes room.
    pub(crate) fn load(
        &mut self,
        sources: &[Arc<Source>],
        budget: u64,
        server: &AssetServer,
        commands: &mut Commands,
    ) {
        loop {
            self.start_loads(sources, budget, server);
            let is_stuck = !sources.is_empty() && self.loading.is_empty();
            let needs_room = is_stuck || self.bytes() > budget;
            if !needs_room || !self.drop_outdated(commands) {
                return;
            }
        }
    }

    pub(crate) fn is_loading(&self) -> bool {
        !self.loading.is_empty()
    }

    pub(crate) fn bytes(&self) -> u64 {
        let held = self.held.values().map(|held| held.source.bytes);
        let loading = self.loading.values().map(|load| load.source.bytes);
        held.chain(loading).sum()
    }

    fn holds(&self, source: &Source) -> bool {
        let held = self.held.get(&source.piece);
        held.is_some_and(|held| held.source.key == source.key)
    }

    fn start_loads(&mut self, sources: &[Arc<Source>], budget: u64, server: &AssetServer) {
        let mut room = budget.saturating_sub(self.bytes());
        for source in sources {
            if self.loading.len() >= MOST_LOADS {
                return;
            }
            if source.bytes > room || self.loading.contains_key(&source.piece) {
                continue;
            }
            room -= source.bytes;
            let source = source.clone();
            let loaded = piece::load(source.clone(), server.clone());
            let task = AsyncComputeTaskPool::get().spawn(loaded);
            self.loading.insert(source.piece, Load { source, task });
        }
    }

    /// Drops the least urgent piece that waits to be replaced, and tells whether there was one.
    fn drop_outdated(&mut self, commands: &mut Commands) -> bool {
        let is_outdated =
            |source: &&Arc<Source>| self.held.contains_key(&source.piece) && !self.holds(source);
        let outdated = self.wanted.iter().rfind(is_outdated);
        let Some(held) = outdated.and_then(|source| self.held.remove(&source.piece)) else {
            return false;
        };
        commands.entity(held.entity).try_despawn();
        true
    }
}
