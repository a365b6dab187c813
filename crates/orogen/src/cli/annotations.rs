//! Workflow commands, which GitHub Actions shows beside the lines of a change.

use orogen_build::Event;
use orogen_recipe::{Diagnostic, Location, Severity};

use super::lines::Detail;
use super::text::because;

pub(super) fn line(event: &Event, detail: Detail) -> Option<String> {
    match event {
        Event::Diagnostic(diagnostic) => Some(annotation(diagnostic)),
        Event::Stale {
            terrain, reasons, ..
        } if detail == Detail::Reasons => {
            let message = format!("terrain `{terrain}` is stale: {}", because(reasons));
            Some(annotation(&Diagnostic::error(message)))
        }
        _ => None,
    }
}

fn annotation(diagnostic: &Diagnostic) -> String {
    let is_warning = diagnostic.severity == Severity::Warning;
    let level = if is_warning { "warning" } else { "error" };
    let place = diagnostic
        .location
        .as_deref()
        .map(properties)
        .unwrap_or_default();
    let message = match &diagnostic.help {
        Some(help) => format!("{}\nhelp: {help}", diagnostic.message),
        None => diagnostic.message.clone(),
    };
    format!("::{level}{place}::{}", escape(&message))
}

fn properties(location: &Location) -> String {
    let file = escape_property(&location.file.replace('\\', "/"));
    format!(
        " file={file},line={},col={}",
        location.line, location.column
    )
}

fn escape_property(text: &str) -> String {
    escape(text).replace(':', "%3A").replace(',', "%2C")
}

fn escape(text: &str) -> String {
    text.replace('%', "%25")
        .replace('\r', "%0D")
        .replace('\n', "%0A")
}
