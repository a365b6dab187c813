//! Results that take long to compute, shared safely between builds and machines.
//!
//! An entry is replaced in one step and ends with its own hash, so a reader gets all of it or
//! computes it again. A cache that cannot be written only costs time.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::Path;
use std::time::{Duration, SystemTime};

use orogen_work::{Cancel, Cancelled, Compute, Fingerprint, Host};

/// Past this many bytes, the entries that were used longest ago are removed.
const BUDGET: u64 = 1 << 30;
const ENTRY: &str = "erosion";
const RETRY: Duration = Duration::from_millis(20);

pub(crate) struct FolderCache<'a> {
    pub(crate) folder: &'a Path,
    pub(crate) cancel: Cancel<'a>,
    /// Whether to compute again what is there.
    pub(crate) is_forced: bool,
}

impl Host for FolderCache<'_> {
    fn remember(&self, key: &Fingerprint, make: Compute) -> Result<Vec<u8>, Cancelled> {
        let key = &key.finish();
        let (path, turn) = (
            self.folder.join(format!("{key}.{ENTRY}")),
            self.folder.join(format!("{key}.lock")),
        );
        let stored = || read(&path, key).filter(|_| !self.is_forced);
        if let Some(bytes) = stored() {
            return Ok(bytes);
        }
        let _lock = self.wait_for(&turn);
        let made = stored().map(Ok).unwrap_or_else(|| {
            let bytes = on_own_threads(make)?;
            let _ = write(&path, &[&bytes, seal(key, &bytes).as_bytes()])
                .and_then(|()| prune(self.folder));
            Ok(bytes)
        });
        let _ = fs::remove_file(turn);
        made
    }

    fn report(&self, _task: &str, _done: usize, _total: usize) {}

    fn cancel(&self) -> Cancel<'_> {
        self.cancel
    }
}

impl FolderCache<'_> {
    /// Waits while another process computes the same entry.
    fn wait_for(&self, turn: &Path) -> Option<File> {
        create(self.folder).ok()?;
        let file = File::options().append(true).create(true).open(turn).ok()?;
        while matches!(file.try_lock(), Err(TryLockError::WouldBlock))
            && self.cancel.check().is_ok()
        {
            std::thread::sleep(RETRY);
        }
        Some(file)
    }
}

/// A thread of the build's pool that waits for work takes on other terrains meanwhile, and one of
/// those could want the lock that it holds.
fn on_own_threads(make: Compute) -> Result<Vec<u8>, Cancelled> {
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(rayon::current_num_threads())
        .build();
    let Ok(pool) = pool else {
        return make();
    };
    std::thread::scope(|scope| scope.spawn(|| pool.install(make)).join())
        .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

fn seal(key: &str, bytes: &[u8]) -> blake3::Hash {
    blake3::Hasher::new()
        .update(key.as_bytes())
        .update(bytes)
        .finalize()
}

fn read(path: &Path, key: &str) -> Option<Vec<u8>> {
    let mut bytes = crate::files::read(path, BUDGET).ok()?;
    let hash = bytes.split_off(bytes.len().checked_sub(blake3::OUT_LEN)?);
    let _ = File::options()
        .write(true)
        .open(path)
        .and_then(|file| file.set_modified(SystemTime::now()));
    (seal(key, &bytes) == *hash).then_some(bytes)
}

fn prune(folder: &Path) -> io::Result<()> {
    let entries = fs::read_dir(folder)?.flatten().filter(|entry| {
        entry
            .path()
            .extension()
            .is_some_and(|extension| extension == ENTRY)
    });
    let mut entries: Vec<_> = entries
        .filter_map(|entry| Some((entry.metadata().ok()?, entry.path())))
        .collect();
    entries.sort_by_key(|(metadata, _)| std::cmp::Reverse(metadata.modified().ok()));
    let mut total = 0;
    entries.iter().try_for_each(|(metadata, path)| {
        total += metadata.len();
        if total > BUDGET {
            fs::remove_file(path)
        } else {
            Ok(())
        }
    })
}

fn create(folder: &Path) -> io::Result<()> {
    if !folder.exists() {
        fs::create_dir_all(folder)?;
        fs::write(folder.join(".gitignore"), "*\n")?;
    }
    Ok(())
}

/// Replaces a file of the cache in one step, so that other users of the cache see it whole.
pub(crate) fn write(path: &Path, parts: &[&[u8]]) -> io::Result<()> {
    let folder = path.parent().unwrap_or(path);
    create(folder)?;
    // Unlike tempfile's own, a file from `create_new` has the mode that the user's umask gives.
    // With an entry's extension, one that a killed build leaves is pruned in time.
    let mut file = tempfile::Builder::new()
        .suffix(&format!(".{ENTRY}"))
        .make_in(folder, |path| File::create_new(path))?;
    parts.iter().try_for_each(|part| file.write_all(part))?;
    Ok(file.persist(path).map(drop)?)
}
