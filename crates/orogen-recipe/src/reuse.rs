//! `extends`: several files made into one recipe.
//!
//! The files are merged as text, so nothing after this knows that there were several, and no number
//! is ever parsed and printed again.

mod builder;
mod builtin;
mod lineage;
mod merge;
mod path;
mod shape;

use std::io;
use std::sync::Arc;

use crate::diagnostic::Diagnostic;
use crate::syntax::SyntaxTree;

pub(crate) use builtin::is_builtin;
pub use builtin::names as builtin_parts;
pub(crate) use lineage::lineage;
pub(crate) use merge::{added_bracket, name_of};
pub use path::beside;
pub(crate) use path::is_beside;
pub(crate) use shape::{PART, inherits, sound_root};

/// What following a recipe's `extends` gave.
#[derive(Debug)]
pub(crate) struct Resolution {
    /// The paths that were asked for, from the recipe's folder.
    pub(crate) parts: Vec<String>,
    /// The whole recipe.
    pub(crate) merged: Result<Arc<SyntaxTree>, Diagnostic>,
}

/// Merges `recipe` with all that it extends. `read` takes a path from the recipe's folder.
pub(crate) fn resolve(
    recipe: &Arc<SyntaxTree>,
    mut read: impl FnMut(&str) -> io::Result<Arc<SyntaxTree>>,
) -> Resolution {
    let mut parts: Vec<String> = Vec::new();
    let files = lineage(recipe, &mut |path| {
        if !parts.iter().any(|part| part == path) {
            parts.push(path.into());
        }
        read(path)
    });
    let merged = files.and_then(|files| merge::merge(&files));
    Resolution { parts, merged }
}
