//! The line of text for each event.

use clap::builder::styling::AnsiColor::{Cyan, Green, Red, Yellow};
use indicatif::DecimalBytes;
use orogen_build::{Event, Summary};

use super::text::{because, count, duration, status};
use super::{changes, facts, roads};

const WAITING: &str = "for another Orogen that is writing to the asset folder";

/// How much to say.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(super) enum Verbosity {
    /// What was done.
    Results,
    /// Also why a terrain is stale.
    Reasons,
    /// Also which terrains are current.
    Everything,
}

pub(super) fn line(event: &Event, verbosity: Verbosity) -> Option<String> {
    let line = match event {
        Event::Fresh { terrain, .. } if verbosity >= Verbosity::Everything => {
            status(Green, "Fresh", terrain)
        }
        Event::Stale {
            terrain, reasons, ..
        } if verbosity >= Verbosity::Reasons => {
            status(Yellow, "Stale", &format!("{terrain}: {}", because(reasons)))
        }
        Event::Built {
            terrain,
            written,
            removed,
            files,
            bytes,
            triangles,
            seconds,
            ..
        } => {
            let work = work_of_build(written.len(), removed.len(), *files, *triangles);
            status(Green, "Built", &result(terrain, &work, *bytes, *seconds))
        }
        Event::Sharded {
            terrain,
            files,
            bytes,
            seconds,
            ..
        } => {
            let work = count(*files as u64, "file");
            status(Green, "Sharded", &result(terrain, &work, *bytes, *seconds))
        }
        Event::Import { file, settings, .. } => {
            status(Cyan, "Import", &format!("{file} with {settings}"))
        }
        Event::Roads { terrain, roads, .. } => {
            roads::text(terrain, roads, verbosity >= Verbosity::Everything)
        }
        Event::Prepared { terrain, .. } => status(Green, "Prepared", terrain),
        Event::Failed { terrain, .. } => status(Red, "Failed", terrain),
        Event::Removed { terrain, .. } => status(Green, "Removed", terrain),
        Event::Inspected(inspection) => facts::text(inspection),
        Event::Diff(diff) => changes::text(diff),
        Event::Added { terrain, .. } => status(Yellow, "Added", terrain),
        Event::Deleted { terrain, .. } => status(Yellow, "Deleted", terrain),
        Event::Wrote { file, .. } => status(Green, "Wrote", file),
        Event::Frozen { layer, recipe, .. } => {
            let text = format!("the area, as the layer `{layer}` of {recipe}");
            status(Green, "Froze", &text)
        }
        Event::Migrated {
            file,
            line,
            message,
            ..
        } => status(Green, "Migrated", &format!("{file}:{line}: {message}")),
        Event::Accepted {
            terrain, movement, ..
        } => {
            let text = format!("{terrain}: the next build moves {movement}");
            status(Green, "Accepted", &text)
        }
        Event::Kept { file, .. } => {
            status(Yellow, "Kept", &format!("{file}, which was there already"))
        }
        Event::Next { step, .. } => status(Cyan, "Next", step),
        Event::Serving { url, .. } => status(Cyan, "Serving", url),
        Event::Waiting => status(Cyan, "Waiting", WAITING),
        Event::Watching => status(Cyan, "Watching", "for changes; Ctrl-C stops"),
        Event::Finished(summary) => finished(summary),
        _ => return None,
    };
    Some(line)
}

fn work_of_build(written: usize, removed: usize, files: usize, triangles: u64) -> String {
    let files = count(files as u64, "file");
    let mut parts = vec![format!("wrote {written} of {files}")];
    if removed > 0 {
        parts.push(format!("removed {removed}"));
    }
    if triangles > 0 {
        parts.push(count(triangles, "triangle"));
    }
    parts.join(", ")
}

fn result(terrain: &str, work: &str, bytes: u64, seconds: f64) -> String {
    let size = DecimalBytes(bytes);
    format!("{terrain}: {work}, {size}, in {}", duration(seconds))
}

fn finished(summary: &Summary) -> String {
    let outcomes = [
        (summary.built, "built"),
        (summary.fresh, "up to date"),
        (summary.stale, "stale"),
        (summary.removed, "removed"),
        (summary.failed, "failed"),
    ];
    let mut parts = Vec::new();
    for (terrains, outcome) in outcomes {
        if terrains > 0 {
            parts.push(format!("{terrains} {outcome}"));
        }
    }
    if summary.failed_checks > 0 {
        parts.push(count(summary.failed_checks as u64, "failed check"));
    }
    if parts.is_empty() {
        parts.push("nothing to do".into());
    }
    let color = if summary.is_success() { Green } else { Red };
    let text = format!("{}, in {}", parts.join(", "), duration(summary.seconds));
    status(color, "Finished", &text)
}
