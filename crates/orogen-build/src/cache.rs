//! A project's cache folder.

use std::io;
use std::path::Path;

use orogen_work::{CacheAccess, DiskCache, Store};
use tempfile::NamedTempFile;

use crate::identity::identity;
use crate::project::Project;

/// The results of queries in the project's cache folder.
pub(crate) fn disk(project: &Project, access: CacheAccess) -> DiskCache {
    DiskCache::new(&project.cache, identity(), project.cache_bytes, access)
}

/// A store over that folder, for one command.
pub(crate) fn store(project: &Project) -> Store {
    Store::default().over(disk(project, CacheAccess::ReadWrite))
}

/// Leaves an empty entry, which says only that `key` has been seen.
pub(crate) fn mark(folder: &Path, key: &str) -> io::Result<()> {
    draft_in(folder)?.persist(DiskCache::entry_path(folder, key))?;
    Ok(())
}

pub(crate) fn is_marked(folder: &Path, key: &str) -> bool {
    DiskCache::entry_path(folder, key).exists()
}

pub(crate) fn draft_in(folder: &Path) -> io::Result<NamedTempFile> {
    DiskCache::temporary_file(folder)
}
