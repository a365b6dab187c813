//! New files wait here until all of a terrain's are made, and are then moved into place.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, BufWriter, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use orogen_bake::{Failure, Job, Sink, Stream};
use orogen_work::Cancel;

use crate::files;
use crate::journal::{self, Journal};
use crate::lock::Lock;
use crate::manifest::{FileRecord, Manifest};
use crate::sync::locked;
use crate::terrain_folder::TerrainFolder;

/// Large writes are hashed and written in pieces that stay in the processor's cache in between.
const PIECE: usize = 256 << 10;

pub(crate) struct Staging<'a> {
    folder: PathBuf,
    cancel: Cancel<'a>,
    finished: Mutex<HashMap<String, FinishedFile>>,
}

#[derive(Clone)]
struct FinishedFile {
    bytes: u64,
    /// Unknown if it was not written from its start to its end.
    hash: Option<String>,
}

/// What changes in a terrain's folder.
pub(crate) struct Commit<'a> {
    /// The manifest, unless it stays as it is.
    pub(crate) manifest: Option<&'a Manifest>,
    pub(crate) written: Vec<String>,
    pub(crate) removed: Vec<String>,
}

impl<'a> Staging<'a> {
    pub(crate) fn new(lock: &Lock, cancel: Cancel<'a>) -> io::Result<Self> {
        Ok(Self {
            folder: tempfile::tempdir_in(lock.work_folder())?.keep(),
            cancel,
            finished: Mutex::default(),
        })
    }

    /// The records of the files that a finished job has staged.
    pub(crate) fn records(&self, job: &Job) -> Result<Vec<FileRecord>, Failure> {
        let mut records = Vec::new();
        for name in &job.files {
            let file = locked(&self.finished)[name].clone();
            let hash = match file.hash {
                Some(hash) => hash,
                None => files::hash(&self.path(name), self.cancel)??,
            };
            records.push(FileRecord {
                name: name.clone(),
                bytes: file.bytes,
                hash,
                fingerprint: job.fingerprint.clone(),
            });
        }
        Ok(records)
    }

    /// Stages a file that a shard made. The shard keeps it too, in case this build is killed.
    pub(crate) fn adopt(&self, folder: &Path, name: &str) -> Result<(), Failure> {
        self.cancel.check()?;
        let original = folder.join(name);
        if fs::hard_link(&original, self.path(name)).is_ok() {
            return Ok(());
        }
        let mut original = File::open(original)?;
        self.file(name, &mut |copy| io::copy(&mut original, copy).map(drop))?;
        Ok(())
    }

    /// Moves a staged file to a folder that no game reads.
    pub(crate) fn deliver(&self, name: &str, folder: &Path) -> io::Result<()> {
        fs::rename(self.path(name), folder.join(name))
    }

    /// Moves the written files into place, then the manifest, then removes the retired files.
    pub(crate) fn commit(self, target: &TerrainFolder, commit: &Commit) -> io::Result<()> {
        let mut moving = commit.written.clone();
        if let Some(manifest) = commit.manifest {
            fs::write(self.path(&target.manifest_name()), manifest.to_text()?)?;
            moving.push(target.manifest_name());
        }
        let journal = Journal {
            terrain: target.terrain.into(),
            files: [&commit.written[..], &commit.removed].concat(),
        };
        journal.write(&self.folder)?;
        let moved = self.move_into(&target.path, &moving);
        let settled = journal::settle(target.out, &self.folder);
        moved.and(settled)
    }

    fn move_into(&self, target: &Path, names: &[String]) -> io::Result<()> {
        fs::create_dir_all(target)?;
        for name in names {
            files::replace(&self.path(name), &target.join(name))
                .map_err(|error| io::Error::new(error.kind(), format!("`{name}`: {error}")))?;
        }
        Ok(())
    }

    /// The extension keeps an engine that does look in here from loading the file.
    fn path(&self, name: &str) -> PathBuf {
        self.folder.join(format!("{name}.tmp"))
    }
}

impl Drop for Staging<'_> {
    fn drop(&mut self) {
        // A journal that could not be settled is left to the lock, as is what cannot be removed.
        if !Journal::path(&self.folder).exists() {
            let _ = fs::remove_dir_all(&self.folder);
        }
    }
}

impl Sink for Staging<'_> {
    fn file(
        &self,
        name: &str,
        content: &mut dyn FnMut(&mut dyn Stream) -> io::Result<()>,
    ) -> io::Result<()> {
        let file = HashingFile {
            file: File::create(self.path(name))?,
            hasher: Some(blake3::Hasher::new()),
            cancel: self.cancel,
        };
        let mut writer = BufWriter::with_capacity(PIECE / 4, file);
        content(&mut writer)?;
        let written = writer
            .into_inner()
            .map_err(io::IntoInnerError::into_error)?;
        let finished = FinishedFile {
            bytes: written.file.metadata()?.len(),
            hash: written.hasher.map(|hasher| hasher.finalize().to_string()),
        };
        locked(&self.finished).insert(name.into(), finished);
        Ok(())
    }
}

/// A file that is hashed as it is written, unless its writer seeks.
struct HashingFile<'a> {
    file: File,
    hasher: Option<blake3::Hasher>,
    cancel: Cancel<'a>,
}

impl Write for HashingFile<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.cancel.check().is_err() {
            return Err(io::Error::other("cancelled"));
        }
        // BLAKE3 is fastest on pieces that start at a multiple of their length.
        let hashed = self.hasher.as_ref().map_or(0, blake3::Hasher::count);
        let room = PIECE - hashed as usize % PIECE;
        let written = self.file.write(&bytes[..bytes.len().min(room)])?;
        if let Some(hasher) = &mut self.hasher {
            hasher.update(&bytes[..written]);
        }
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

impl Seek for HashingFile<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.hasher = None;
        self.file.seek(to)
    }
}
