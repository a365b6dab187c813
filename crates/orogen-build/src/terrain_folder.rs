//! Where a terrain's files lie, and what its manifest is called.

use std::path::{Path, PathBuf};
use std::{fs, io};

use walkdir::WalkDir;

use crate::files;
use crate::manifest::{Manifest, ManifestState};

/// The folder that one terrain owns in the asset folder, or in a shard's.
#[derive(Clone, Debug)]
pub(crate) struct TerrainFolder<'a> {
    pub(crate) out: &'a Path,
    pub(crate) terrain: &'a str,
    pub(crate) path: PathBuf,
    /// What its files' names start with.
    pub(crate) stem: &'a str,
}

impl<'a> TerrainFolder<'a> {
    pub(crate) fn new(out: &'a Path, terrain: &'a str) -> Self {
        Self {
            out,
            terrain,
            path: out.join(terrain),
            stem: terrain.rsplit('/').next().unwrap_or(terrain),
        }
    }

    pub(crate) fn manifest_name(&self) -> String {
        format!("{}.json", self.stem)
    }

    pub(crate) fn manifest_path(&self) -> PathBuf {
        self.path.join(self.manifest_name())
    }

    /// A manifest that lists a file which cannot be this terrain's counts as damaged.
    pub(crate) fn manifest(&self) -> ManifestState {
        let state = Manifest::read(&self.manifest_path());
        if let ManifestState::Whole(manifest) = &state
            && !manifest.files.iter().all(|file| self.may_hold(&file.name))
        {
            return ManifestState::Damaged;
        }
        state
    }

    /// The files that a whole manifest lists, and last the manifest itself.
    pub(crate) fn own_files(&self) -> Option<Vec<String>> {
        let ManifestState::Whole(manifest) = self.manifest() else {
            return None;
        };
        let mut names: Vec<String> = manifest.files.into_iter().map(|file| file.name).collect();
        names.push(self.manifest_name());
        Some(names)
    }

    /// Whether Orogen could have given a file of this terrain such a name.
    pub(crate) fn may_hold(&self, name: &str) -> bool {
        files::is_plain_name(name) && name.starts_with(self.stem)
    }

    /// Fails if a symbolic link would take the terrain's files out of the asset folder.
    pub(crate) fn check_links(&self) -> io::Result<()> {
        files::check_links(&self.path, self.out)
    }

    /// Removes the terrain's folder and those above it, as far as they are empty.
    pub(crate) fn remove_if_empty(&self) {
        for folder in self.path.ancestors() {
            if folder == self.out || fs::remove_dir(folder).is_err() {
                return;
            }
        }
    }
}

/// The terrains with a whole manifest in the asset folder, among those that `is_wanted` accepts.
pub(crate) fn built_terrains(out: &Path, is_wanted: impl Fn(&str) -> bool) -> Vec<String> {
    let walk = WalkDir::new(out).min_depth(1).into_iter();
    let folders = walk.filter_entry(|entry| entry.file_type().is_dir() && !files::is_hidden(entry));
    let mut built = Vec::new();
    for entry in folders.flatten() {
        let name = files::name_below(entry.path(), out);
        if is_wanted(&name) && TerrainFolder::new(out, &name).own_files().is_some() {
            built.push(name);
        }
    }
    built.sort();
    built
}
