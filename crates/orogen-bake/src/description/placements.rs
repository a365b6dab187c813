//! What the keys of the scatter files stand for.

use std::collections::HashSet;

use orogen_placement::PlacementKind;
use serde::{Deserialize, Serialize};

use crate::grid::Terrain;

/// A scatter rule, or the props or the rows of one name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlacementEntry {
    /// Its key in the scatter files.
    pub name: String,
    /// What places it.
    pub kind: PlacementKind,
    /// The name of its model. A marker has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub model: Option<String>,
}

impl PlacementEntry {
    /// One for each name in a terrain's recipe.
    pub(crate) fn all(terrain: &Terrain) -> Vec<Self> {
        let mut seen = HashSet::new();
        let mut placers = terrain.recipe.placers();
        placers.retain(|(_, placer)| seen.insert(placer.name));
        let entries = placers.into_iter().map(|(_, placer)| Self {
            name: placer.name.into(),
            kind: placer.kind,
            model: placer.model.map(|model| terrain.models.name(model).into()),
        });
        entries.collect()
    }
}
