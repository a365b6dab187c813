//! The sources that failed to load. Each error is logged once, and its files are watched for repair.

use std::time::Duration;

use bevy::platform::collections::{HashMap, HashSet};
use bevy::prelude::*;
use bevy::tasks::futures::check_ready;
use bevy::tasks::{AsyncComputeTaskPool, Task};

use super::Entry;
use crate::error::FileError;
use crate::source::{Key, Loaded, Source};

/// A repair leaves the manifest as it was, so the files themselves are read again, this often.
pub(crate) const RETRY: Duration = Duration::from_secs(2);

#[derive(Default)]
pub(super) struct Failures {
    failed: HashMap<Key, Failure>,
    logged: HashSet<String>,
    next_retry: Duration,
}

struct Failure {
    source: Source<Entry>,
    message: String,
    can_mend: bool,
    retry: Option<Task<Loaded<Entry>>>,
}

impl Failures {
    pub(super) fn contains(&self, key: Key) -> bool {
        self.failed.contains_key(&key)
    }

    pub(super) fn add(&mut self, source: Source<Entry>, error: &FileError) {
        let message = error.to_string();
        if self.logged.insert(message.clone()) {
            error!("{message}");
        }
        let failure = Failure {
            source,
            message,
            can_mend: error.can_mend(),
            retry: None,
        };
        self.failed.insert(failure.source.key, failure);
    }

    pub(super) fn retain(&mut self, wanted: &HashSet<Key>) {
        self.failed.retain(|key, _| wanted.contains(key));
    }

    pub(super) fn messages(&self) -> Vec<String> {
        let failures = self.failed.values();
        let mut messages: Vec<_> = failures.map(|failure| failure.message.clone()).collect();
        messages.sort();
        messages.dedup();
        messages
    }

    /// Forgets those that load now or fail for another reason, and tells whether there were any.
    pub(super) fn retry(&mut self, now: Duration, server: &AssetServer) -> bool {
        if now >= self.next_retry {
            self.next_retry = now + RETRY;
            for failure in self.failed.values_mut().filter(|failure| failure.can_mend) {
                let load = || failure.source.load(server.clone());
                let start = || AsyncComputeTaskPool::get().spawn(load());
                failure.retry.get_or_insert_with(start);
            }
        }
        let before = self.failed.len();
        self.failed.retain(|_, failure| {
            let Some(loaded) = failure.retry.as_mut().and_then(check_ready) else {
                return true;
            };
            failure.retry = None;
            let is_same = loaded.is_err_and(|error| error.to_string() == failure.message);
            if !is_same {
                self.logged.remove(&failure.message);
            }
            is_same
        });
        self.failed.len() < before
    }
}
