//! A `model`, as the recipe has it.

use orogen_validate::{Input, Place};
use serde::{Deserialize, Serialize};

/// Where a model comes from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Model")]
pub enum ModelSource {
    /// A spruce.
    Conifer,
    /// A tree with a round crown.
    Broadleaf,
    /// A coconut palm.
    Palm,
    /// A shrub.
    Bush,
    /// A column with arms.
    Cactus,
    /// A clump of grass.
    Tuft,
    /// A rock as tall as a child.
    Boulder,
    /// A few small stones.
    Pebbles,
    /// A cottage.
    House,
    /// One span of posts and rails, along X.
    Fence,
    /// A glTF file, by its path from the recipe.
    File(String),
}

impl ModelSource {
    /// How many variations it has.
    pub fn variations(&self) -> u8 {
        match self {
            Self::File(_) => 1,
            _ => 3,
        }
    }

    /// The file that it names, if any. `at` is its place in the recipe.
    pub fn input(&self, at: &Place) -> Option<Input<'_>> {
        let Self::File(path) = self else {
            return None;
        };
        Some(Input {
            path,
            place: at.clone(),
            image: None,
        })
    }
}
