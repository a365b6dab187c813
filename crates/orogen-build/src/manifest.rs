//! The manifest: what a terrain is, what it was built from, and which files are Orogen's.

use std::io::{self, ErrorKind};
use std::path::Path;

use orogen_bake::description::Description;
use orogen_bake::{GENERATOR, Sources};
use serde::{Deserialize, Serialize};

use crate::files;

/// The newest version of the manifest format.
const FORMAT: u32 = 1;
const MOST_BYTES: u64 = 1 << 30;
/// The text that precedes the last field, a hash of all before it that exposes any damage.
const CHECKSUM: &str = ",\n  \"checksum\": ";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Manifest {
    format: u32,
    pub(crate) generator: String,
    #[serde(flatten)]
    pub(crate) description: Description,
    pub(crate) sources: Sources,
    pub(crate) files: Vec<FileRecord>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct FileRecord {
    pub(crate) name: String,
    pub(crate) bytes: u64,
    /// BLAKE3 of the file.
    pub(crate) hash: String,
    /// That of the job that made it.
    pub(crate) fingerprint: String,
}

/// What lies where a manifest belongs.
#[derive(Debug)]
pub(crate) enum ManifestState {
    Missing,
    Damaged,
    /// One in this format, which only a later Orogen can read.
    Newer(u32),
    Whole(Box<Manifest>),
}

impl Manifest {
    pub(crate) fn new(description: Description, sources: Sources, files: Vec<FileRecord>) -> Self {
        Self {
            format: FORMAT,
            generator: GENERATOR.into(),
            description,
            sources,
            files,
        }
    }

    pub(crate) fn read(path: &Path) -> ManifestState {
        let bytes = match files::read(path, MOST_BYTES) {
            Ok(bytes) => bytes,
            Err(error) if error.kind() == ErrorKind::NotFound => return ManifestState::Missing,
            Err(_) => return ManifestState::Damaged,
        };
        let Ok(text) = String::from_utf8(bytes) else {
            return ManifestState::Damaged;
        };
        // Git may have changed the line endings.
        let text = text.replace('\r', "");
        if has_right_checksum(&text)
            && let Ok(manifest) = serde_json::from_str::<Self>(&text)
            && manifest.format <= FORMAT
        {
            return ManifestState::Whole(Box::new(manifest));
        }
        newer_format(&text).map_or(ManifestState::Damaged, ManifestState::Newer)
    }

    pub(crate) fn to_text(&self) -> io::Result<String> {
        let json = serde_json::to_string_pretty(self)?;
        Ok(with_checksum(json.trim_end_matches("\n}")))
    }
}

/// Completes the text of a manifest that lacks its last field and its closing brace.
fn with_checksum(body: &str) -> String {
    let hash = blake3::hash(body.as_bytes()).to_hex();
    format!("{body}{CHECKSUM}\"{}\"\n}}\n", &hash[..32])
}

fn has_right_checksum(text: &str) -> bool {
    let parts = text.rsplit_once(CHECKSUM);
    parts.is_some_and(|(body, _)| with_checksum(body) == text)
}

fn newer_format(text: &str) -> Option<u32> {
    #[derive(Deserialize)]
    struct Header {
        format: u32,
        generator: String,
    }
    let header: Header = serde_json::from_str(text).ok()?;
    let is_newer = header.format > FORMAT && header.generator.starts_with("orogen");
    is_newer.then_some(header.format)
}
