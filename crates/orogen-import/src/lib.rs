//! From the bytes of a designer's file to core types.
//!
//! Nothing here opens a file. A size is checked against its limit before memory is taken for it.

orogen_identity::declare_source_hash!();

pub mod heights;
pub mod mesh;

use std::borrow::Cow;

/// Why a file cannot be used, and what to do about it.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{message}")]
pub struct Fault {
    /// What is wrong, as a clause that can follow the file's name.
    pub message: String,
    /// What to do.
    pub help: String,
}

impl Fault {
    /// A fault with this `message` and this `help`.
    pub fn new(message: impl Into<String>, help: impl Into<String>) -> Self {
        Self {
            message: message.into(),
            help: help.into(),
        }
    }

    /// A fault that a format's decoder found.
    fn damaged(format: &str, cause: impl std::fmt::Display) -> Self {
        Self::new(
            format!("it is not a whole, valid {format} file ({cause})"),
            "check that its name has the right extension, or export or copy it again",
        )
    }
}

/// Refuses the two things that often stand where a file's data should.
fn check_present(bytes: &[u8]) -> Result<(), Fault> {
    if bytes.starts_with(b"version https://git-lfs") {
        Err(Fault::new(
            "it is a Git LFS pointer, not the data",
            "run `git lfs pull`",
        ))
    } else if bytes.is_empty() {
        Err(Fault::new("it is empty", "export or copy it again"))
    } else {
        Ok(())
    }
}

/// A path's extension, in lower case.
pub fn extension(path: &str) -> String {
    std::path::Path::new(path)
        .extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase()
}

/// Whether a file is text, so that Git may change its line endings but not its meaning.
pub fn is_text(path: &str) -> bool {
    matches!(
        &*extension(path),
        "asc" | "csv" | "gltf" | "hdr" | "obj" | "prj" | "tsv" | "xyz"
    )
}

/// A text file's characters. A byte-order mark tells the encoding, which is UTF-8 otherwise.
pub fn text(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// A text's lines, whichever system's endings they have.
fn lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.lines().flat_map(|line| line.split('\r'))
}
