//! A far tile in the manifest.

use serde::{Deserialize, Serialize};

use super::{Bounds, MeshFile};

/// One coarse piece that stands in for a square of tiles.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FarTileEntry {
    /// It covers 2 to this power tiles along a side, and is at least 1.
    pub level: u32,
    /// Its column among the far tiles of its level.
    pub x: u32,
    /// Its row.
    pub z: u32,
    /// Its node's translation.
    pub origin: [f32; 3],
    /// The box around the full-resolution ground that it stands in for.
    pub bounds: Bounds,
    /// Its ground.
    pub mesh: MeshFile,
    /// The file of its colour map.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub color: Option<String>,
    /// The file of its water.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub water: Option<String>,
    /// The binary file of the placements that show from so far.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub placements: Option<String>,
}
