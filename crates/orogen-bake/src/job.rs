//! The unit of work, and where its bytes go.

use std::io::{self, Seek, Write};

use orogen_recipe::Problem;

/// Files that are made together.
#[derive(Clone, Debug)]
pub struct Job {
    /// Their names, each after any that it refers to.
    pub files: Vec<String>,
    /// A hash of everything that can reach them.
    pub fingerprint: String,
    /// Whether they span all of the terrain's tiles, so that a build farm leaves them to its merge.
    pub is_whole: bool,
}

impl Job {
    pub(crate) fn new(files: Vec<String>, fingerprint: String) -> Self {
        Self {
            files,
            fingerprint,
            is_whole: false,
        }
    }
}

/// An output file, open for writing.
pub trait Stream: Write + Seek {}

impl<T: Write + Seek> Stream for T {}

/// Takes a job's files.
pub trait Sink: Sync {
    /// Creates the file `name` and has `content` write it.
    fn file(
        &self,
        name: &str,
        content: &mut dyn FnMut(&mut dyn Stream) -> io::Result<()>,
    ) -> io::Result<()>;

    /// Fails once the work is no longer wanted. Long computations call it between steps.
    fn checkpoint(&self) -> io::Result<()>;
}

/// Keeps results that take long to compute.
pub trait Cache: Sync {
    /// The bytes that `make` gives, now or when it last ran for `key`.
    fn remember(
        &self,
        key: &str,
        make: &(dyn Fn() -> io::Result<Vec<u8>> + Sync),
    ) -> io::Result<Vec<u8>>;

    /// Whether the work is no longer wanted.
    fn is_cancelled(&self) -> bool;
}

/// A cache that keeps nothing.
#[derive(Clone, Copy, Debug)]
pub struct NoCache;

impl Cache for NoCache {
    fn remember(
        &self,
        _: &str,
        make: &(dyn Fn() -> io::Result<Vec<u8>> + Sync),
    ) -> io::Result<Vec<u8>> {
        make()
    }

    fn is_cancelled(&self) -> bool {
        false
    }
}

/// Why a terrain was not made.
#[derive(Debug)]
pub enum Failure {
    /// The recipe asks for something that cannot be done.
    Recipe(Problem),
    /// The sink failed.
    Sink(io::Error),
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
