//! What is wrong with a recipe, and at which of its values.

use serde::Serialize;

use crate::place::Place;

/// A fault or a doubt, placed by the fields that lead to it.
#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    /// Whether it stops the build.
    pub severity: Severity,
    /// The value at fault.
    pub place: Place,
    /// What is wrong.
    pub message: String,
    /// What to write instead.
    pub help: String,
}

/// Whether a diagnostic stops its terrain from being built.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Severity {
    /// It does.
    Error,
    /// It does not.
    Warning,
}

impl Place {
    /// An error at this value.
    pub fn error(&self, message: impl Into<String>, help: impl Into<String>) -> Problem {
        Problem {
            severity: Severity::Error,
            place: self.clone(),
            message: message.into(),
            help: help.into(),
        }
    }

    /// A warning at this value.
    pub fn warning(&self, message: impl Into<String>, help: impl Into<String>) -> Problem {
        Problem {
            severity: Severity::Warning,
            ..self.error(message, help)
        }
    }
}
