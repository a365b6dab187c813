//! Why an edit was not made.

use std::fmt;

use orogen_recipe::Diagnostic;

use crate::error::{Error, TerrainError};

/// Why the recipes are as they were. Each has a message for the designer.
#[derive(Clone, Debug)]
pub enum EditError {
    /// The pipeline has no such terrain.
    Unknown(Diagnostic),
    /// The files, or the steps to undo, are not as the request took them to be.
    Stale(Diagnostic),
    /// The recipe or the change is at fault.
    Invalid(Diagnostic),
    /// A file may not be written.
    Forbidden(Diagnostic),
    /// A file or a folder could not be used.
    Failed(Diagnostic),
}

impl From<Error> for EditError {
    fn from(error: Error) -> Self {
        match error {
            Error::Usage(diagnostic) => Self::Unknown(diagnostic),
            Error::Failed(diagnostic) => Self::Failed(diagnostic),
            Error::Cancelled => Self::Stale(Diagnostic::error(error.to_string())),
        }
    }
}

impl From<TerrainError> for EditError {
    fn from(error: TerrainError) -> Self {
        match Error::from(error) {
            Error::Usage(diagnostic) | Error::Failed(diagnostic) => Self::Invalid(diagnostic),
            Error::Cancelled => Self::Stale(Diagnostic::error("a newer request took its place")),
        }
    }
}

impl fmt::Display for EditError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let (Self::Unknown(diagnostic)
        | Self::Stale(diagnostic)
        | Self::Invalid(diagnostic)
        | Self::Forbidden(diagnostic)
        | Self::Failed(diagnostic)) = self;
        if diagnostic.location.is_some() {
            return diagnostic.fmt(formatter);
        }
        match &diagnostic.help {
            Some(help) => write!(formatter, "{}; {help}", diagnostic.message),
            None => formatter.write_str(&diagnostic.message),
        }
    }
}

impl std::error::Error for EditError {}
