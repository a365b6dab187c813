//! What a level needs of its terrain.

use orogen_displace::mask::Area;
use serde::{Deserialize, Serialize};

/// Something that must hold of the built terrain.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[allow(missing_docs, reason = "each variant's comment covers its fields")]
pub enum Check {
    /// An `area`, or the whole grid, is nowhere steeper than `max_slope` degrees.
    Gentle { area: Option<Area>, max_slope: f32 },
    /// A way leads `from` one point `to` another over ground no steeper than `max_slope` degrees.
    Reachable {
        from: (f32, f32),
        to: (f32, f32),
        max_slope: f32,
    },
    /// The heights of an `area`, or of the whole terrain, lie within `range`.
    Heights {
        area: Option<Area>,
        range: (f32, f32),
    },
    /// No mesh has more triangles.
    TileTriangles(u64),
    /// No tile's meshes take more bytes together.
    TileBytes(u64),
}
