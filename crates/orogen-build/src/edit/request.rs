//! An edit, as the page asks for it.

use orogen_recipe::edit::{Change, PathSegment};
use serde::{Deserialize, Serialize};

/// One step to undo.
#[derive(Clone, Debug, Deserialize)]
pub struct Edit {
    /// The terrain, whose recipe the paths lead through.
    pub terrain: String,
    /// That of the recipe which it was made for.
    pub version: String,
    /// What undo says of it.
    pub caption: Caption,
    /// What it does.
    pub action: Action,
}

/// What undo says of an edit.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Caption {
    /// Such as "Move Pad farm".
    pub label: String,
    /// Tells apart the pages that make edits.
    pub author: String,
}

/// What an edit does.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs, reason = "each variant's comment covers its fields")]
pub enum Action {
    /// Makes these changes in turn.
    Change(Vec<Change>),
    /// Gives the item at `path` a `name`, also wherever any terrain refers to it.
    Rename {
        path: Vec<PathSegment>,
        name: String,
    },
    /// Removes the item at `path`. What refers to it refers to `instead`, or else goes too.
    Delete {
        path: Vec<PathSegment>,
        instead: Option<String>,
    },
}
