//! Why a file could not be used.

use thiserror::Error;

/// It reads as a sentence after the file's path.
#[derive(Debug, Error)]
pub(crate) enum Error {
    #[error("cannot be read: {0}. Run `orogen build`")]
    Unreadable(String),
    #[error("is damaged, or is not the file that the manifest lists. Run `orogen build`")]
    Damaged,
    #[error("is a Git LFS pointer. Run `git lfs pull`")]
    LfsPointer,
    #[error("needs {0}, which only a later bevy_orogen reads")]
    Extension(String),
    #[error("has format {0}, which needs a later bevy_orogen")]
    Format(u32),
    #[error("names `{0}`, which is not among its files. Run `orogen build`")]
    Unlisted(String),
    #[error("lacks {0}. Run `orogen build`")]
    Incomplete(&'static str),
    #[error("is not what Orogen writes: {0}. Run `orogen build`")]
    Json(#[from] serde_json::Error),
    #[error("is not valid glTF: {0}")]
    Gltf(#[from] gltf::Error),
    #[error("cannot be decompressed: {0}")]
    Compression(#[from] meshopt::Error),
    #[error("has an image that cannot be decoded: {0}")]
    Image(#[from] image::ImageError),
    #[cfg(feature = "library")]
    #[error("cannot be made: {0}")]
    Library(String),
}

impl Error {
    /// Fails if Git LFS has left a pointer in place of a file.
    pub(crate) fn check_fetched(bytes: &[u8]) -> Result<(), Self> {
        if bytes.starts_with(b"version https://git-lfs.github.com/spec/") {
            return Err(Self::LfsPointer);
        }
        Ok(())
    }

    pub(crate) fn unreadable(cause: impl ToString) -> Self {
        Self::Unreadable(cause.to_string())
    }

    pub(crate) fn in_file(self, path: impl ToString) -> FileError {
        FileError {
            path: path.to_string(),
            error: self,
        }
    }
}

/// An [`Error`] with the path of its file.
#[derive(Debug, Error)]
#[error("{path} {error}")]
pub(crate) struct FileError {
    path: String,
    error: Error,
}

impl FileError {
    /// Whether the same manifest could load, once the file is put right.
    pub(crate) fn can_mend(&self) -> bool {
        matches!(
            self.error,
            Error::Unreadable(_) | Error::Damaged | Error::LfsPointer
        )
    }
}
