//! `extends`: several files made into one recipe.
//!
//! The files are merged as text, so nothing after this knows that there were several, and no number
//! is ever parsed and printed again.

mod document;
mod file;
mod lineage;
mod merge;
mod patchwork;
mod path;

use std::io;

use crate::diagnostic::Diagnostic;

pub(crate) use document::{PART, check_syntax, inherits, kind, kind_and_body};
pub(crate) use file::File;
pub(crate) use merge::brackets;
pub(crate) use patchwork::Patchwork;
pub(crate) use path::is_beside;

/// What following a recipe's `extends` gave.
#[derive(Debug)]
pub(crate) struct Resolution {
    /// The paths that were asked for, from the recipe's folder.
    pub(crate) parts: Vec<String>,
    /// The whole recipe.
    pub(crate) whole: Result<Patchwork, Diagnostic>,
}

/// Merges `recipe` with all that it extends. `read` takes a path from the recipe's folder.
pub(crate) fn resolve(recipe: File, mut read: impl FnMut(&str) -> io::Result<File>) -> Resolution {
    let mut parts: Vec<String> = Vec::new();
    let documents = lineage::gather(recipe, &mut |path| {
        if !parts.iter().any(|part| part == path) {
            parts.push(path.into());
        }
        read(path)
    });
    let whole = documents.and_then(|documents| merge::merge(&documents));
    Resolution { parts, whole }
}
