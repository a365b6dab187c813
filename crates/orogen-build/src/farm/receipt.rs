//! What a shard made, and from what. It is written last, so a shard without one is unfinished.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use orogen_bake::Sources;
use serde::{Deserialize, Serialize};

use crate::jobs::Product;

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Receipt {
    pub(super) generator: String,
    pub(super) terrains: BTreeMap<String, Share>,
}

/// One shard's part of one terrain.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Share {
    pub(super) sources: Sources,
    /// The products of its jobs, by their index.
    pub(super) products: BTreeMap<usize, Product>,
}

impl Receipt {
    pub(super) fn path(shard: &Path) -> PathBuf {
        shard.join(".receipt")
    }

    /// The receipt, if it is there and whole: its first line is the hash of the rest.
    pub(super) fn read(shard: &Path) -> Option<Self> {
        let text = fs::read_to_string(Self::path(shard)).ok()?;
        let (_, json) = text
            .split_once('\n')
            .filter(|(hash, json)| *hash == blake3::hash(json.as_bytes()).to_string())?;
        serde_json::from_str(json).ok()
    }

    pub(super) fn write(&self, shard: &Path) -> io::Result<()> {
        let json = serde_json::to_string(self)?;
        fs::write(
            Self::path(shard),
            format!("{}\n{json}", blake3::hash(json.as_bytes())),
        )
    }
}
