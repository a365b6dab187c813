//! The manifest: what a terrain is, what it was built from, and which files are Orogen's.

use std::io;
use std::path::Path;

use orogen_bake::description::Description;
use orogen_bake::{GENERATOR, Sources};
use orogen_recipe::{Diagnostic, Place, Problem, SourceFile};
use serde::{Deserialize, Serialize};

use crate::files;
use crate::identity::identity;
use crate::record::{self, FileRecord};
use crate::record_lines;

/// The newest version of the manifest format.
const FORMAT: u32 = 1;
const MOST_BYTES: u64 = 1 << 30;
/// The text that precedes the last field, a hash of all before it that exposes any damage.
const CHECKSUM: &str = ",\n  \"checksum\": ";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Manifest {
    format: u32,
    pub(crate) generator: String,
    /// That of the build of Orogen that wrote it.
    #[serde(default)]
    identity: String,
    /// What `orogen migrate` has noted, until the terrain is built again.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) consent: Option<Consent>,
    /// The terrain that it was written for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) terrain: Option<String>,
    #[serde(flatten)]
    pub(crate) description: Description,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    warnings: Vec<Warning>,
    pub(crate) sources: Sources,
    pub(crate) files: Vec<FileRecord>,
}

/// Whether another build of Orogen may move the ground.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Consent {
    /// The build with this identity may.
    Given(String),
    /// None may yet. Its recipe was rewritten, which is not to be taken for a designer's edit.
    Awaited,
}

/// A warning that only a build can find, kept for the builds that have nothing to do.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Warning {
    message: String,
    help: String,
    /// Unlike a line, this stays right when the recipe's layout changes.
    place: Place,
}

/// What lies where a manifest belongs.
#[derive(Debug)]
pub(crate) enum ManifestState {
    Missing,
    Damaged,
    LfsPointer,
    /// One in this format, which only a later Orogen can read.
    Newer(u32),
    Whole(Box<Manifest>),
}

impl Manifest {
    pub(crate) fn new(
        terrain: &str,
        description: Description,
        warnings: Vec<Problem>,
        sources: Sources,
        files: Vec<FileRecord>,
    ) -> Self {
        let store = |problem: Problem| Warning {
            message: problem.message,
            help: problem.help,
            place: problem.place,
        };
        Self {
            format: FORMAT,
            generator: GENERATOR.into(),
            identity: identity().into(),
            consent: None,
            terrain: Some(terrain.into()),
            description,
            warnings: warnings.into_iter().map(store).collect(),
            sources,
            files,
        }
    }

    /// Whether it was written by a build of Orogen that may give other bytes than this one.
    pub(crate) fn is_from_other_build(&self) -> bool {
        self.generator != GENERATOR || self.identity != identity()
    }

    /// Whether it was written for another terrain, and someone has copied or moved it to this one.
    pub(crate) fn is_copy_in(&self, terrain: &str) -> bool {
        self.terrain.as_ref().is_some_and(|own| own != terrain)
    }

    /// The warnings of the build that wrote it, at their places in the recipe as it is now.
    pub(crate) fn warnings(&self, source: &SourceFile) -> Vec<Diagnostic> {
        let locate = |warning: &Warning| {
            source.locate(&warning.place.warning(&warning.message, &warning.help))
        };
        self.warnings.iter().map(locate).collect()
    }

    /// The records that can still be read in a damaged manifest.
    pub(crate) fn salvage(path: &Path) -> Vec<FileRecord> {
        record::salvage(&read_damaged(path))
    }

    /// Whether this build of Orogen wrote a damaged manifest, if that can still be read in it.
    /// Where Git has left a conflict, it must have written both sides.
    pub(crate) fn salvage_is_own(path: &Path) -> Option<bool> {
        let text = read_damaged(path);
        let generators = record::salvage_texts(&text, "generator");
        let identities = record::salvage_texts(&text, "identity");
        let is_other = generators.iter().any(|found| found != GENERATOR)
            || identities.iter().any(|found| found != identity());
        (is_other || !identities.is_empty()).then_some(!is_other)
    }

    /// The files of a whole manifest, which are much quicker to read than the rest of it.
    pub(crate) fn read_files(path: &Path) -> Option<Vec<FileRecord>> {
        #[derive(Deserialize)]
        struct FileList {
            format: u32,
            files: Vec<FileRecord>,
        }
        let text = read_text(path)
            .ok()
            .filter(|text| has_right_checksum(text))?;
        let listing: FileList = serde_json::from_str(&text).ok()?;
        (listing.format <= FORMAT).then_some(listing.files)
    }

    pub(crate) fn read(path: &Path) -> ManifestState {
        let text = match read_text(path) {
            Ok(text) => text,
            Err(error) if files::is_absence(&error) => return ManifestState::Missing,
            Err(_) => return ManifestState::Damaged,
        };
        if has_right_checksum(&text)
            && let Ok(manifest) = serde_json::from_str::<Self>(&text)
            && manifest.format <= FORMAT
        {
            return ManifestState::Whole(Box::new(manifest));
        }
        if orogen_validate::is_lfs_pointer(text.as_bytes()) {
            return ManifestState::LfsPointer;
        }
        newer_format(&text).map_or(ManifestState::Damaged, ManifestState::Newer)
    }

    pub(crate) fn to_text(&self) -> io::Result<String> {
        let json = record_lines::to_string(self)?;
        Ok(with_checksum(json.trim_end_matches("\n}")))
    }
}

fn read_damaged(path: &Path) -> String {
    let bytes = files::read(path, MOST_BYTES).unwrap_or_default();
    String::from_utf8_lossy(&bytes).into()
}

fn read_text(path: &Path) -> io::Result<String> {
    let text = String::from_utf8(files::read(path, MOST_BYTES)?).map_err(io::Error::other)?;
    // Git may have changed the line endings.
    Ok(text.replace('\r', ""))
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
    struct Preamble {
        format: u32,
        generator: String,
    }
    let header: Preamble = serde_json::from_str(text).ok()?;
    let is_newer = header.format > FORMAT && header.generator.starts_with("orogen");
    is_newer.then_some(header.format)
}
