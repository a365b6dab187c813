//! When to look at the files again.
//!
//! The system's notifications only say when to look. What counts is whether a [`Snapshot`] differs,
//! so the watcher's own writes, lost events and odd ways of saving cannot mislead it.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::time::{Duration, Instant};

use notify::{RecommendedWatcher, RecursiveMode, Watcher};
use orogen_work::{Cancel, Cancelled};

use crate::project::Folders;
use crate::snapshot::Snapshot;

/// Files must stay the same for this long before a build starts.
const QUIET: Duration = Duration::from_millis(30);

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

impl Detection {
    fn interval(self) -> Duration {
        match self {
            Self::Notify => Duration::from_secs(1),
            Self::Poll => Duration::from_millis(200),
        }
    }
}

pub(super) struct Detector<'a> {
    folders: &'a Folders,
    detection: Detection,
    cancel: Cancel<'a>,
    notifier: SyncSender<()>,
    notifications: Receiver<()>,
    subscription: Option<Subscription>,
    last_look: Instant,
    last_snapshot: Snapshot,
}

struct Subscription {
    _watcher: RecommendedWatcher,
    outer_folders: BTreeSet<PathBuf>,
}

impl<'a> Detector<'a> {
    pub(super) fn new(folders: &'a Folders, detection: Detection, cancel: Cancel<'a>) -> Self {
        let (notifier, notifications) = sync_channel(1);
        Self {
            folders,
            detection,
            cancel,
            notifier,
            notifications,
            subscription: None,
            last_look: Instant::now(),
            last_snapshot: Snapshot::default(),
        }
    }

    pub(super) fn look(&mut self) -> Result<Snapshot, Cancelled> {
        self.cancel.check()?;
        let _ = self.notifications.try_recv();
        self.last_look = Instant::now();
        self.last_snapshot = Snapshot::take(self.folders, self.cancel)?;
        Ok(self.last_snapshot.clone())
    }

    /// Looks again after long enough to tell whether files that changed are still.
    pub(super) fn look_after_pause(&mut self) -> Result<Snapshot, Cancelled> {
        self.subscribe();
        std::thread::sleep(QUIET);
        self.look()
    }

    /// Waits a moment, and looks if the system has told of a change or the regular look is due.
    pub(super) fn look_if_due(&mut self) -> Result<Option<Snapshot>, Cancelled> {
        self.cancel.check()?;
        let is_notified = self.notifications.recv_timeout(QUIET).is_ok();
        if !is_notified && self.last_look.elapsed() < self.detection.interval() {
            return Ok(None);
        }
        let older = std::mem::take(&mut self.last_snapshot);
        let newer = self.look()?;
        if newer == older {
            // Unrelated files may change without pause.
            std::thread::sleep(QUIET);
        } else if !is_notified {
            // A watched folder may have been replaced, which silently ends its watch.
            self.subscription = None;
        }
        Ok(Some(newer))
    }

    /// Asks for notifications. Where the system refuses, the regular look still finds each change.
    fn subscribe(&mut self) {
        if self.detection == Detection::Poll {
            return;
        }
        let outer_folders = self.last_snapshot.outer_folders();
        if let Some(subscription) = &self.subscription
            && subscription.outer_folders == outer_folders
        {
            return;
        }
        let Ok(mut watcher) = self.new_watcher() else {
            return;
        };
        if let Some(pipeline) = &self.last_snapshot.pipeline {
            let _ = watcher.watch(pipeline, RecursiveMode::Recursive);
        }
        for folder in &outer_folders {
            let _ = watcher.watch(folder, RecursiveMode::NonRecursive);
        }
        self.subscription = Some(Subscription {
            _watcher: watcher,
            outer_folders,
        });
    }

    fn new_watcher(&self) -> notify::Result<RecommendedWatcher> {
        let notifier = self.notifier.clone();
        notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            // Looking opens files, and must not call for another look.
            if !event.is_ok_and(|event| event.kind.is_access()) {
                let _ = notifier.try_send(());
            }
        })
    }
}
