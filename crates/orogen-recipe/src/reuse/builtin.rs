//! The parts that come with Orogen, which `extends` names as `builtin:NAME`.
//!
//! They are merged like any file, so a build sees only their values: when a release changes one,
//! what depends on those values is stale.

use std::sync::Arc;

use crate::syntax::SyntaxTree;

const PREFIX: &str = "builtin:";

/// Each name, as `extends` and messages spell it, with its text.
const PARTS: [(&str, &str); 4] = [
    ("builtin:alpine", include_str!("builtin/alpine.ron")),
    ("builtin:desert", include_str!("builtin/desert.ron")),
    ("builtin:temperate", include_str!("builtin/temperate.ron")),
    ("builtin:tropical", include_str!("builtin/tropical.ron")),
];

/// Whether a name is meant for a built-in part, and not for a file.
pub(crate) fn is_builtin(name: &str) -> bool {
    let start = name.get(..PREFIX.len());
    start.is_some_and(|start| start.eq_ignore_ascii_case(PREFIX))
}

/// The part with this name, if there is one.
pub(super) fn part(name: &str) -> Option<Arc<SyntaxTree>> {
    let (name, text) = PARTS.into_iter().find(|&(known, _)| known == name)?;
    Some(SyntaxTree::new(name, text))
}

/// The name of the part that a path would be, if it had the prefix.
pub(super) fn meant_by(path: &str) -> Option<&'static str> {
    let bare = path.strip_suffix(".ron").unwrap_or(path);
    names()
        .into_iter()
        .find(|name| name[PREFIX.len()..] == *bare)
}

/// Each built-in part, as `extends` names it.
pub fn names() -> [&'static str; 4] {
    PARTS.map(|(name, _)| name)
}
