//! The right to change an asset folder.
//!
//! The lock and the staged files live in a hidden folder inside it, which is on the same file
//! system, is ignored by engines, and exists only while a build is writing or after one was killed.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::Duration;

use same_file::Handle;

use crate::{Event, Observer, staging};

const WORKROOM: &str = ".orogen";
const RETRY: Duration = Duration::from_millis(20);

#[derive(Debug)]
pub(crate) struct Lock<'a> {
    out: &'a Path,
    _file: Handle,
}

impl<'a> Lock<'a> {
    /// Waits for the lock, and clears up after any build that was killed while it held it.
    pub(crate) fn acquire(out: &'a Path, observer: &dyn Observer) -> io::Result<Self> {
        let mut has_waited = false;
        loop {
            if let Some(file) = try_lock(out)? {
                let lock = Self { out, _file: file };
                lock.sweep()?;
                return Ok(lock);
            }
            if observer.is_cancelled() {
                return Err(io::Error::other("cancelled"));
            }
            if !std::mem::replace(&mut has_waited, true) {
                observer.event(Event::Waiting);
            }
            std::thread::sleep(RETRY);
        }
    }

    /// Whether another build is writing here, or was killed while it did.
    pub(crate) fn has_traces(out: &Path) -> bool {
        out.join(WORKROOM).exists()
    }

    pub(crate) fn workroom(&self) -> PathBuf {
        self.out.join(WORKROOM)
    }

    fn sweep(&self) -> io::Result<()> {
        for entry in fs::read_dir(self.workroom())? {
            let entry = entry?;
            if entry.file_type()?.is_dir() {
                staging::settle(self.out, &entry.path())?;
            }
        }
        Ok(())
    }
}

impl Drop for Lock<'_> {
    fn drop(&mut self) {
        // What cannot be removed now is removed by the next holder.
        let _ = self.sweep();
        let _ = fs::remove_file(self.workroom().join("lock"));
        let _ = fs::remove_dir(self.workroom());
    }
}

fn try_lock(out: &Path) -> io::Result<Option<Handle>> {
    let workroom = out.join(WORKROOM);
    let path = workroom.join("lock");
    if workroom.is_symlink() || path.is_symlink() {
        return Err(io::Error::other(format!(
            "`{WORKROOM}` in it holds a symbolic link"
        )));
    }
    fs::create_dir_all(out)?;
    fs::create_dir(&workroom).or_else(|error| {
        if error.kind() == ErrorKind::AlreadyExists {
            Ok(())
        } else {
            Err(error)
        }
    })?;
    let file = match File::options()
        .read(true)
        .write(true)
        .create(true)
        .truncate(false)
        .open(&path)
    {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        opened => opened?,
    };
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => return Ok(None),
        locked => locked?,
    }
    // The last holder deletes the file before it lets go, and a lock on that file guards nothing.
    let held = Handle::from_file(file)?;
    Ok(Handle::from_path(&path)
        .is_ok_and(|named| named == held)
        .then_some(held))
}
