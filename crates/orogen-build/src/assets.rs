//! Read access to what manifests list, and to nothing else.

use std::collections::HashSet;
use std::fs;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use crate::Folders;
use crate::files::{self, Stamp};
use crate::manifest::{Found, Home};

/// The asset folder.
#[derive(Debug)]
pub struct Assets {
    folders: Folders,
    /// The last manifest that was read, and the files that it lists.
    listed: Mutex<Option<(PathBuf, Stamp, HashSet<String>)>>,
}

impl Assets {
    /// The assets of a project.
    pub fn new(folders: Folders) -> Self {
        Self {
            folders,
            listed: Mutex::default(),
        }
    }

    /// The contents of a manifest or of a file that it lists, by a path such as `north/pass/pass.glb`.
    pub fn read(&self, path: &str) -> Option<Vec<u8>> {
        let (terrain, name) = path
            .rsplit_once('/')
            .filter(|_| path.split('/').all(files::is_plain_name))?;
        // Settings that are broken for the moment must not hide the last good terrain.
        let out = self
            .folders
            .project()
            .or_else(|_| self.folders.locate())
            .ok()?
            .out;
        let home = Home::new(&out, terrain);
        let file = home.folder.join(name);
        (home.check_links().is_ok() && !file.is_symlink() && self.lists(&home, name)?)
            .then(|| files::read(&file, u64::MAX).ok())?
    }

    fn lists(&self, home: &Home, name: &str) -> Option<bool> {
        let manifest = home.folder.join(home.manifest_name());
        let stamp = Stamp::from(&fs::metadata(&manifest).ok()?);
        let mut listed = self.listed.lock().unwrap_or_else(PoisonError::into_inner);
        if listed
            .as_ref()
            .is_none_or(|known| (&known.0, known.1) != (&manifest, stamp))
        {
            let Found::Whole(whole) = home.manifest() else {
                return None;
            };
            *listed = Some((
                manifest,
                stamp,
                whole
                    .files
                    .into_iter()
                    .map(|file| file.name)
                    .chain([home.manifest_name()])
                    .collect(),
            ));
        }
        Some(listed.as_ref()?.2.contains(name))
    }
}
