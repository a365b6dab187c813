//! A far tile in the manifest.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::{Bounds, MeshFile, TileEntry};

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
    /// The file of its water, if it has any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub water: Option<String>,
    /// The binary file of the placements that show from so far, if any do.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub placements: Option<String>,
}

/// Raises each far tile's error to the least that each of its children can show, so that giving way
/// to them never makes it worse. `far_tiles` come level by level, from the lowest.
pub(super) fn order_errors(tiles: &[TileEntry], far_tiles: &mut [FarTileEntry]) {
    let mut floors = HashMap::<[u32; 3], f32>::new();
    let mut raise_parent = |[level, x, z]: [u32; 3], error: f32| {
        let error = floors.get(&[level, x, z]).map_or(error, |it| it.max(error));
        let floor = floors.entry([level + 1, x / 2, z / 2]).or_default();
        *floor = floor.max(error);
        error
    };
    for tile in tiles {
        let finest = tile.lods.iter().map(|lod| lod.error).reduce(f32::min);
        raise_parent([0, tile.x, tile.z], finest.unwrap_or(0.0));
    }
    for tile in far_tiles {
        tile.mesh.error = raise_parent([tile.level, tile.x, tile.z], tile.mesh.error);
    }
}
