//! Workflow commands, which GitHub Actions shows beside the lines of a change.

use std::path::{Path, PathBuf};

use orogen_build::Event;
use orogen_recipe::{Diagnostic, Location, Severity};

use super::lines::Verbosity;
use super::text::because;

pub(super) fn line(event: &Event, verbosity: Verbosity) -> Option<String> {
    match event {
        Event::Diagnostic(diagnostic) => Some(annotation(diagnostic)),
        Event::Stale {
            terrain, reasons, ..
        } if verbosity == Verbosity::Reasons => {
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
    let file = from_repository_root(&location.file).unwrap_or_else(|| location.file.clone());
    let file = escape_property(&file.replace('\\', "/"));
    format!(
        " file={file},line={},col={}",
        location.line, location.column
    )
}

/// A file's path as GitHub resolves it. A checkout made without Git has only its workspace.
fn from_repository_root(file: &str) -> Option<String> {
    let file = std::path::absolute(file).ok()?;
    let is_root = |folder: &&Path| folder.join(".git").exists();
    let root: PathBuf = match file.ancestors().find(is_root) {
        Some(root) => root.into(),
        None => std::env::var_os("GITHUB_WORKSPACE")?.into(),
    };
    Some(file.strip_prefix(root).ok()?.display().to_string())
}

fn escape_property(text: &str) -> String {
    escape(text).replace(':', "%3A").replace(',', "%2C")
}

fn escape(text: &str) -> String {
    text.replace('%', "%25")
        .replace('\r', "%0D")
        .replace('\n', "%0A")
}
