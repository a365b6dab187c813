//! A recipe as data that can be changed, without losing its comments or its layout.
//!
//! A [`Document`] holds the bytes of a recipe's files. It shows them as one tree of [`Node`]s,
//! and turns each [`Change`] to that tree into the smallest change to the file that holds the
//! value. It knows RON and `extends`, but no layer by name.

mod adoption;
mod change;
mod difference;
mod document;
mod encoding;
mod json;
mod layout;
mod lines;
mod names;
mod node;
mod revision;
mod splice;

pub use change::Change;
pub use document::{Document, RecipeText};
pub use names::{Dependent, Name};
pub use node::{Node, Origin, Value};
pub use orogen_validate::PathSegment;

pub(crate) use encoding::recode;
pub(crate) use names::declared_names;
pub(crate) use splice::{Splice, remove_one, spliced};
