//! What the keys of the scatter files stand for.

use std::collections::HashMap;

use orogen_placement::PlacementKind;
use serde::{Deserialize, Serialize};

use crate::grid::Terrain;

/// A scatter rule, or the props or the rows of one name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PlacementEntry {
    /// Its key in the scatter files.
    pub name: String,
    /// What places it.
    pub kind: PlacementKind,
    /// The name of its model. A marker has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub model: Option<String>,
    /// Whether all of them stand on pads.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub pad: bool,
    /// Whether all of them join end to end.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub joined: bool,
}

impl PlacementEntry {
    /// One for each name in a terrain's recipe.
    pub fn all(terrain: &Terrain) -> Vec<Self> {
        let mut numbers = HashMap::new();
        let mut entries: Vec<Self> = Vec::new();
        for (_, placer) in terrain.recipe.placers() {
            let number = *numbers.entry(placer.name).or_insert(entries.len());
            if let Some(namesake) = entries.get_mut(number) {
                namesake.pad &= placer.has_pads;
                namesake.joined &= placer.is_joined;
                continue;
            }
            entries.push(Self {
                name: placer.name.into(),
                kind: placer.kind,
                model: placer.model.map(|model| terrain.models.name(model).into()),
                pad: placer.has_pads,
                joined: placer.is_joined,
            });
        }
        entries
    }
}
