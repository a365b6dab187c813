//! What can be asked of a recipe.

use orogen_validate::PathSegment;
use serde::Deserialize;

use super::node::{Node, Value};
use crate::diagnostic::Diagnostic;
use crate::reuse;
use crate::syntax::DEEPEST_NESTING;

/// The fields that merging takes out.
pub(super) const INHERITANCE: [&str; 2] = ["extends", "drop"];

/// One change. Its path starts at the root of the recipe with all that it inherits.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(tag = "op", rename_all = "lowercase", deny_unknown_fields)]
pub enum Change {
    /// Gives a value. Only the parts that differ are rewritten, and missing fields are added.
    Set {
        /// The value.
        path: Vec<PathSegment>,
        /// What it is to be.
        value: Node,
    },
    /// Adds an item to a list, which is made if it is missing.
    Insert {
        /// The list.
        path: Vec<PathSegment>,
        /// Where the item is to be. The default is the end.
        index: Option<usize>,
        /// The item.
        value: Node,
    },
    /// Takes out an item or a field.
    Remove {
        /// The item or the field.
        path: Vec<PathSegment>,
    },
    /// Gives an item another place in its list, with its comments.
    Move {
        /// The item.
        path: Vec<PathSegment>,
        /// The index that it is to have.
        to: usize,
    },
}

impl Change {
    /// Fails if no recipe could take it.
    pub(super) fn check(&self) -> Result<(), Diagnostic> {
        let (path, value) = match self {
            Self::Set { path, value } | Self::Insert { path, value, .. } => (path, Some(value)),
            Self::Remove { path } | Self::Move { path, .. } => (path, None),
        };
        if path.len() > DEEPEST_NESTING {
            let message = format!("a path can have at most {DEEPEST_NESTING} steps");
            return Err(Diagnostic::error(message));
        }
        let is_of_parents = path.first() == Some(&PathSegment::Key("extends".into()));
        let is_builtin = |it: &Node| matches!(&it.value, Value::Text(it) if reuse::is_builtin(it));
        if is_of_parents && !value.is_none_or(is_builtin) {
            let message = "the files that a recipe `extends` can only be changed in a text editor";
            return Err(Diagnostic::error(message));
        }
        value.map_or(Ok(()), Node::check)
    }

    /// The value that it sets, removes or moves, or the list that it inserts into.
    pub(super) fn path(&self) -> &[PathSegment] {
        let (Self::Set { path, .. }
        | Self::Insert { path, .. }
        | Self::Remove { path }
        | Self::Move { path, .. }) = self;
        path
    }

    /// The path of the value outside which it changes nothing, if that value is there.
    pub(super) fn scope(&self) -> &[PathSegment] {
        let path = self.path();
        let is_in_list = !path.is_empty() && adds_up(&path[..1]);
        let spares_name = matches!(path.get(2), Some(PathSegment::Key(key)) if key != "name");
        match self {
            Self::Remove { .. } | Self::Move { .. } if path.len() <= 1 => &[],
            // An item with a new name may take the place of an inherited one.
            _ if is_in_list && !spares_name => &path[..1],
            Self::Remove { .. } | Self::Move { .. } => &path[..path.len() - 1],
            Self::Set { .. } | Self::Insert { .. } => path,
        }
    }

    /// Whether it changes `extends` or `drop`, which only the recipe's own file has.
    pub(super) fn is_of_inheritance(&self) -> bool {
        matches!(self.path().first(), Some(PathSegment::Key(key)) if INHERITANCE.contains(&&**key))
    }

    /// Whether both insert into one list.
    pub(super) fn inserts_beside(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Insert { path, .. }, Self::Insert { path: other, .. }) => path == other,
            _ => false,
        }
    }
}

/// Whether the path is that of a top-level field whose items add to the inherited ones.
pub(super) fn adds_up(path: &[PathSegment]) -> bool {
    added_bracket(path).is_some()
}

pub(super) fn added_bracket(path: &[PathSegment]) -> Option<char> {
    match path {
        [PathSegment::Key(field)] => reuse::added_bracket(field),
        _ => None,
    }
}

pub(super) fn below(path: &[PathSegment], segment: PathSegment) -> Vec<PathSegment> {
    [path, &[segment]].concat()
}

/// A path as messages show it, such as `layers[2].points`.
pub(super) fn show(path: &[PathSegment]) -> String {
    let mut shown = String::new();
    for segment in path {
        match segment {
            PathSegment::Key(key) if shown.is_empty() => shown += key,
            PathSegment::Key(key) => shown += &format!(".{key}"),
            PathSegment::Index(index) => shown += &format!("[{index}]"),
        }
    }
    shown
}
