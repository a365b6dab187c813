//! Changes to the recipes of a pipeline, with undo.
//!
//! An edit is written whole or not at all, only if the result is a valid recipe, and only to files
//! of the pipeline folder that are still as its author saw them.

mod editor;
mod error;
mod history;
pub(crate) mod opened;

pub use editor::{Editor, SavedRecipe};
pub use error::EditError;
pub use orogen_recipe::edit::{Change, Node};
