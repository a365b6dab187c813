//! What a terrain holds or is loading, within its budget.
//!
//! In each *pass* the streamer asks for all that it wants, the most urgent first. What it has not
//! asked for is then dropped, unless something still holds it, and what is missing starts to load.

mod failures;

use std::any::Any;
use std::ops::Deref;
use std::sync::Arc;
use std::time::Duration;

use bevy::platform::collections::{HashMap, HashSet};
use bevy::prelude::*;
use bevy::tasks::futures::check_ready;
use bevy::tasks::{AsyncComputeTaskPool, Task};

use self::failures::Failures;
pub(crate) use self::failures::RETRY;
use crate::source::{Key, Loaded, Source};

/// The most loads that run at once, and so the most that reach the renderer in one frame.
const MOST_LOADS: usize = 12;

pub(crate) trait Content: Any + Send + Sync {
    /// What it takes in main and graphics memory together.
    fn bytes(&self) -> u64;
}

pub(crate) enum State<T> {
    Ready(T),
    Loading,
    Failed,
}

impl<T> State<T> {
    pub(crate) fn ready(self) -> Option<T> {
        self.finished().flatten()
    }

    /// `None` while it loads, and then its value unless it has failed.
    pub(crate) fn finished(self) -> Option<Option<T>> {
        match self {
            Self::Ready(value) => Some(Some(value)),
            Self::Loading => None,
            Self::Failed => Some(None),
        }
    }
}

/// A value that stays in the cache, and so counts against the budget, for as long as this lives.
pub(crate) struct Held<T> {
    pub(crate) key: Key,
    pub(crate) value: Arc<T>,
    lease: Arc<()>,
}

impl<T> Clone for Held<T> {
    fn clone(&self) -> Self {
        Self {
            key: self.key,
            value: self.value.clone(),
            lease: self.lease.clone(),
        }
    }
}

impl<T> Deref for Held<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

#[derive(Default)]
pub(crate) struct Cache {
    entries: HashMap<Key, Entry>,
    loads: HashMap<Key, Running>,
    failures: Failures,
    /// What has outgrown its estimate. Without this it could be loaded and dropped for ever.
    outgrown: HashMap<Key, u64>,
    /// All that this pass has asked for, and the sum of their bytes.
    wanted: HashSet<Key>,
    wanted_bytes: u64,
    /// Those of them that have yet to start.
    missing: Vec<Source<Entry>>,
}

struct Entry {
    value: Arc<dyn Any + Send + Sync>,
    bytes: u64,
    lease: Arc<()>,
}

struct Running {
    source: Source<Entry>,
    task: Task<Loaded<Entry>>,
}

impl Cache {
    pub(crate) fn begin_pass(&mut self) {
        self.wanted.clear();
        self.wanted_bytes = 0;
        self.missing.clear();
    }

    pub(crate) fn get<T: Content>(&mut self, source: &Source<T>) -> State<Held<T>> {
        if self.has_failed(source) {
            return State::Failed;
        }
        let key = source.key;
        let is_new = self.wanted.insert(key);
        if is_new {
            self.wanted_bytes += self.size(source);
        }
        if let Some(entry) = self.entries.get(&key) {
            let value = entry.value.clone().downcast();
            return State::Ready(Held {
                key,
                value: value.expect("a key includes its type"),
                lease: entry.lease.clone(),
            });
        }
        if is_new && !self.loads.contains_key(&key) {
            let mut erased = source.map((), |value, _| Ok(Entry::new(value)));
            erased.key = key;
            self.missing.push(erased.estimated(self.size(source)));
        }
        State::Loading
    }

    /// As [`Self::get`], but it counts as failed if the pass would then want over `limit` bytes.
    pub(crate) fn get_within<T: Content>(
        &mut self,
        source: &Source<T>,
        limit: u64,
    ) -> State<Held<T>> {
        if self.wanted_bytes + self.cost(source) > limit && !self.wanted.contains(&source.key) {
            return State::Failed;
        }
        self.get(source)
    }

    /// The first of `sources` that has not failed.
    pub(crate) fn first_sound<'a, T>(&mut self, sources: &'a [Source<T>]) -> Option<&'a Source<T>> {
        sources.iter().find(|source| !self.has_failed(source))
    }

    /// A failure is remembered, and tried again, for as long as each pass asks about it.
    pub(crate) fn has_failed<T>(&mut self, source: &Source<T>) -> bool {
        let has_failed = self.failures.contains(source.key);
        if has_failed {
            self.wanted.insert(source.key);
        }
        has_failed
    }

    /// The bytes that asking for `source` would add to this pass's.
    pub(crate) fn cost<T>(&self, source: &Source<T>) -> u64 {
        if self.wanted.contains(&source.key) {
            return 0;
        }
        self.size(source)
    }

    pub(crate) fn wanted_bytes(&self) -> u64 {
        self.wanted_bytes
    }

    /// Drops what is neither wanted nor held.
    pub(crate) fn sweep(&mut self) {
        let is_held = |entry: &Entry| Arc::strong_count(&entry.lease) > 1;
        self.entries
            .retain(|key, entry| self.wanted.contains(key) || is_held(entry));
        self.loads.retain(|key, _| self.wanted.contains(key));
        self.failures.retain(&self.wanted);
    }

    /// Starts as many of the missing as fit.
    pub(crate) fn start_loads(&mut self, budget: u64, server: &AssetServer) {
        let mut room = budget.saturating_sub(self.bytes());
        self.missing.retain(|source| {
            if self.loads.len() >= MOST_LOADS || source.estimate > room {
                return true;
            }
            room -= source.estimate;
            let source = source.clone();
            let task = AsyncComputeTaskPool::get().spawn(source.load(server.clone()));
            self.loads.insert(source.key, Running { source, task });
            false
        });
    }

    /// Takes in what has loaded or failed or been mended, and tells whether there was any.
    pub(crate) fn poll(&mut self, now: Duration, server: &AssetServer) -> bool {
        let running = self.loads.len();
        self.loads.retain(|&key, load| {
            match check_ready(&mut load.task) {
                None => return true,
                Some(Err(error)) => self.failures.add(load.source.clone(), &error),
                Some(Ok(entry)) => {
                    if entry.bytes > load.source.estimate {
                        self.outgrown.insert(key, entry.bytes);
                    }
                    self.entries.insert(key, entry);
                }
            }
            false
        });
        let is_mended = self.failures.retry(now, server);
        is_mended || self.loads.len() < running
    }

    pub(crate) fn is_loading(&self) -> bool {
        !self.loads.is_empty()
    }

    /// Whether something is missing for want of room.
    pub(crate) fn is_stuck(&self) -> bool {
        !self.missing.is_empty() && !self.is_loading()
    }

    pub(crate) fn bytes(&self) -> u64 {
        let held = self.entries.values().map(|entry| entry.bytes);
        let loading = self.loads.values().map(|load| load.source.estimate);
        held.chain(loading).sum()
    }

    pub(crate) fn errors(&self) -> Vec<String> {
        self.failures.messages()
    }

    /// It does not shrink once loaded, so that a choice does not depend on what is there.
    fn size<T>(&self, source: &Source<T>) -> u64 {
        let outgrown = self.outgrown.get(&source.key);
        outgrown.copied().unwrap_or(source.estimate)
    }
}

impl Entry {
    fn new(value: impl Content) -> Self {
        Self {
            bytes: value.bytes(),
            value: Arc::new(value),
            lease: Arc::default(),
        }
    }
}
