//! Results that take long to compute, shared safely between builds and machines.
//!
//! An entry is replaced in one step and ends with its own hash, so a reader gets all of it or
//! computes it again. A cache that cannot be written only costs time.
//!
//! A file lock makes others wait for an entry that is being computed. A thread of a pool that waits
//! for its own work takes on other work meanwhile, which could want the lock that the thread holds.
//! So a locked entry is computed on a pool that does nothing else, and the entries that it asks
//! for in turn are covered by its lock and take none. Whoever holds a lock never waits for one.

use std::cell::Cell;
use std::cmp::Reverse;
use std::collections::HashSet;
use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, mpsc};
use std::time::{Duration, SystemTime};

use orogen_work::{Cancel, Cancelled, Compute};
use rayon::{ThreadPool, ThreadPoolBuilder};
use tempfile::NamedTempFile;

use crate::files::{self, PIECE};
use crate::sync::{POLL, locked};

/// Past this many bytes, the entries that were used longest ago are removed.
const BUDGET: u64 = 1 << 30;
/// What a smaller entry counts for, which bounds the number of entries.
const LEAST_ENTRY_BYTES: u64 = 16 << 10;
/// A pool ends after an entry of so many bytes. Its idle threads would keep the memory that they
/// freed from all others.
const LARGE_ENTRY: usize = 4 << 20;
const EXTENSION: &str = "cached";
/// That of the entries of version 0.1.
const FORMER_EXTENSION: &str = "erosion";
const DRAFT_PREFIX: &str = ".tmp";
/// Keys are hashes, of at least this many hexadecimal digits.
const SHORTEST_KEY: usize = 32;
/// How far an entry's time may lag behind its last use.
const USE_PRECISION: Duration = Duration::from_secs(60);

thread_local! {
    /// Whether this thread belongs to a pool that computes locked entries.
    static IS_UNDER_LOCK: Cell<bool> = const { Cell::new(false) };
}

/// The cache folder, as one command uses it.
pub(crate) struct Cache {
    folder: PathBuf,
    /// Whether to compute again what earlier commands left.
    is_forced: bool,
    /// The keys of the entries that this command wrote.
    written: Mutex<HashSet<String>>,
    idle_pools: Mutex<Vec<ThreadPool>>,
}

impl Cache {
    pub(crate) fn new(folder: &Path) -> Self {
        Self {
            folder: folder.into(),
            is_forced: false,
            written: Mutex::default(),
            idle_pools: Mutex::default(),
        }
    }

    /// Has each entry computed once more, even if it is there.
    pub(crate) fn distrust(&mut self) {
        self.is_forced = true;
    }

    /// The bytes that `compute` gives, now or when it last ran for `key`.
    pub(crate) fn remember(
        &self,
        key: &str,
        compute: Compute,
        cancel: Cancel,
    ) -> Result<Vec<u8>, Cancelled> {
        cancel.check()?;
        if let Some(bytes) = self.read(key, cancel)? {
            return Ok(bytes);
        }
        if IS_UNDER_LOCK.get() {
            return self.compute_and_write(key, compute, cancel);
        }
        let Some(pool) = self.take_pool() else {
            return self.compute_and_write(key, compute, cancel);
        };
        let result = block_on(&pool, || {
            let _lock = self.lock(key, cancel)?;
            match self.read(key, cancel)? {
                Some(bytes) => Ok(bytes),
                None => self.compute_and_write(key, compute, cancel),
            }
        });
        if result.as_ref().is_ok_and(|bytes| bytes.len() < LARGE_ENTRY) {
            locked(&self.idle_pools).push(pool);
        }
        result
    }

    /// Brings the cache back within its budget, if this command added to it.
    pub(crate) fn prune(&self, cancel: Cancel) {
        if !locked(&self.written).is_empty() {
            // What is left over is removed by the next command that adds an entry.
            let _ = prune(&self.folder, BUDGET, cancel);
        }
    }

    fn path(&self, key: &str) -> PathBuf {
        entry_path(&self.folder, key)
    }

    fn read(&self, key: &str, cancel: Cancel) -> Result<Option<Vec<u8>>, Cancelled> {
        if self.is_forced && !locked(&self.written).contains(key) {
            return Ok(None);
        }
        let bytes = read_entry(&self.folder, key, cancel)?;
        Ok(bytes.inspect(|_| note_use(&self.path(key))))
    }

    fn compute_and_write(
        &self,
        key: &str,
        compute: Compute,
        cancel: Cancel,
    ) -> Result<Vec<u8>, Cancelled> {
        let bytes = compute()?;
        self.write(key, &bytes, cancel)?;
        Ok(bytes)
    }

    /// Writes an entry, unless the folder does not take it.
    fn write(&self, key: &str, bytes: &[u8], cancel: Cancel) -> Result<(), Cancelled> {
        let checksum = checksum(key, bytes, cancel)?;
        let Ok(mut draft) = draft_in(&self.folder) else {
            return Ok(());
        };
        for piece in bytes.chunks(PIECE).chain([&checksum.as_bytes()[..]]) {
            cancel.check()?;
            if draft.write_all(piece).is_err() {
                return Ok(());
            }
        }
        if draft.persist(self.path(key)).is_ok() {
            locked(&self.written).insert(key.into());
        }
        Ok(())
    }

