//! What earlier builds of one pipeline into one asset folder found out. It lives in the cache.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, Metadata};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use orogen_work::{Cancel, Cancelled};

use crate::cache;
use crate::files::FileStat;
use crate::project::Project;
use crate::record::FileRecord;
use crate::sync::locked;
use crate::terrain_folder::TerrainFolder;

#[derive(Debug)]
pub(crate) struct StatCache {
    cache: PathBuf,
    path: PathBuf,
    /// As it was when the command began.
    stored: Option<Tokens>,
    current: Mutex<Tokens>,
}

/// For each terrain that the pipeline has had, and each of its files, a token that vouches for it.
///
/// A token is a hash of a file's stat and contents, so a damaged stat cache vouches for nothing.
type Tokens = BTreeMap<String, BTreeMap<String, String>>;

/// The state of an output file.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Condition {
    Intact,
    Missing,
    Damaged,
}

impl StatCache {
    pub(crate) fn open(project: &Project) -> Self {
        let pair = format!("{:?}", (&project.pipeline, &project.out));
        let hash = blake3::hash(pair.as_bytes()).to_hex();
        let path = project.cache.join(format!("ledger-{}.json", &hash[..16]));
        let stored = read(&path);
        Self {
            cache: project.cache.clone(),
            path,
            current: Mutex::new(stored.clone().unwrap_or_default()),
            stored,
        }
    }

    /// The terrains that the pipeline has had, or `None` if it has not built here before.
    pub(crate) fn terrains(&self) -> Option<BTreeSet<&str>> {
        let stored = self.stored.as_ref()?;
        Some(stored.keys().map(String::as_str).collect())
    }

    /// Compares a file with its record. It is read only if it may have changed since it matched.
    pub(crate) fn examine(
        &self,
        folder: &TerrainFolder,
        record: &FileRecord,
        cancel: Cancel,
    ) -> Result<Condition, Cancelled> {
        cancel.check()?;
        let path = folder.path.join(&record.name);
        let Ok(metadata) = fs::symlink_metadata(&path) else {
            return Ok(Condition::Missing);
        };
        let token = token(&metadata, record);
        if self.holds(folder.terrain, &record.name, &token) {
            return Ok(Condition::Intact);
        }
        if !record.matches(&path, cancel)? {
            return Ok(Condition::Damaged);
        }
        self.insert(folder.terrain, &record.name, token);
        Ok(Condition::Intact)
    }

    /// Notes that a file has just been put in place.
    pub(crate) fn vouch(&self, folder: &TerrainFolder, record: &FileRecord) {
        if let Ok(metadata) = fs::symlink_metadata(folder.path.join(&record.name)) {
            self.insert(folder.terrain, &record.name, token(&metadata, record));
        }
    }

    /// Has every file read again. A power cut can empty a file and leave its stat.
    pub(crate) fn distrust(&self) {
        for tokens in locked(&self.current).values_mut() {
            tokens.clear();
        }
    }

    pub(crate) fn forget(&self, terrain: &str) {
        locked(&self.current).remove(terrain);
    }

    /// Stores what this command changed, and keeps what others have stored meanwhile.
    pub(crate) fn save(&self) {
        let current = locked(&self.current);
        if self.stored.as_ref() == Some(&current) {
            return;
        }
        let nothing = Tokens::new();
        let before = self.stored.as_ref().unwrap_or(&nothing);
        let mut merged = read(&self.path).unwrap_or_else(|| before.clone());
        merged.retain(|terrain, _| current.contains_key(terrain) || !before.contains_key(terrain));
        for (terrain, tokens) in current.iter() {
            if before.get(terrain) != Some(tokens) {
                merged.insert(terrain.clone(), tokens.clone());
            }
        }
        // A failure only costs time later.
        let _ = self.write(&merged);
    }

    fn write(&self, tokens: &Tokens) -> io::Result<()> {
        let mut draft = cache::draft_in(&self.cache)?;
        draft.write_all(&serde_json::to_vec(tokens)?)?;
        draft.persist(&self.path)?;
        Ok(())
    }

    fn holds(&self, terrain: &str, file: &str, token: &str) -> bool {
        let current = locked(&self.current);
        let known = current.get(terrain).and_then(|tokens| tokens.get(file));
        known.is_some_and(|known| known == token)
    }

    fn insert(&self, terrain: &str, file: &str, token: String) {
        let mut current = locked(&self.current);
        let tokens = current.entry(terrain.into()).or_default();
        tokens.insert(file.into(), token);
    }
}

fn read(path: &Path) -> Option<Tokens> {
    let bytes = fs::read(path).ok()?;
    serde_json::from_slice(&bytes).ok()
}

fn token(metadata: &Metadata, record: &FileRecord) -> String {
    let text = format!("{:?}{}", FileStat::from(metadata), record.hash);
    blake3::hash(text.as_bytes()).to_hex()[..24].to_owned()
}
