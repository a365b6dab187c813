//! Why a command, or the work on one terrain, did not get to its end.

use std::fmt;

use orogen_recipe::{Diagnostic, first_error};
use orogen_work::Cancelled;

/// Why a command did not get to its end. One terrain's failure is not among these.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Error {
    /// A folder or a terrain was asked for that does not exist.
    Usage(Diagnostic),
    /// The settings or a folder could not be used.
    Failed(Diagnostic),
    /// The observer cancelled it.
    Cancelled,
}

impl Error {
    pub(crate) fn usage(message: String, help: impl Into<String>) -> Self {
        Self::Usage(Diagnostic::error(message).with_help(help))
    }

    pub(crate) fn failed(message: String) -> Self {
        Self::Failed(Diagnostic::error(message))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Usage(diagnostic) | Self::Failed(diagnostic) => diagnostic.fmt(formatter),
            Self::Cancelled => formatter.write_str("the build was cancelled"),
        }
    }
}

impl std::error::Error for Error {}

/// Why the work on one terrain ended early. The other terrains carry on.
#[derive(Debug)]
pub(crate) enum TerrainError {
    /// At least one error, and any warnings that came with it.
    Failed(Vec<Diagnostic>),
    Cancelled,
}

impl From<Diagnostic> for TerrainError {
    fn from(error: Diagnostic) -> Self {
        Self::Failed(vec![error])
    }
}

impl From<Cancelled> for TerrainError {
    fn from(Cancelled: Cancelled) -> Self {
        Self::Cancelled
    }
}

/// For a command that is about one terrain alone. Of several errors it gives the first.
impl From<TerrainError> for Error {
    fn from(error: TerrainError) -> Self {
        match error {
            TerrainError::Failed(diagnostics) => Self::Failed(first_error(diagnostics)),
            TerrainError::Cancelled => Self::Cancelled,
        }
    }
}
