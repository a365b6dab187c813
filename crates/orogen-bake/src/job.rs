//! The unit of work, and where its bytes go.

use std::io::{self, Seek, Write};

use orogen_recipe::Problem;
use orogen_stage::FitError;
use orogen_work::Cancelled;

/// Files that are made together.
#[derive(Clone, Debug)]
pub struct Job {
    /// Their names, each after any that it refers to.
    pub files: Vec<String>,
    /// A hash of everything that can reach them.
    pub fingerprint: String,
    /// Whether they span all of the terrain's tiles, so that a build farm leaves them to its merge.
    pub is_whole: bool,
    /// Jobs of one tile have one group. They share work, so a farm gives them to one shard.
    pub group: usize,
}

/// An output file, open for writing.
pub trait WriteSeek: Write + Seek {}

impl<T: Write + Seek> WriteSeek for T {}

/// Takes a job's files.
pub trait Sink: Sync {
    /// Creates the file `name` and has `content` write it.
    fn file(
        &self,
        name: &str,
        content: &mut dyn FnMut(&mut dyn WriteSeek) -> io::Result<()>,
    ) -> io::Result<()>;
}

/// Why a terrain was not made.
#[derive(Debug)]
pub enum Failure {
    /// The recipe asks for something that cannot be done.
    Recipe(Problem),
    /// The sink failed.
    Sink(io::Error),
    /// The work was told to stop.
    Cancelled,
}

impl From<Cancelled> for Failure {
    fn from(Cancelled: Cancelled) -> Self {
        Self::Cancelled
    }
}

impl From<FitError> for Failure {
    fn from(error: FitError) -> Self {
        match error {
            FitError::Refused(problem) => Self::Recipe(problem),
            FitError::Cancelled => Self::Cancelled,
        }
    }
}

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Self {
        Self::Recipe(problem)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Sink(error)
    }
}
