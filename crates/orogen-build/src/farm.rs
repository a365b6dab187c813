//! One build, spread over machines that share a folder.
//!
//! Each shard leaves its files and a receipt in a hidden folder of its own. The game's assets do
//! not change until a merge has verified every shard.

mod merge;
mod receipt;
mod shard;

use std::io::ErrorKind;
use std::path::PathBuf;

use crate::project::Project;
use crate::{Error, Folders};
pub use merge::merge;
pub use shard::{Shard, build_shard, prepare};

/// The pipeline, the asset folder and the cache, as absolute paths.
pub fn absolute_folders(folders: &Folders) -> Result<[PathBuf; 3], Error> {
    folders
        .project()
        .map(|project| [project.pipeline, project.out, project.cache])
}

fn depot(project: &Project) -> PathBuf {
    project.out.join(".orogen-shards")
}

/// Removes all shards.
pub(crate) fn discard(project: &Project) -> Result<(), Error> {
    match std::fs::remove_dir_all(depot(project)) {
        Err(error) if error.kind() != ErrorKind::NotFound => Err(Error::Failed(project.cannot(
            "remove",
            &depot(project),
            error,
        ))),
        _ => Ok(()),
    }
}
