//! Small operations on files, the same on every system.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Read};
use std::path::{Component, Path, PathBuf};
use std::time::SystemTime;

/// A path from a recipe, which may have been written with Windows's separator.
pub(crate) fn portable(path: &str) -> PathBuf {
    path.replace('\\', "/").into()
}

/// Whether `name` names a file directly inside a folder.
pub(crate) fn is_plain_name(name: &str) -> bool {
    let mut components = Path::new(name).components();
    matches!(components.next(), Some(Component::Normal(only)) if only == name)
}

/// The contents of a regular file of at most `limit` bytes.
pub(crate) fn read(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() {
        return Err(io::Error::other("it is not a file"));
    }
    if metadata.len() > limit {
        return Err(io::Error::new(
            ErrorKind::FileTooLarge,
            format!("it is larger than the limit of {} MiB", limit >> 20),
        ));
    }
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(metadata.len() as usize)?;
    File::open(path)?.take(limit).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The BLAKE3 hash of a file, in hexadecimal.
pub(crate) fn hash(path: &Path) -> io::Result<String> {
    Ok(blake3::Hasher::new()
        .update_reader(File::open(path)?)?
        .finalize()
        .to_string())
}

/// What the file system says of a file, all of which stays the same while the file does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stamp {
    bytes: u64,
    modified: Option<SystemTime>,
    /// Where the system has them, the file's number and the time of its last change of any kind.
    identity: (u64, i64, i64),
}

impl From<&Metadata> for Stamp {
    fn from(metadata: &Metadata) -> Self {
        #[cfg(unix)]
        let identity = {
            use std::os::unix::fs::MetadataExt;
            (metadata.ino(), metadata.ctime(), metadata.ctime_nsec())
        };
        #[cfg(not(unix))]
        let identity = (0, 0, 0);
        Self {
            bytes: metadata.len(),
            modified: metadata.modified().ok(),
            identity,
        }
    }
}

/// Puts `staged` in the place of `target`, in one step.
pub(crate) fn replace(staged: &Path, target: &Path) -> io::Result<()> {
    make_writable(target);
    fs::rename(staged, target)?;
    // Bevy's hot reload ignores a rename and acts on a modification. The file is in place either way.
    let _ = File::options()
        .write(true)
        .open(target)
        .and_then(|file| file.set_modified(SystemTime::now()));
    Ok(())
}

/// Removes a file, unless it is gone already.
pub(crate) fn remove(path: &Path) -> io::Result<()> {
    make_writable(path);
    match fs::remove_file(path) {
        Err(error) if error.kind() != ErrorKind::NotFound => Err(error),
        _ => Ok(()),
    }
}

/// Windows refuses to replace or remove a read-only file, which is how Perforce leaves them.
fn make_writable(path: &Path) {
    if cfg!(windows)
        && let Ok(metadata) = fs::symlink_metadata(path)
        && metadata.is_file()
    {
        let mut permissions = metadata.permissions();
        #[expect(
            clippy::permissions_set_readonly_false,
            reason = "this only runs on Windows"
        )]
        permissions.set_readonly(false);
        // If this fails, so does what follows, with the better message.
        let _ = fs::set_permissions(path, permissions);
    }
}
