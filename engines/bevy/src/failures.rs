//! The pieces that failed to load. Each is logged once, and its files are watched for repair.

use std::sync::Arc;
use std::time::Duration;

use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::tasks::futures::check_ready;
use bevy::tasks::{IoTaskPool, Task};

use crate::error::FileError;
use crate::source::{Key, Source};

/// A repair leaves the manifest as it was, so the files themselves are read again, this often.
const RECHECK: Duration = Duration::from_secs(2);

#[derive(Default)]
pub(crate) struct Failures {
    failed: HashMap<Key, Failure>,
    recheck: Option<Task<Vec<Key>>>,
    next_recheck: Duration,
}

struct Failure {
    source: Arc<Source>,
    message: String,
    can_mend: bool,
}

impl Failures {
    pub(crate) fn contains(&self, source: &Source) -> bool {
        self.failed.contains_key(&source.key)
    }

    pub(crate) fn add(&mut self, source: Arc<Source>, error: &FileError) {
        let message = error.to_string();
        if !self.failed.values().any(|old| old.message == message) {
            error!("{message}");
        }
        let failure = Failure {
            source,
            message,
            can_mend: error.can_mend(),
        };
        self.failed.insert(failure.source.key, failure);
    }

    pub(crate) fn messages(&self) -> Vec<String> {
        let failures = self.failed.values();
        let mut messages: Vec<_> = failures.map(|failure| failure.message.clone()).collect();
        messages.sort();
        messages.dedup();
        messages
    }

    /// Forgets the pieces whose files are sound again, and tells whether there were any.
    pub(crate) fn forget_mended(&mut self, now: Duration, server: &AssetServer) -> bool {
        if self.recheck.is_none() && now >= self.next_recheck {
            self.next_recheck = now + RECHECK;
            self.start_recheck(server);
        }
        let Some(mended) = self.recheck.as_mut().and_then(check_ready) else {
            return false;
        };
        self.recheck = None;
        for key in &mended {
            self.failed.remove(key);
        }
        !mended.is_empty()
    }

    fn start_recheck(&mut self, server: &AssetServer) {
        let mendable = self.failed.values().filter(|failure| failure.can_mend);
        let sources: Vec<_> = mendable.map(|failure| failure.source.clone()).collect();
        if !sources.is_empty() {
            let recheck = sound_among(sources, server.clone());
            self.recheck = Some(IoTaskPool::get().spawn(recheck));
        }
    }
}

async fn sound_among(sources: Vec<Arc<Source>>, server: AssetServer) -> Vec<Key> {
    let mut sound = Vec::new();
    for source in sources {
        if is_sound(&source, &server).await {
            sound.push(source.key);
        }
    }
    sound
}

async fn is_sound(source: &Source, server: &AssetServer) -> bool {
    for file in source.files.all() {
        if file.read(server).await.is_err() {
            return false;
        }
    }
    true
}
