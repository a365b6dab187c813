//! What a recipe asks of its levels of detail.

use orogen_schema::Describe;
use serde::{Deserialize, Serialize};

/// The samples along a side of the largest grid.
const LONGEST_STEP: u32 = (1 << 17) + 1;
const MOST_TRIANGLES: u32 = 1 << 27;

/// How fine a mesh is.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Describe)]
pub enum Detail {
    /// Every n-th sample.
    #[schema(within(1..=LONGEST_STEP), example(&[4.0]))]
    Step(u32),
    /// No sample lies more than so many metres above or below it.
    #[schema(distance(), example(&[0.5]))]
    MaxError(f32),
    /// The closest fit with at most so many triangles.
    #[schema(within(2..=MOST_TRIANGLES), example(&[10_000.0]))]
    Triangles(u32),
}

/// How tiles at different levels of detail meet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, Describe)]
pub enum Seams {
    /// All levels of a tile have the same border vertices.
    #[default]
    Shared,
    /// Each level has its own, and a wall that hangs down far enough to hide any gap.
    Skirts,
}
