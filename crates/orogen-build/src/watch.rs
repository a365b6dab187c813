//! Building again whenever a file changes.
//!
//! A save cancels the terrains that it affects, and a new build takes them over once their files
//! are still. Older builds carry on with their other terrains, each on threads of its own.

mod backlog;
mod builds;
mod catalog;
mod detector;
mod retries;

use std::collections::BTreeSet;

use orogen_work::{Cancel, Cancelled};

use crate::error::Error;
use crate::event::{Event, Observer};
use crate::options::Options;
use crate::session::SharedState;
use crate::snapshot::Snapshot;
use backlog::Backlog;
use builds::Builds;
use catalog::catalog;
pub use catalog::{Catalog, CatalogEntry};
pub use detector::Detection;
use detector::Detector;
use retries::Retries;

/// Builds, and builds again after each change, until the observer cancels.
///
/// Errors are reported and outlived. Only a pipeline folder that is missing at the start is one
/// that it returns.
pub fn watch(
    options: &Options,
    detection: Detection,
    observer: &dyn Observer,
) -> Result<(), Error> {
    watch_with_catalog(options, detection, observer, &drop)
}

/// Like [`watch`], and hands over the catalog after each look at the files: at least once a second,
/// and before any build that a change calls for.
pub fn watch_with_catalog(
    options: &Options,
    detection: Detection,
    observer: &dyn Observer,
    on_catalog: &dyn Fn(Catalog),
) -> Result<(), Error> {
    options.folders.locate()?;
    let is_cancelled = || observer.is_cancelled();
    let detector = Detector::new(&options.folders, detection, Cancel::when(&is_cancelled));
    let shared = SharedState::default();
    let on_look = |snapshot: &Snapshot, backlog: &Backlog| {
        on_catalog(catalog(options, snapshot, backlog));
    };
    std::thread::scope(|scope| {
        let builds = Builds::new(scope, options, observer, &shared);
        let Err(Cancelled) = follow(detector, builds, observer, &on_look);
    });
    Ok(())
}

fn follow(
    mut detector: Detector,
    mut builds: Builds,
    observer: &dyn Observer,
    on_look: &dyn Fn(&Snapshot, &Backlog),
) -> Result<std::convert::Infallible, Cancelled> {
    let mut snapshot = detector.look()?;
    let mut backlog = Backlog::at_start();
    let mut retries = Retries::default();
    let mut is_idle = false;
    loop {
        let newer = if backlog.is_settling() {
            Some(detector.look_after_pause()?)
        } else {
            detector.look_if_due()?
        };
        let has_looked = newer.is_some();
        if let Some(newer) = newer {
            if !newer.has_same_settings(&snapshot) {
                builds.withdraw_all();
            }
            for terrain in newer.differing_terrains(&snapshot) {
                builds.withdraw(&terrain);
            }
            backlog.note(&snapshot, &newer);
            snapshot = newer;
        }

        let due = backlog.take_due();
        if has_looked || due.is_some() {
            on_look(&snapshot, &backlog);
        }
        if let Some(left_out) = due {
            retries.reset_pauses();
            builds.start(&snapshot, &left_out);
            is_idle = false;
        } else if let Some(left_out) = retry_if_due(&mut retries, &backlog, &snapshot) {
            builds.start(&snapshot, &left_out);
            is_idle = false;
        }
        retries.note_failures(builds.take_unwritten());
        builds.forget_finished();
        if !is_idle && builds.are_over() && !backlog.is_settling() && !observer.is_cancelled() {
            observer.event(Event::Watching);
            is_idle = true;
        }
    }
}

/// If it is time to try some terrains again, all the others.
fn retry_if_due(
    retries: &mut Retries,
    backlog: &Backlog,
    snapshot: &Snapshot,
) -> Option<BTreeSet<String>> {
    if backlog.is_settling() {
        return None;
    }
    let due = retries.take_due();
    if due.is_empty() {
        return None;
    }
    let others = snapshot.terrains().filter(|&name| !due.contains(name));
    let mut left_out = backlog.left_out();
    left_out.extend(others.cloned());
    Some(left_out)
}
