//! The list of the files that a commit adds or retires, written before any of them moves.
//!
//! Whichever manifest is in place when the journal is settled, old or new, the files that it does
//! not list are removed. So a build that is killed at any moment leaves nothing behind that the
//! next one does not clear up.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use serde::{Deserialize, Serialize};

use crate::files;
use crate::manifest::ManifestState;
use crate::terrain_folder::TerrainFolder;

#[derive(Serialize, Deserialize)]
pub(crate) struct Journal {
    pub(crate) terrain: String,
    pub(crate) files: Vec<String>,
}

impl Journal {
    pub(crate) fn path(staging: &Path) -> PathBuf {
        staging.join("journal")
    }

    pub(crate) fn write(&self, staging: &Path) -> io::Result<()> {
        fs::write(Self::path(staging), serde_json::to_vec(self)?)
    }

    fn read(staging: &Path) -> Option<Self> {
        let bytes = fs::read(Self::path(staging)).ok()?;
        serde_json::from_slice(&bytes).ok()
    }

    fn remove_unlisted_files(&self, out: &Path) -> io::Result<()> {
        let folder = TerrainFolder::new(out, &self.terrain);
        if !files::is_plain_path(&self.terrain) || folder.check_links().is_err() {
            return Ok(());
        }
        let mut listed = HashSet::new();
        if let ManifestState::Whole(manifest) = folder.manifest() {
            listed.extend(manifest.files.into_iter().map(|file| file.name));
        }
        for name in &self.files {
            let path = folder.path.join(name);
            if folder.may_hold(name) && !listed.contains(name) && !path.is_dir() {
                files::remove(&path)?;
            }
        }
        folder.remove_if_empty();
        Ok(())
    }
}

/// Removes a staging folder, and the files in its journal that their manifest does not list.
pub(crate) fn settle(out: &Path, staging: &Path) -> io::Result<()> {
    if let Some(journal) = Journal::read(staging) {
        journal.remove_unlisted_files(out)?;
    }
    fs::remove_dir_all(staging)
}
