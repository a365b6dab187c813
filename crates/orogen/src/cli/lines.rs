//! The line of text for each event.

use clap::builder::styling::AnsiColor;
use indicatif::{DecimalBytes, HumanCount};

use crate::{Event, Reason, Summary};

/// The reasons that one line lists.
const MOST_REASONS: usize = 4;

/// How much to say.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(super) enum Detail {
    /// What was done.
    Results,
    /// Also why a terrain is stale.
    Reasons,
    /// Also which terrains are current.
    Everything,
}

pub(super) fn line(event: &Event, detail: Detail) -> Option<String> {
    use AnsiColor::{Cyan, Green, Red, Yellow};
    let (color, verb, text) = match event {
        Event::Fresh { terrain, .. } if detail >= Detail::Everything => {
            (Green, "Fresh", terrain.clone())
        }
        Event::Stale {
            terrain, reasons, ..
        } if detail >= Detail::Reasons => {
            (Yellow, "Stale", format!("{terrain}: {}", because(reasons)))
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
            let mut facts = vec![format!(
                "wrote {} of {}",
                written.len(),
                count(*files as u64, "file")
            )];
            facts.extend((!removed.is_empty()).then(|| format!("removed {}", removed.len())));
            facts.extend((*triangles > 0).then(|| count(*triangles, "triangle")));
            (
                Green,
                "Built",
                format!(
                    "{terrain}: {}, {}, in {}",
                    facts.join(", "),
                    DecimalBytes(*bytes),
                    duration(*seconds)
                ),
            )
        }
        Event::Import { file, settings, .. } => (Cyan, "Import", format!("{file} with {settings}")),
        Event::Prepared { terrain, .. } => (Green, "Prepared", terrain.clone()),
        Event::Sharded {
            terrain,
            files,
            bytes,
            seconds,
            ..
        } => (
            Green,
            "Sharded",
            format!(
                "{terrain}: {}, {}, in {}",
                count(*files as u64, "file"),
                DecimalBytes(*bytes),
                duration(*seconds)
            ),
        ),
        Event::Failed { terrain, .. } => (Red, "Failed", terrain.clone()),
        Event::Removed { terrain, .. } => (Green, "Removed", terrain.clone()),
        Event::Inspected(inspection) => return Some(super::facts::text(inspection)),
        Event::Wrote { file, .. } => (Green, "Wrote", file.clone()),
        Event::Kept { file, .. } => (Yellow, "Kept", format!("{file}, which was there already")),
        Event::Serving { url, .. } => (Cyan, "Serving", url.clone()),
        Event::Waiting => (
            Cyan,
            "Waiting",
            "for another Orogen that is writing to the asset folder".into(),
        ),
        Event::Watching => (Cyan, "Watching", "for changes; Ctrl-C stops".into()),
        Event::Finished(summary) => (
            if summary.failed + summary.failed_checks > 0 {
                Red
            } else {
                Green
            },
            "Finished",
            tally(summary),
        ),
        _ => return None,
    };
    Some(status(color, verb, &text))
}

/// A line with its verb set off in the margin.
pub(super) fn status(color: AnsiColor, verb: &str, text: &str) -> String {
    let style = color.on_default().bold();
    format!("{style}{verb:>10}{style:#} {text}")
}

pub(super) fn because(reasons: &[Reason]) -> String {
    let mut parts: Vec<String> = reasons
        .iter()
        .take(MOST_REASONS)
        .map(Reason::to_string)
        .collect();
    parts.extend(
        (reasons.len() > MOST_REASONS)
            .then(|| format!("and {} more", reasons.len() - MOST_REASONS)),
    );
    parts.join("; ")
}

fn tally(
    &Summary {
        built,
        fresh,
        stale,
        failed,
        failed_checks,
        removed,
        seconds,
        ..
    }: &Summary,
) -> String {
    let counts = [
        (built, "built"),
        (fresh, "up to date"),
        (stale, "stale"),
        (removed, "removed"),
        (failed, "failed"),
    ];
    let mut parts: Vec<String> = counts
        .iter()
        .filter(|(count, _)| *count > 0)
        .map(|(count, fate)| format!("{count} {fate}"))
        .collect();
    parts.extend((failed_checks > 0).then(|| count(failed_checks as u64, "failed check")));
    let parts = if parts.is_empty() {
        "nothing to do".into()
    } else {
        parts.join(", ")
    };
    format!("{parts}, in {}", duration(seconds))
}

pub(super) fn count(number: u64, noun: &str) -> String {
    format!(
        "{} {noun}{}",
        HumanCount(number),
        if number == 1 { "" } else { "s" }
    )
}

fn duration(seconds: f64) -> String {
    if seconds < 1.0 {
        format!("{:.0} ms", seconds * 1e3)
    } else {
        format!("{seconds:.2} s")
    }
}
