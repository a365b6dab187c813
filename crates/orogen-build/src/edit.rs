//! Changes to the recipes of a pipeline, with undo.
//!
//! An edit is written whole or not at all, only if the result is a valid recipe, and only to files
//! of the pipeline folder that are still as its author saw them.

mod editor;
mod history;
pub(crate) mod opened;
mod refusal;

pub use editor::{Editor, Outline};
pub use orogen_recipe::edit::{Change, Node};
pub use refusal::Refusal;
