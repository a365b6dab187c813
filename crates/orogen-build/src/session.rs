//! What the steps of one command share.

use std::collections::BTreeSet;
use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::Instant;

use orogen_work::sync::{POLL, locked};
use orogen_work::{CacheAccess, Cancel, Store};
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::claim::Claims;
use crate::error::Error;
use crate::event::{Event, Observer, Summary};
use crate::input_store::InputStore;
use crate::lock::{Lock, Locks};
use crate::options::{Mode, Options};
use crate::project::Project;
use crate::stat_cache::{self, StatCache};
use crate::{cache, temporary};

pub(crate) struct Session<'a> {
    pub(crate) options: &'a Options,
    pub(crate) observer: &'a dyn Observer,
    /// Whether the whole command is to stop.
    pub(crate) cancel: Cancel<'a>,
    pub(crate) claims: &'a Claims,
    pub(crate) shared: &'a SharedState,
    pub(crate) project: Project,
    pub(crate) stat_cache: StatCache,
    pub(crate) store: Store,
    failed_checks: AtomicUsize,
    has_waited: AtomicBool,
}

/// What the overlapping builds of a watcher have in common.
#[derive(Default)]
pub(crate) struct SharedState {
    locks: Locks,
    pub(crate) inputs: InputStore,
    /// The terrains whose files could not be changed, until the watcher takes note.
    pub(crate) unwritten: Mutex<BTreeSet<String>>,
    /// The terrain that was built last, which is likely to be edited next, and its results.
    latest: Mutex<Option<(String, Store)>>,
}

/// What became of one terrain.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Outcome {
    Built,
    Fresh,
    Stale,
    Failed,
    Removed,
    Cancelled,
}

impl Session<'_> {
    /// Runs a command on threads of its own, and sums up the outcomes that it returns.
    pub(crate) fn run(
        options: &Options,
        observer: &dyn Observer,
        command: impl FnOnce(&Session) -> Result<Vec<Outcome>, Error> + Send,
    ) -> Result<Summary, Error> {
        let shared = SharedState::default();
        let claims = Claims::default();
        Self::run_beside_others(options, observer, &shared, &claims, command)
    }

    /// Like [`Self::run`], for one of several commands that this process runs at a time.
    pub(crate) fn run_beside_others(
        options: &Options,
        observer: &dyn Observer,
        shared: &SharedState,
        claims: &Claims,
        command: impl FnOnce(&Session) -> Result<Vec<Outcome>, Error> + Send,
    ) -> Result<Summary, Error> {
        let start = Instant::now();
        let project = options.folders.project()?;
        let is_cancelled = || observer.is_cancelled();
        let access = match options.mode {
            Mode::Force => CacheAccess::Overwrite,
            Mode::Check => CacheAccess::ReadOnly,
            Mode::Update => CacheAccess::ReadWrite,
        };
        let session = Session {
            options,
            observer,
            cancel: Cancel::when(&is_cancelled),
            claims,
            shared,
            stat_cache: StatCache::open(&project),
            store: Store::default().over(cache::disk(&project, access)),
            project,
            failed_checks: AtomicUsize::new(0),
            has_waited: AtomicBool::new(false),
        };
        if options.mode == Mode::Force {
            session.stat_cache.distrust();
        }
        if options.mode != Mode::Check {
            temporary::sweep(&session.project.pipeline);
        }
        let outcomes = thread_pool(options.jobs)?.install(|| command(&session));
        session.store.prune(session.cancel);
        session.finish(&outcomes?, start)
    }

    /// A store whose memory serves one terrain, since large ones that are built together would evict
    /// each other's blocks.
    pub(crate) fn store_for(&self, terrain: &str) -> Store {
        let mut latest = locked(&self.shared.latest);
        let store = match &*latest {
            Some((name, earlier)) if name == terrain => self.store.sharing_memory_with(earlier),
            _ => self.store.with_own_memory(),
        };
        *latest = Some((terrain.into(), store.clone()));
        store
    }

    /// Waits for the right to change a folder.
    pub(crate) fn lock(&self, folder: &Path, cancel: Cancel) -> Result<Lock<'_>, Error> {
        let cannot_write = |error| Error::Failed(self.project.cannot("write to", folder, error));
        loop {
            cancel.check().map_err(|_| Error::Cancelled)?;
            if let Some(lock) = self.shared.locks.try_lock(folder).map_err(cannot_write)? {
                return Ok(lock);
            }
            let has_waited = self.has_waited.swap(true, Ordering::Relaxed);
            if !has_waited {
                self.observer.event(Event::Waiting);
            }
            std::thread::sleep(POLL);
        }
    }

    /// Stores what the command found out. If there is anything, it also tidies the cache.
    pub(crate) fn save(&self) {
        if self.stat_cache.save() {
            stat_cache::prune(&self.project.cache);
            cache::disk(&self.project, CacheAccess::ReadWrite).trim(self.cancel);
        }
    }

    pub(crate) fn count_failed_checks(&self, count: usize) {
        self.failed_checks.fetch_add(count, Ordering::Relaxed);
    }

    fn finish(&self, outcomes: &[Outcome], start: Instant) -> Result<Summary, Error> {
        let count = |wanted| outcomes.iter().filter(|&&found| found == wanted).count();
        let summary = Summary {
            built: count(Outcome::Built),
            fresh: count(Outcome::Fresh),
            stale: count(Outcome::Stale),
            failed: count(Outcome::Failed),
            failed_checks: self.failed_checks.load(Ordering::Relaxed),
            removed: count(Outcome::Removed),
            seconds: start.elapsed().as_secs_f64(),
        };
        let has_results = summary.built + summary.failed + summary.removed > 0;
        let is_superseded = outcomes.contains(&Outcome::Cancelled) && !has_results;
        if is_superseded || self.observer.is_cancelled() {
            return Err(Error::Cancelled);
        }
        self.observer.event(Event::Finished(summary.clone()));
        Ok(summary)
    }
}

fn thread_pool(jobs: Option<NonZeroUsize>) -> Result<ThreadPool, Error> {
    let one_for_each_core = 0;
    ThreadPoolBuilder::new()
        .num_threads(jobs.map_or(one_for_each_core, NonZeroUsize::get))
        .build()
        .map_err(|error| Error::failed(format!("cannot start threads: {error}")))
}
