//! One build, spread over machines that share a folder.
//!
//! Each shard leaves its files and a receipt in a hidden folder of its own. The game's assets do
//! not change until a merge has verified every shard.

mod discard;
mod merge;
mod prepare;
mod receipt;
mod shard;
mod share;
mod statuses;

use std::path::PathBuf;

use crate::error::Error;
use crate::project::Folders;
pub(crate) use discard::discard_shards;
pub use merge::merge;
pub use prepare::prepare;
pub use shard::Shard;
pub use share::build_shard;

/// The pipeline, the asset folder and the cache, as absolute paths.
pub fn absolute_folders(folders: &Folders) -> Result<[PathBuf; 3], Error> {
    let project = folders.project()?;
    Ok([project.pipeline, project.out, project.cache])
}
