//! New files wait here until all of a terrain's are made, and are then moved into place.
//!
//! A journal names every file that the move adds or retires. Whichever manifest is in place when
//! the journal is settled, old or new, the files that it does not list are removed. So a build that
//! is killed at any moment leaves nothing behind that the next one does not clear up.

use std::collections::{HashMap, HashSet};
use std::fs::{self, File};
use std::io::{self, BufWriter, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use orogen_bake::{Sink, Stream};
use serde::{Deserialize, Serialize};

use crate::lock::Lock;
use crate::manifest::{Found, Home, Manifest};
use crate::{Observer, files};

const JOURNAL: &str = "journal";
/// Large writes are hashed and written in pieces that stay in the processor's cache in between.
const PIECE: usize = 256 << 10;

pub(crate) struct Staging<'a> {
    folder: PathBuf,
    observer: &'a dyn Observer,
    /// The length and hash of each finished file.
    staged: Mutex<HashMap<String, (u64, String)>>,
}

#[derive(Serialize, Deserialize)]
struct Journal {
    terrain: String,
    files: Vec<String>,
}

impl<'a> Staging<'a> {
    pub(crate) fn new(lock: &Lock, observer: &'a dyn Observer) -> io::Result<Self> {
        // The lock's holder removes the folder, once it has settled the journal.
        let folder = tempfile::tempdir_in(lock.workroom())?.keep();
        Ok(Self {
            folder,
            observer,
            staged: Mutex::default(),
        })
    }

    /// The length and hash of a file that has been staged.
    pub(crate) fn summary(&self, name: &str) -> (u64, String) {
        self.staged.lock().unwrap_or_else(PoisonError::into_inner)[name].clone()
    }

    /// Stages a file that a shard made. The shard keeps it too, in case this build is killed.
    pub(crate) fn adopt(&self, folder: &Path, name: &str) -> io::Result<()> {
        fs::hard_link(folder.join(name), self.path(name))
            .or_else(|_| fs::copy(folder.join(name), self.path(name)).map(drop))
    }

    /// Moves a staged file to a folder that no game reads.
    pub(crate) fn deliver(&self, name: &str, folder: &Path) -> io::Result<()> {
        fs::rename(self.path(name), folder.join(name))
    }

    /// Moves the `changed` files into place, then the manifest, then removes the `retired` files.
    pub(crate) fn commit(
        self,
        out: &Path,
        terrain: &str,
        manifest: Option<&Manifest>,
        changed: &[String],
        retired: &[String],
    ) -> io::Result<()> {
        let home = Home::new(out, terrain);
        let mut moved = changed.to_vec();
        if let Some(manifest) = manifest {
            fs::write(self.path(&home.manifest_name()), manifest.to_text()?)?;
            moved.push(home.manifest_name());
        }
        let journal = Journal {
            terrain: terrain.into(),
            files: [changed, retired].concat(),
        };
        fs::write(self.folder.join(JOURNAL), serde_json::to_vec(&journal)?)?;
        fs::create_dir_all(&home.folder)?;
        for name in &moved {
            let replaced = files::replace(&self.path(name), &home.folder.join(name));
            replaced.map_err(|error| io::Error::new(error.kind(), format!("`{name}`: {error}")))?;
        }
        settle(out, &self.folder)
    }

    /// The extension keeps an engine that does look in here from loading the file.
    fn path(&self, name: &str) -> PathBuf {
        self.folder.join(format!("{name}.tmp"))
    }
}

/// Removes a staging folder, and the files in its journal that their terrain's manifest does not list.
pub(crate) fn settle(out: &Path, staging: &Path) -> io::Result<()> {
    let journal = fs::read(staging.join(JOURNAL))
        .ok()
        .and_then(|bytes| serde_json::from_slice(&bytes).ok());
    if let Some(Journal { terrain, files }) = journal
        && terrain.split('/').all(files::is_plain_name)
        && let home = Home::new(out, &terrain)
        && home.check_links().is_ok()
    {
        let listed: HashSet<String> = match home.manifest() {
            Found::Whole(manifest) => manifest.files.into_iter().map(|file| file.name).collect(),
            _ => HashSet::new(),
        };
        let unlisted = files
            .iter()
            .filter(|name| home.may_hold(name) && !listed.contains(*name));
        unlisted
            .map(|name| home.folder.join(name))
            .filter(|path| !path.is_dir())
            .try_for_each(|path| files::remove(&path))?;
        home.prune();
    }
    fs::remove_dir_all(staging)
}

impl Sink for Staging<'_> {
    fn file(
        &self,
        name: &str,
        content: &mut dyn FnMut(&mut dyn Stream) -> io::Result<()>,
    ) -> io::Result<()> {
        let path = self.path(name);
        let file = StagedFile {
            file: File::create(&path)?,
            hasher: Some(blake3::Hasher::new()),
            sink: self,
        };
        let mut writer = BufWriter::with_capacity(PIECE / 4, file);
        content(&mut writer)?;
        let StagedFile { file, hasher, .. } = writer
            .into_inner()
            .map_err(io::IntoInnerError::into_error)?;
        let hash = match hasher {
            Some(hasher) => hasher.finalize().to_string(),
            None => files::hash(&path)?,
        };
        let summary = (file.metadata()?.len(), hash);
        self.staged
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .insert(name.into(), summary);
        Ok(())
    }
}

impl Staging<'_> {
    fn checkpoint(&self) -> io::Result<()> {
        if self.observer.is_cancelled() {
            Err(io::Error::other("cancelled"))
        } else {
            Ok(())
        }
    }
}

/// A file that is hashed as it is written, unless its writer seeks.
struct StagedFile<'a> {
    file: File,
    hasher: Option<blake3::Hasher>,
    sink: &'a Staging<'a>,
}

impl Write for StagedFile<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.sink.checkpoint()?;
        // BLAKE3 is fastest on pieces that start at a multiple of their length.
        let room = PIECE
            - self
                .hasher
                .as_ref()
                .map_or(0, |hasher| hasher.count() as usize % PIECE);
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

impl Seek for StagedFile<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.hasher = None;
        self.file.seek(to)
    }
}
