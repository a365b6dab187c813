//! Messages for people, in the manner of rustc's.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use orogen_validate::Severity;
use serde::Serialize;

/// An error or a warning. `Display` gives it in full, without colour.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Diagnostic {
    /// Whether it stops the build.
    pub severity: Severity,
    /// What is wrong.
    pub message: String,
    /// What to do about it.
    pub help: Option<String>,
    /// The terrain that it is about, during a build.
    pub terrain: Option<String>,
    /// The text at fault.
    pub location: Option<Box<Location>>,
}

/// A stretch of a recipe.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Location {
    /// The file, as the user would name it from the current folder.
    pub file: String,
    /// The first line, from 1.
    pub line: usize,
    /// The first character in that line, from 1.
    pub column: usize,
    #[serde(skip)]
    text: Arc<str>,
    #[serde(skip)]
    span: Range<usize>,
}

impl Location {
    pub(crate) fn new(file: &str, text: &Arc<str>, span: Range<usize>) -> Self {
        let lines = text[..span.start].split('\n');
        let column = lines
            .clone()
            .next_back()
            .unwrap_or_default()
            .chars()
            .count()
            + 1;
        Self {
            file: file.into(),
            line: lines.count(),
            column,
            text: Arc::clone(text),
            span,
        }
    }
}

impl Diagnostic {
    /// An error that belongs to no line of a recipe.
    pub fn error(message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Error,
            message: message.into(),
            help: None,
            terrain: None,
            location: None,
        }
    }

    /// A warning that belongs to no line of a recipe.
    pub fn warning(message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Warning,
            ..Self::error(message)
        }
    }

    /// The same diagnostic with advice.
    pub fn with_help(self, help: impl Into<String>) -> Self {
        Self {
            help: Some(help.into()),
            ..self
        }
    }

    /// The full text, with a terminal's colour codes.
    pub fn colored(&self) -> String {
        self.render(&Renderer::styled())
    }

    fn render(&self, renderer: &Renderer) -> String {
        let level = if self.severity == Severity::Error {
            Level::ERROR
        } else {
            Level::WARNING
        };
        let snippet = self.location.as_deref().map(
            |Location {
                 file, text, span, ..
             }| {
                Snippet::source(&**text)
                    .path(file)
                    .annotation(AnnotationKind::Primary.span(span.clone()))
            },
        );
        let help = self.help.as_deref().map(|help| Level::HELP.message(help));
        renderer.render(&[Group::with_title(level.primary_title(&self.message))
            .elements(snippet)
            .elements(help)])
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.render(&Renderer::plain()))
    }
}

impl std::error::Error for Diagnostic {}
