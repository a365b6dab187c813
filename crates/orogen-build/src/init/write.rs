//! Writes files below a game's folder, and the folders that lead to them.

use std::path::Path;
use std::{fs, io};

use crate::error::Error;
use crate::event::Event;
use crate::temporary::TemporaryFile;

/// Writes a file below `root` unless it is there, and tells which it was.
pub(super) fn create(root: &Path, file: &str, text: &str) -> Result<Event, Error> {
    if fs::symlink_metadata(root.join(file)).is_ok() {
        return Ok(Event::Kept { file: file.into() });
    }
    stage(root, file, text.as_bytes())
        .and_then(TemporaryFile::create)
        .map_err(|error| cannot_write(file, &error))?;
    Ok(Event::Wrote { file: file.into() })
}

/// Writes a file below `root`, in place of any that is there.
pub(super) fn save(root: &Path, file: &str, bytes: &[u8]) -> Result<(), Error> {
    stage(root, file, bytes)
        .and_then(|staged| staged.replace())
        .map_err(|error| cannot_write(file, &error))
}

fn stage(root: &Path, file: &str, bytes: &[u8]) -> io::Result<TemporaryFile> {
    let path = root.join(file);
    fs::create_dir_all(path.parent().unwrap_or(root))?;
    TemporaryFile::beside(&path, bytes)
}

fn cannot_write(file: &str, error: &io::Error) -> Error {
    Error::failed(format!("cannot write `{file}`: {error}"))
}
