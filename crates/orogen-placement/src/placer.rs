//! What scatter rules, props and rows have in common.

use orogen_model::ModelSource;
use serde::{Deserialize, Serialize};

/// An item of a recipe that places things.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placer<'a> {
    /// The key of its placements.
    pub name: &'a str,
    /// Which kind of item it is.
    pub kind: PlacementKind,
    /// What it places. Without a model, those are markers.
    pub model: Option<&'a ModelSource>,
}

/// What makes a placement.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum PlacementKind {
    /// A rule of `scatter`.
    Scatter,
    /// A `Prop` layer.
    Prop,
    /// A `Row` layer.
    Row,
}
