//! What can be asked of a recipe.

use std::fmt;

use serde::de::{self, Visitor};
use serde::{Deserialize, Deserializer};

use super::node::Node;
use crate::diagnostic::Diagnostic;
use crate::source::DEEPEST_NESTING;

/// One change. Its path starts at the root of the recipe with all that it inherits.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(tag = "op", rename_all = "lowercase", deny_unknown_fields)]
pub enum Change {
    /// Gives a value. Only the parts that differ are rewritten, and missing fields are added.
    Set {
        /// The value.
        path: Vec<Step>,
        /// What it is to be.
        value: Node,
    },
    /// Adds an item to a list, which is made if it is missing.
    Insert {
        /// The list.
        path: Vec<Step>,
        /// Where the item is to be. The default is the end.
        index: Option<usize>,
        /// The item.
        value: Node,
    },
    /// Takes out an item or a field.
    Remove {
        /// The item or the field.
        path: Vec<Step>,
    },
}

impl Change {
    /// Fails if no recipe could take it.
    pub(super) fn check(&self) -> Result<(), Diagnostic> {
        let (path, value) = match self {
            Self::Set { path, value } | Self::Insert { path, value, .. } => (path, Some(value)),
            Self::Remove { path } => (path, None),
        };
        if path.len() > DEEPEST_NESTING {
            let message = format!("a path can have at most {DEEPEST_NESTING} steps");
            return Err(Diagnostic::error(message));
        }
        value.map_or(Ok(()), Node::check)
    }
}

/// From a value to one directly inside it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    /// A field's name, or a key of a map.
    Key(String),
    /// A place in a list or a tuple, from 0.
    Index(usize),
}

/// A path as messages show it, such as `layers[2].points`.
pub(super) fn show(path: &[Step]) -> String {
    let mut shown = String::new();
    for step in path {
        match step {
            Step::Key(key) if shown.is_empty() => shown += key,
            Step::Key(key) => shown += &format!(".{key}"),
            Step::Index(index) => shown += &format!("[{index}]"),
        }
    }
    shown
}

impl<'de> Deserialize<'de> for Step {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(StepVisitor)
    }
}

struct StepVisitor;

impl Visitor<'_> for StepVisitor {
    type Value = Step;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a field's name or an item's index")
    }

    fn visit_str<E: de::Error>(self, key: &str) -> Result<Step, E> {
        Ok(Step::Key(key.into()))
    }

    fn visit_u64<E: de::Error>(self, index: u64) -> Result<Step, E> {
        usize::try_from(index).map(Step::Index).map_err(E::custom)
    }
}
