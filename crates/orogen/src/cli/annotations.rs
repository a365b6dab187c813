//! Workflow commands, which GitHub Actions shows beside the lines of a change.

use super::lines::{Detail, because};
use crate::{Event, Severity};

pub(super) fn line(event: &Event, detail: Detail) -> Option<String> {
    match event {
        Event::Diagnostic(diagnostic) => {
            let level = if diagnostic.severity == Severity::Warning {
                "warning"
            } else {
                "error"
            };
            let place = diagnostic.location.as_ref().map(|at| {
                let file = escape(&at.file.replace('\\', "/"))
                    .replace(':', "%3A")
                    .replace(',', "%2C");
                format!(" file={file},line={},col={}", at.line, at.column)
            });
            let help = diagnostic
                .help
                .as_ref()
                .map(|help| format!("\nhelp: {help}"))
                .unwrap_or_default();
            Some(format!(
                "::{level}{}::{}",
                place.unwrap_or_default(),
                escape(&format!("{}{help}", diagnostic.message))
            ))
        }
        Event::Stale {
            terrain, reasons, ..
        } if detail == Detail::Reasons => Some(format!(
            "::error::{}",
            escape(&format!(
                "terrain `{terrain}` is stale: {}",
                because(reasons)
            ))
        )),
        _ => None,
    }
}

fn escape(text: &str) -> String {
    text.replace('%', "%25")
        .replace('\r', "%0D")
        .replace('\n', "%0A")
}
