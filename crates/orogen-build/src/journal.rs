//! The list of the files that a commit writes or retires, made before any of them moves.
//!
//! Settling it makes the folder agree with whichever manifest is in place, old or new. So a commit
//! that fails or is killed is undone if its manifest had not moved, and completed if it had. A file
//! that has been edited since is left alone.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use orogen_work::Cancel;
use serde::{Deserialize, Serialize};

use crate::files;
use crate::record::FileRecord;
use crate::terrain_folder::TerrainFolder;

#[derive(Serialize, Deserialize)]
pub(crate) struct Journal {
    pub(crate) terrain: String,
    pub(crate) files: Vec<FileRecord>,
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

    fn agree_with_manifest(&self, out: &Path, staging: &Path) -> io::Result<()> {
        let folder = TerrainFolder::new(out, &self.terrain);
        if !files::is_plain_path(&self.terrain) || folder.check_links().is_err() {
            return Ok(());
        }
        let mut listed = HashMap::new();
        for file in folder.listed_files().unwrap_or_default() {
            listed.insert(file.name, file.hash);
        }
        let mut result = Ok(());
        for file in &self.files {
            let listed_hash = listed.get(&file.name);
            if !folder.may_hold(&file.name) || listed_hash == Some(&file.hash) {
                continue;
            }
            let path = folder.path.join(&file.name);
            if !matches!(file.matches(&path, Cancel::NEVER), Ok(true)) {
                continue;
            }
            let backup = backup_path(staging, &file.name);
            let is_name_wanted = listed_hash.is_some() || listed.is_empty();
            let undone = if is_name_wanted && backup.is_file() {
                files::replace(&backup, &path)
            } else {
                files::remove(&path)
            };
            result = result.and(undone);
        }
        folder.remove_if_empty();
        result
    }
}

/// Keeps the file that `name` is about to replace, if there is one, so that it can be put back.
pub(crate) fn back_up(folder: &Path, name: &str, staging: &Path) -> io::Result<()> {
    let original = folder.join(name);
    let backup = backup_path(staging, name);
    // Not every file system has hard links.
    if original.is_file() && fs::hard_link(&original, &backup).is_err() {
        fs::copy(original, backup)?;
    }
    Ok(())
}

/// Undoes or completes the commit in a staging folder's journal, and removes the folder.
pub(crate) fn settle(out: &Path, staging: &Path) -> io::Result<()> {
    if let Some(journal) = Journal::read(staging) {
        journal.agree_with_manifest(out, staging)?;
    }
    // What cannot be removed now is removed by the lock's next holder.
    let _ = fs::remove_dir_all(staging);
    Ok(())
}

fn backup_path(staging: &Path, name: &str) -> PathBuf {
    staging.join(format!("{name}.old"))
}