    /// Waits while another computes the same entry. A folder that cannot be written has no locks.
    fn lock(&self, key: &str, cancel: Cancel) -> Result<Option<EntryLock>, Cancelled> {
        let path = lock_path(&self.folder, key);
        let Ok(file) = create(&self.folder).and_then(|()| files::open_to_lock(&path)) else {
            return Ok(None);
        };
        while matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
            cancel.check()?;
            std::thread::sleep(POLL);
        }
        Ok(Some(EntryLock { path, _file: file }))
    }

    fn take_pool(&self) -> Option<ThreadPool> {
        if let Some(pool) = locked(&self.idle_pools).pop() {
            return Some(pool);
        }
        ThreadPoolBuilder::new()
            .num_threads(rayon::current_num_threads())
            .start_handler(|_| IS_UNDER_LOCK.set(true))
            .build()
            .ok()
    }
}

/// An entry, if it is there or a build is computing it. The folder is left exactly as it was.
pub(crate) fn peek(folder: &Path, key: &str, cancel: Cancel) -> Result<Option<Vec<u8>>, Cancelled> {
    if let Ok(lock) = File::open(lock_path(folder, key)) {
        while matches!(lock.try_lock_shared(), Err(TryLockError::WouldBlock)) {
            cancel.check()?;
            std::thread::sleep(POLL);
        }
    }
    read_entry(folder, key, cancel)
}

fn read_entry(folder: &Path, key: &str, cancel: Cancel) -> Result<Option<Vec<u8>>, Cancelled> {
    let Ok(mut bytes) = files::read_large(&entry_path(folder, key), BUDGET, cancel)? else {
        return Ok(None);
    };
    let Some(length) = bytes.len().checked_sub(blake3::OUT_LEN) else {
        return Ok(None);
    };
    let stored_checksum = bytes.split_off(length);
    let is_whole = checksum(key, &bytes, cancel)? == *stored_checksum;
    Ok(is_whole.then_some(bytes))
}

struct EntryLock {
    path: PathBuf,
    _file: File,
}

impl Drop for EntryLock {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}

/// Runs `work` on `pool`. Unlike `install`, it keeps this thread from other work meanwhile, so no
/// more entries are computed at a time than the command has threads.
fn block_on<T: Send>(pool: &ThreadPool, work: impl FnOnce() -> T + Send) -> T {
    let (sender, receiver) = mpsc::channel();
    let result = pool.in_place_scope(|scope| {
        scope.spawn(move |_| drop(sender.send(work())));
        receiver.recv()
    });
    result.expect("the scope passes on a panic")
}

fn checksum(key: &str, bytes: &[u8], cancel: Cancel) -> Result<blake3::Hash, Cancelled> {
    let mut hasher = blake3::Hasher::new();
    for piece in bytes.chunks(PIECE) {
        cancel.check()?;
        hasher.update(piece);
    }
    hasher.update(key.as_bytes());
    Ok(hasher.finalize())
}

/// An entry's time of modification is that of its last use.
fn note_use(path: &Path) {
    let modified = fs::metadata(path).and_then(|metadata| metadata.modified());
    let is_recent = modified.is_ok_and(|time| time.elapsed().is_ok_and(|age| age < USE_PRECISION));
    if !is_recent {
        let _ = files::touch(path);
    }
}

fn prune(folder: &Path, budget: u64, cancel: Cancel) -> Result<(), Cancelled> {
    let mut entries: Vec<(Option<SystemTime>, u64, PathBuf)> = Vec::new();
    for entry in files::entries(folder) {
        cancel.check()?;
        let path = entry.path();
        if is_entry(&path)
            && let Ok(metadata) = entry.metadata()
        {
            entries.push((metadata.modified().ok(), metadata.len(), path));
        }
    }
    entries.sort_by_key(|&(last_use, ..)| Reverse(last_use));

    let mut total = 0;
    for (_, bytes, path) in entries {
        total += bytes.max(LEAST_ENTRY_BYTES);
        if total > budget {
            cancel.check()?;
            let _ = fs::remove_file(path);
        }
    }
    Ok(())
}

fn create(folder: &Path) -> io::Result<()> {
    if !folder.exists() {
        fs::create_dir_all(folder)?;
        fs::write(folder.join(".gitignore"), "*\n")?;
    }
    Ok(())
}

/// Leaves an empty entry, which says only that `key` has been seen.
pub(crate) fn mark(folder: &Path, key: &str) -> io::Result<()> {
    draft_in(folder)?.persist(entry_path(folder, key))?;
    Ok(())
}

pub(crate) fn is_marked(folder: &Path, key: &str) -> bool {
    entry_path(folder, key).exists()
}

fn entry_path(folder: &Path, key: &str) -> PathBuf {
    folder.join(format!("{key}.{EXTENSION}"))
}

fn lock_path(folder: &Path, key: &str) -> PathBuf {
    folder.join(format!("{key}.lock"))
}

/// Whether a file is named like an entry or a draft. The folder may hold a user's files too.
fn is_entry(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let is_key = stem.len() >= SHORTEST_KEY && stem.bytes().all(|byte| byte.is_ascii_hexdigit());
    let has_extension = extension == EXTENSION || extension == FORMER_EXTENSION;
    has_extension && (is_key || stem.starts_with(DRAFT_PREFIX))
}

/// A new file in the cache. Persisting it replaces another in one step, so others see it whole.
pub(crate) fn draft_in(folder: &Path) -> io::Result<NamedTempFile> {
    create(folder)?;
    // Unlike tempfile's own, a file from `create_new` has the mode that the user's umask gives.
    // With an entry's extension, one that a killed build leaves is pruned in time.
    tempfile::Builder::new()
        .prefix(DRAFT_PREFIX)
        .suffix(&format!(".{EXTENSION}"))
        .make_in(folder, |path| File::create_new(path))
}

#[cfg(test)]
mod tests;
