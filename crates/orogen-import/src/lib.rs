//! From the bytes of a designer's file to core types.
//!
//! Nothing here opens a file. A size is checked against its limit before memory is taken for it.

orogen_identity::declare_source_hash!();

pub mod gltf;
pub mod heights;
pub mod mesh;

use std::borrow::Cow;
use std::char::REPLACEMENT_CHARACTER;

use orogen_validate::is_lfs_pointer;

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

    /// The same fault, found in a `part` of what the recipe names.
    pub fn within(self, part: impl std::fmt::Display) -> Self {
        Self::new(format!("in {part}, {self}"), self.help)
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
pub fn check_present(bytes: &[u8]) -> Result<(), Fault> {
    if is_lfs_pointer(bytes) {
        Err(Fault::new(
            "it is a Git LFS pointer, not the data",
            "run `git lfs install` and `git lfs pull`; in CI, turn on LFS in the checkout step",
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
    const TEXT: [&str; 11] = [
        "asc", "csv", "gltf", "hdr", "obj", "prj", "ron", "tsv", "txt", "xml", "xyz",
    ];
    TEXT.contains(&&*extension(path)) || heights::is_world_file(path)
}

/// A text file's characters. A byte-order mark tells the encoding, which is UTF-8 otherwise.
pub fn text(bytes: &[u8]) -> Result<Cow<'_, str>, Fault> {
    let (text, encoding, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    if !is_malformed {
        return Ok(text);
    }
    let sound_lines = lines(&text).take_while(|line| !line.contains(REPLACEMENT_CHARACTER));
    let line = sound_lines.count() + 1;
    let message = format!("line {line} is not {}", encoding.name());
    Err(Fault::new(message, "save it as UTF-8"))
}

/// A text's lines, whichever system's endings they have.
fn lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.lines().flat_map(|line| line.split('\r'))
}
