//! What scatter rules, props and rows have in common.

use std::collections::HashMap;

use orogen_model::ModelSource;
use orogen_validate::{Place, Validator};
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
    /// The name of the cave in which those stand, if they are not on the ground.
    pub cave: Option<&'a str>,
    /// Whether the ground under those is levelled.
    pub has_pads: bool,
    /// Whether they join end to end.
    pub is_joined: bool,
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

/// Reports an item that shares its name with one of another kind or model. Props or rows that
/// share all three are listed together.
pub fn validate_shared_names(placers: &[(Place, Placer)], validator: &mut Validator) {
    let mut firsts = HashMap::new();
    for (at, placer) in placers {
        let first = *firsts.entry(placer.name).or_insert(placer);
        if (first.kind, first.model) == (placer.kind, placer.model) {
            continue;
        }
        let other = match first.kind {
            kind if kind == placer.kind => "one with another `model`",
            PlacementKind::Scatter => "a rule of `scatter`",
            PlacementKind::Prop => "a `Prop`",
            PlacementKind::Row => "a `Row`",
        };
        validator.report(at.field("name").error(
            format!("`{}` is already the name of {other}", placer.name),
            "rename one of them: the game finds placements and their model by name",
        ));
    }
}
