//! Changes to the recipes of a pipeline, with undo.
//!
//! An edit is written whole or not at all, only if the result is a valid recipe, and only to files
//! of the pipeline folder that are still as its author saw them.

mod editor;
mod error;
mod history;
pub(crate) mod opened;
mod refactor;
mod request;
mod workspace;

use std::path::PathBuf;

use crate::error::Error;
use crate::project::Folders;
pub use editor::{Editor, SavedRecipe};
pub use error::EditError;
pub use orogen_recipe::edit::{Change, Node, PathSegment};
pub use refactor::{Consequences, Dependents};
pub use request::{Action, Caption, Edit};

/// The folder whose recipes an [`Editor`] changes, as an absolute path.
pub fn pipeline_folder(folders: &Folders) -> Result<PathBuf, Error> {
    Ok(folders.anywhere()?.pipeline)
}
