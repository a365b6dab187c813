//! The list of checks.

mod gentle;
mod heights;
mod reachable;
mod tile_bytes;
mod tile_triangles;
mod total_bytes;

use orogen_schema::Describe;
use serde::{Deserialize, Serialize};

use crate::check::CheckKind;

orogen_core::kinds! {
    /// Something that must hold of the built terrain.
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Describe)]
    pub enum Check: dyn CheckKind {
        Gentle(gentle::Gentle),
        Reachable(reachable::Reachable),
        Heights(heights::Heights),
        TileTriangles(tile_triangles::TileTriangles),
        TileBytes(tile_bytes::TileBytes),
        TotalBytes(total_bytes::TotalBytes),
    }
}
