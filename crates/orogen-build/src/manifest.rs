//! The manifest: what a terrain is, what it was built from, and which files are Orogen's.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use orogen_bake::description::Description;
use orogen_bake::{GENERATOR, Sources};
use serde::{Deserialize, Serialize};
use walkdir::WalkDir;

use crate::{files, pipeline};

/// The newest version of the manifest format.
const FORMAT: u32 = 1;
const MOST_BYTES: u64 = 1 << 30;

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
pub(crate) enum Found {
    Nothing,
    Damaged,
    /// One in this format, which only a later Orogen can read.
    Newer(u32),
    Whole(Box<Manifest>),
}

/// The text that precedes the last field, a hash of all before it that exposes any damage.
const CHECKSUM: &str = ",\n  \"checksum\": ";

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

    pub(crate) fn to_text(&self) -> io::Result<String> {
        Ok(sealed(
            serde_json::to_string_pretty(self)?.trim_end_matches("\n}"),
        ))
    }
}

fn sealed(body: &str) -> String {
    format!(
        "{body}{CHECKSUM}\"{}\"\n}}\n",
        &blake3::hash(body.as_bytes()).to_hex()[..32]
    )
}

/// The folder that one terrain owns in the asset folder.
#[derive(Clone, Debug)]
pub(crate) struct Home<'a> {
    out: &'a Path,
    pub(crate) folder: PathBuf,
    /// What its files' names start with.
    pub(crate) stem: &'a str,
}

impl<'a> Home<'a> {
    pub(crate) fn new(out: &'a Path, terrain: &'a str) -> Self {
        Self {
            out,
            folder: out.join(terrain),
            stem: terrain.rsplit('/').next().unwrap_or(terrain),
        }
    }

    pub(crate) fn manifest_name(&self) -> String {
        format!("{}.json", self.stem)
    }

    pub(crate) fn manifest(&self) -> Found {
        #[derive(Deserialize)]
        struct Header {
            format: u32,
            generator: String,
        }
        let text = match files::read(&self.folder.join(self.manifest_name()), MOST_BYTES)
            .map(String::from_utf8)
        {
            Ok(Ok(text)) => text.replace('\r', ""),
            Err(error) if error.kind() == ErrorKind::NotFound => return Found::Nothing,
            _ => return Found::Damaged,
        };
        if text
            .rsplit_once(CHECKSUM)
            .is_some_and(|(body, _)| sealed(body) == text)
            && let Ok(manifest) = serde_json::from_str::<Manifest>(&text)
            && manifest.format <= FORMAT
            && manifest.files.iter().all(|file| self.may_hold(&file.name))
        {
            return Found::Whole(Box::new(manifest));
        }
        match serde_json::from_str(&text) {
            Ok(Header { format, generator })
                if format > FORMAT && generator.starts_with("orogen") =>
            {
                Found::Newer(format)
            }
            _ => Found::Damaged,
        }
    }

    /// Whether Orogen could have given a file of this terrain such a name.
    pub(crate) fn may_hold(&self, name: &str) -> bool {
        files::is_plain_name(name) && name.starts_with(self.stem)
    }

    /// Fails if a symbolic link would take the terrain's files out of the asset folder.
    pub(crate) fn check_links(&self) -> io::Result<()> {
        if self.own_folders().any(Path::is_symlink) {
            return Err(io::Error::other(
                "it is behind a symbolic link, which Orogen does not write through",
            ));
        }
        Ok(())
    }

    /// Removes the terrain's folder and those above it, as far as they are empty.
    pub(crate) fn prune(&self) {
        let _ = self.own_folders().try_for_each(fs::remove_dir);
    }

    fn own_folders(&self) -> impl Iterator<Item = &Path> {
        self.folder
            .ancestors()
            .take_while(|&folder| folder != self.out)
    }
}

/// The terrains that have a whole manifest in the asset folder, among the names that `wanted` accepts.
pub(crate) fn built_terrains(out: &Path, wanted: impl Fn(&str) -> bool) -> Vec<String> {
    let walk = WalkDir::new(out).min_depth(1).into_iter();
    let folders = walk
        .filter_entry(|entry| entry.file_type().is_dir() && !pipeline::is_hidden(entry))
        .flatten();
    let names = folders.map(|entry| pipeline::name(entry.path(), out));
    let mut built: Vec<String> = names
        .filter(|name| wanted(name) && matches!(Home::new(out, name).manifest(), Found::Whole(_)))
        .collect();
    built.sort();
    built
}
