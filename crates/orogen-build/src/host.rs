//! What one terrain's whole-terrain work sees of the build.

use std::sync::Mutex;

use orogen_work::{Cancel, Cancelled, Compute, Fingerprint, Host};

use crate::cache::Cache;
use crate::event::{Event, Observer};
use crate::sync::locked;

/// Keeps a terrain's results in the cache folder, and turns its reports into events.
pub(crate) struct FolderHost<'a> {
    terrain: &'a str,
    cache: &'a Cache,
    observer: &'a dyn Observer,
    cancel: Cancel<'a>,
    /// The task and the percentage of the last event.
    last_report: Mutex<Option<(String, usize)>>,
}

impl<'a> FolderHost<'a> {
    pub(crate) fn new(
        terrain: &'a str,
        cache: &'a Cache,
        observer: &'a dyn Observer,
        cancel: Cancel<'a>,
    ) -> Self {
        Self {
            terrain,
            cache,
            observer,
            cancel,
            last_report: Mutex::default(),
        }
    }
}

impl Host for FolderHost<'_> {
    fn remember(&self, key: &Fingerprint, compute: Compute) -> Result<Vec<u8>, Cancelled> {
        self.cache.remember(&key.finish(), compute, self.cancel)
    }

    /// A task of many steps gives one event for each percent.
    fn report(&self, task: &str, done: usize, total: usize) {
        let report = (task.to_owned(), 100 * done / total.max(1));
        let mut last_report = locked(&self.last_report);
        if last_report.as_ref() == Some(&report) || self.cancel.check().is_err() {
            return;
        }
        *last_report = Some(report);
        self.observer.event(Event::Task {
            terrain: self.terrain.into(),
            task: task.into(),
            done,
            total,
        });
    }

    fn cancel(&self) -> Cancel<'_> {
        self.cancel
    }
}
