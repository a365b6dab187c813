//! What a build is asked to do.

use std::num::NonZeroUsize;

use crate::project::Folders;

/// What to build, and how.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// Where the recipes, the assets and the cache are.
    pub folders: Folders,
    /// The terrains to build. Without any, all are built and those with no recipe are removed.
    pub names: Vec<String>,
    /// Whether to write.
    pub mode: Mode,
    /// A seed in place of each recipe's own.
    pub seed: Option<u64>,
    /// The number of threads. The default is one for each core.
    pub jobs: Option<NonZeroUsize>,
}

/// What a build does about each terrain.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mode {
    /// Builds it if it is stale.
    #[default]
    Update,
    /// Computes it again even if it is current. Files that come out the same stay untouched.
    Force,
    /// Reports whether it is stale, and writes nothing.
    Check,
}
