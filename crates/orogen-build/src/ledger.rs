//! What earlier builds of one pipeline into one asset folder found out. It lives in the cache.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

use serde::{Deserialize, Serialize};

use crate::cache;
use crate::files::{self, Stamp};
use crate::manifest::{FileRecord, Home};
use crate::project::Project;

/// For each terrain that the pipeline has had, tokens that vouch for its files.
///
/// A token is a hash of a file's stamp and contents, so a damaged ledger vouches for nothing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Pages(BTreeMap<String, BTreeMap<String, String>>);

#[derive(Debug)]
pub(crate) struct Ledger {
    path: PathBuf,
    stored: Option<Pages>,
    current: Mutex<Pages>,
}

/// The state of an output file.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Condition {
    Intact,
    Missing,
    Damaged,
}

impl Ledger {
    pub(crate) fn open(project: &Project) -> Self {
        let pair = blake3::hash(format!("{:?}", (&project.pipeline, &project.out)).as_bytes());
        let path = project
            .cache
            .join(format!("ledger-{}.json", &pair.to_hex()[..16]));
        let stored: Option<Pages> = fs::read(&path)
            .ok()
            .and_then(|bytes| serde_json::from_slice(&bytes).ok());
        Self {
            path,
            current: Mutex::new(stored.clone().unwrap_or_default()),
            stored,
        }
    }

    /// The terrains that the pipeline has had, or `None` if it has not built here before.
    pub(crate) fn terrains(&self) -> Option<BTreeSet<&str>> {
        Some(self.stored.as_ref()?.0.keys().map(String::as_str).collect())
    }

    /// Compares a file with its record, reading it only if it may have changed since it last matched.
    pub(crate) fn examine(&self, terrain: &str, home: &Home, record: &FileRecord) -> Condition {
        let path = home.folder.join(&record.name);
        let Ok(metadata) = fs::symlink_metadata(&path) else {
            return Condition::Missing;
        };
        if !metadata.is_file() || metadata.len() != record.bytes {
            return Condition::Damaged;
        }
        let token = token(&metadata, record);
        if self
            .pages()
            .0
            .get(terrain)
            .and_then(|page| page.get(&record.name))
            != Some(&token)
        {
            if !files::hash(&path).is_ok_and(|hash| hash == record.hash) {
                return Condition::Damaged;
            }
            self.pages()
                .0
                .entry(terrain.into())
                .or_default()
                .insert(record.name.clone(), token);
        }
        Condition::Intact
    }

    /// Notes that a file has just been put in place.
    pub(crate) fn vouch(&self, terrain: &str, home: &Home, record: &FileRecord) {
        if let Ok(metadata) = fs::symlink_metadata(home.folder.join(&record.name)) {
            self.pages()
                .0
                .entry(terrain.into())
                .or_default()
                .insert(record.name.clone(), token(&metadata, record));
        }
    }

    /// Has every file read again. A power cut can empty a file and leave its stamp.
    pub(crate) fn distrust(&self) {
        self.pages().0.values_mut().for_each(BTreeMap::clear);
    }

    pub(crate) fn forget(&self, terrain: &str) {
        self.pages().0.remove(terrain);
    }

    /// Stores the ledger if it changed. Failing to only costs time later, so it is no error.
    pub(crate) fn save(&self) {
        let pages = self.pages();
        if self.stored.as_ref() != Some(&pages) {
            let _ = serde_json::to_vec(&*pages).map(|bytes| cache::write(&self.path, &[&bytes]));
        }
    }

    fn pages(&self) -> MutexGuard<'_, Pages> {
        self.current.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn token(metadata: &fs::Metadata, record: &FileRecord) -> String {
    blake3::hash(format!("{:?}{}", Stamp::from(metadata), record.hash).as_bytes()).to_hex()[..24]
        .to_owned()
}
