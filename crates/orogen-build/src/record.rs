//! The record of an output, which is the proof that Orogen wrote a file's bytes.

use std::fs;
use std::path::Path;

use orogen_work::{Cancel, Cancelled, Fingerprint};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::files;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct FileRecord {
    pub(crate) name: String,
    pub(crate) bytes: u64,
    /// BLAKE3 of the file.
    pub(crate) hash: String,
    /// That of the job that made it.
    pub(crate) fingerprint: String,
}

impl FileRecord {
    /// The record of a file that no job makes. Its fingerprint is that of its text.
    pub(crate) fn of_text(name: String, text: &str) -> Self {
        let hash = blake3::hash(text.as_bytes()).to_string();
        Self {
            name,
            bytes: text.len() as u64,
            fingerprint: Fingerprint::default().with(&hash).finish(),
            hash,
        }
    }

    /// Whether a regular file at `path` holds the recorded bytes.
    ///
    /// Text outputs hold no line break, so Git does not change them.
    pub(crate) fn matches(&self, path: &Path, cancel: Cancel) -> Result<bool, Cancelled> {
        let Ok(metadata) = fs::symlink_metadata(path) else {
            return Ok(false);
        };
        if !metadata.is_file() || metadata.len() != self.bytes {
            return Ok(false);
        }
        Ok(files::hash(path, cancel)?.is_ok_and(|hash| hash == self.hash))
    }
}

/// The records that can still be read in a damaged manifest. Where Git has left a conflict, those
/// of both sides. Each is one line or, in a manifest of an earlier release, a line for each field.
pub(crate) fn salvage(manifest: &str) -> Vec<FileRecord> {
    let mut records = Vec::new();
    let mut record = FileRecord::default();
    for line in manifest.lines() {
        if let Some(whole) = value(line) {
            records.push(whole);
        } else if let Some(name) = field(line, "name") {
            record.name = name;
        } else if let Some(bytes) = field(line, "bytes") {
            record.bytes = bytes;
        } else if let Some(hash) = field(line, "hash") {
            record.hash = hash;
            records.push(record.clone());
        }
    }
    records
}

/// Each text that a field still has in a damaged manifest.
pub(crate) fn salvage_texts(manifest: &str, name: &str) -> Vec<String> {
    manifest
        .lines()
        .filter_map(|line| field(line, name))
        .collect()
}

/// The value in a line such as `"bytes": 12,`.
fn field<T: DeserializeOwned>(line: &str, wanted: &str) -> Option<T> {
    let (key, rest) = line.split_once(':')?;
    if key.trim().trim_matches('"') != wanted {
        return None;
    }
    value(rest)
}

/// The value that is all of some text, apart from a comma after it.
fn value<T: DeserializeOwned>(text: &str) -> Option<T> {
    serde_json::from_str(text.trim().trim_end_matches(',')).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_sides_of_a_conflict_are_salvaged_in_either_layout() {
        let manifest = r#"<<<<<<< ours
    {"name":"a, b.glb","bytes":1,"hash":"one","fingerprint":"f"},
    {"name":"cut.glb","bytes":3,"ha
=======
    {
      "name": "old.glb",
      "bytes": 2,
      "hash": "two",
>>>>>>> theirs"#;
        let records = salvage(manifest);
        let found = records.iter().map(|it| (&*it.name, it.bytes, &*it.hash));
        assert!(found.eq([("a, b.glb", 1, "one"), ("old.glb", 2, "two")]));
    }
}
