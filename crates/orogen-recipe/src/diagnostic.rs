//! Messages for people, in the manner of rustc's.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Renderer, Snippet};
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
        let mut group = Group::with_title(level.primary_title(&self.message));
        if let Some(location) = &self.location {
            group = group.element(location.underlined());
            if let Some(chain) = location.chain() {
                group = group.element(Level::NOTE.message(chain));
            }
        }
        if let Some(help) = &self.help {
            group = group.element(Level::HELP.message(help));
        }
        renderer.render(&[group])
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.render(&Renderer::plain()))
    }
}

impl std::error::Error for Diagnostic {}

/// The first error among the diagnostics of a recipe that was refused.
pub fn first_error(diagnostics: Vec<Diagnostic>) -> Diagnostic {
    let is_error = |found: &Diagnostic| found.severity == Severity::Error;
    let first = diagnostics.into_iter().min_by_key(|found| !is_error(found));
    first.expect("a refusal has a reason")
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
    /// The files whose `extends` led to this one, from the terrain's own recipe on.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub extended_by: Vec<String>,
    #[serde(skip)]
    text: Arc<str>,
    #[serde(skip)]
    span: Range<usize>,
}

impl Location {
    pub(crate) fn new(file: &str, text: &Arc<str>, span: Range<usize>) -> Self {
        let before = &text[..span.start];
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        Self {
            file: file.into(),
            line: before.matches('\n').count() + 1,
            column: before[line_start..].chars().count() + 1,
            extended_by: Vec::new(),
            text: Arc::clone(text),
            span,
        }
    }

    pub(crate) fn span(&self) -> Range<usize> {
        self.span.clone()
    }

    /// How the file was reached, if it is not the terrain's own recipe.
    fn chain(&self) -> Option<String> {
        let (recipe, between) = self.extended_by.split_first()?;
        let mut chain = format!("`{recipe}` extends ");
        for file in between {
            chain += &format!("`{file}`, which extends ");
        }
        Some(format!("{chain}`{}`", self.file))
    }

    fn underlined(&self) -> Snippet<'_, Annotation<'_>> {
        let underline = AnnotationKind::Primary.span(self.span.clone());
        Snippet::source(&*self.text)
            .path(&self.file)
            .annotation(underline)
    }
}
