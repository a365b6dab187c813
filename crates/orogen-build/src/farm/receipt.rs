//! What a shard made, and from what. It is written last, so a shard without one is unfinished.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use orogen_bake::Sources;
use serde::{Deserialize, Serialize};

use crate::jobs::JobRecords;

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Receipt {
    pub(super) generator: String,
    /// That of the build of Orogen that wrote it.
    #[serde(default)]
    pub(super) identity: String,
    pub(super) terrains: BTreeMap<String, Share>,
}

/// One shard's part of one terrain.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Share {
    pub(super) sources: Sources,
    pub(super) jobs: JobRecords,
}

impl Receipt {
    pub(super) fn path(shard: &Path) -> PathBuf {
        shard.join(".receipt")
    }

    /// The receipt, if it is there and whole: its first line is the hash of the rest.
    pub(super) fn read(shard: &Path) -> Option<Self> {
        let text = fs::read_to_string(Self::path(shard)).ok()?;
        let (hash, json) = text.split_once('\n')?;
        if hash != blake3::hash(json.as_bytes()).to_string() {
            return None;
        }
        serde_json::from_str(json).ok()
    }

    pub(super) fn write(&self, shard: &Path) -> io::Result<()> {
        let json = serde_json::to_string(self)?;
        let hash = blake3::hash(json.as_bytes());
        fs::write(Self::path(shard), format!("{hash}\n{json}"))
    }
}
