//! What a recipe asks of its levels of detail.

use serde::{Deserialize, Serialize};

/// How fine a mesh is.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Detail {
    /// Every n-th sample.
    Step(u32),
    /// No sample lies more than so many metres above or below it.
    MaxError(f32),
    /// The closest fit with at most so many triangles.
    Triangles(u32),
}

/// How tiles at different levels of detail meet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Seams {
    /// All levels of a tile have the same border vertices.
    #[default]
    Shared,
    /// Each level has its own, and a wall that hangs down far enough to hide any gap.
    Skirts,
}
