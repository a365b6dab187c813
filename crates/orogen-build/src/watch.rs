//! Building again whenever a file changes.
//!
//! The system's notifications only say when to look. What counts is whether a [`Snapshot`] of the
//! sources differs, so the watcher's own writes, lost events and odd ways of saving cannot mislead it.

use std::collections::{BTreeSet, HashMap};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::time::{Duration, Instant};

use notify::{RecommendedWatcher, RecursiveMode, Watcher};

use crate::build::update_all;
use crate::session::Session;
use crate::snapshot::Snapshot;
use crate::terrain::Supplies;
use crate::{Error, Event, Observer, Options};

/// Files must stay the same for this long before a build starts.
const QUIET: Duration = Duration::from_millis(30);
/// A recipe must be gone for this long before its outputs go, since some editors save by moving
/// the old file away first.
const GRACE: Duration = Duration::from_secs(2);

/// How the watcher learns of changes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Detection {
    /// From the system's notifications, and by looking once a second in case it misses one.
    #[default]
    Notify,
    /// By looking five times a second, which also works on network drives.
    Poll,
}

/// Builds, and builds again after each change, until the observer cancels.
///
/// Errors are reported and outlived. Only a pipeline folder that is missing at the start is returned.
pub fn watch(
    options: &Options,
    detection: Detection,
    observer: &dyn Observer,
) -> Result<(), Error> {
    options.folders.locate()?;
    let mut lookout = Lookout::new(options, detection);
    let mut vanished: HashMap<String, Instant> = HashMap::new();
    let mut terrains = BTreeSet::new();
    while let Some(snapshot) = lookout.settle(observer) {
        vanished.extend(
            terrains
                .difference(&snapshot.terrains)
                .map(|name| (name.clone(), Instant::now())),
        );
        vanished.retain(|name, since| since.elapsed() < GRACE && !snapshot.terrains.contains(name));
        terrains.clone_from(&snapshot.terrains);

        let pass = Pass {
            observer,
            is_stale: AtomicBool::new(false),
        };
        std::thread::scope(|scope| {
            let build = scope.spawn(|| {
                let spared = vanished.keys().cloned().collect();
                match Session::run(options, &pass, |session| {
                    update_all(session, options, &spared, &Supplies::new())
                }) {
                    Err(Error::Cancelled) => return,
                    Err(Error::Usage(error) | Error::Failed(error)) => {
                        observer.event(Event::Diagnostic(error))
                    }
                    Ok(_) => {}
                }
                observer.event(Event::Watching);
            });
            let is_removal_due =
                || build.is_finished() && vanished.values().any(|since| since.elapsed() >= GRACE);
            while !observer.is_cancelled() && !is_removal_due() && !lookout.sees_change(&snapshot) {
            }
            pass.is_stale.store(true, Ordering::Relaxed);
        });
    }
    Ok(())
}

/// One build, which a newer save cancels.
struct Pass<'a> {
    observer: &'a dyn Observer,
    is_stale: AtomicBool,
}

impl Observer for Pass<'_> {
    fn event(&self, event: Event) {
        self.observer.event(event);
    }

    fn is_cancelled(&self) -> bool {
        self.is_stale.load(Ordering::Relaxed) || self.observer.is_cancelled()
    }
}

struct Lookout<'a> {
    options: &'a Options,
    detection: Detection,
    bell: (SyncSender<()>, Receiver<()>),
    watcher: Option<(RecommendedWatcher, BTreeSet<PathBuf>)>,
    last_look: Instant,
}

impl<'a> Lookout<'a> {
    fn new(options: &'a Options, detection: Detection) -> Self {
        Self {
            options,
            detection,
            bell: sync_channel(1),
            watcher: None,
            last_look: Instant::now(),
        }
    }

    /// Waits until the files have stopped changing. Returns `None` if it is cancelled first.
    fn settle(&mut self, observer: &dyn Observer) -> Option<Snapshot> {
        let mut earlier = self.look();
        while !observer.is_cancelled() {
            self.subscribe(&earlier);
            std::thread::sleep(QUIET);
            let later = self.look();
            if later == earlier {
                return Some(later);
            }
            earlier = later;
        }
        None
    }

    /// Waits a moment, and tells whether the files differ from `snapshot`.
    fn sees_change(&mut self, snapshot: &Snapshot) -> bool {
        let has_rung = self.bell.1.recv_timeout(QUIET).is_ok();
        let interval = Duration::from_millis(if self.detection == Detection::Poll {
            200
        } else {
            1000
        });
        if !has_rung && self.last_look.elapsed() < interval {
            return false;
        }
        let has_changed = self.look() != *snapshot;
        if has_changed && !has_rung {
            // A watched folder may have been replaced, which silently ends its watch.
            self.watcher = None;
        } else if !has_changed {
            // Unrelated files may ring without pause.
            std::thread::sleep(QUIET);
        }
        has_changed
    }

    fn look(&mut self) -> Snapshot {
        let _ = self.bell.1.try_recv();
        self.last_look = Instant::now();
        Snapshot::take(&self.options.folders)
    }

    /// Asks for notifications. Where the system refuses, the regular look still finds each change.
    fn subscribe(&mut self, snapshot: &Snapshot) {
        let outer = snapshot.outer_folders();
        if self.detection == Detection::Poll
            || self
                .watcher
                .as_ref()
                .is_some_and(|(_, watched)| *watched == outer)
        {
            return;
        }
        let bell = self.bell.0.clone();
        let watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            // Looking opens files, and must not ring the bell.
            if !event.is_ok_and(|event| event.kind.is_access()) {
                let _ = bell.try_send(());
            }
        });
        self.watcher = watcher.ok().map(|mut watcher| {
            let pipeline = snapshot
                .pipeline
                .iter()
                .map(|folder| (folder, RecursiveMode::Recursive));
            for (folder, mode) in pipeline.chain(
                outer
                    .iter()
                    .map(|folder| (folder, RecursiveMode::NonRecursive)),
            ) {
                let _ = watcher.watch(folder, mode);
            }
            (watcher, outer)
        });
    }
}
