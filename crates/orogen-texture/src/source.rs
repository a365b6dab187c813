//! A `surface`, as the recipe has it.

use serde::{Deserialize, Serialize};

/// Where the textures of a material or a road come from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Surface", deny_unknown_fields)]
pub enum TextureSource {
    /// Short turf.
    Grass,
    /// Trodden earth with a few stones.
    Dirt,
    /// Fine, with ripples.
    Sand,
    /// Loose stones.
    Gravel,
    /// Weathered and jointed.
    Rock,
    /// Drifted by the wind.
    Snow,
    /// Fallen leaves and twigs.
    Litter,
    /// Paving of rounded stones.
    Cobbles,
    /// Worn tarmac.
    Asphalt,
}
