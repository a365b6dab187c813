//! The `Mesh` recipe.

use orogen_check::Check;
use orogen_core::mesh;
use orogen_displace::{Displace, Unmasked};
use orogen_import::mesh::MeshFile;
use orogen_schema::{Describe, FARTHEST};
use serde::{Deserialize, Serialize};

use crate::limits::LEVELS;
use crate::output::Output;
use crate::version::first_version;

/// A triangle mesh, refined from a modelled one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields)]
pub struct Mesh {
    /// The recipe format's version.
    #[serde(default = "first_version")]
    pub version: u32,
    /// Chooses every random value.
    #[serde(default)]
    pub seed: u64,
    /// The coarse shape.
    pub base: Base,
    /// When to stop subdividing.
    #[serde(default)]
    pub stop: Stop,
    /// How new vertices are placed.
    #[serde(default)]
    pub scheme: mesh::Scheme,
    /// The roughness.
    #[schema(unset("smooth"))]
    pub displace: Option<Displace<Unmasked>>,
    /// Whether the border stays where the base mesh has it.
    #[serde(default)]
    pub pin_border: bool,
    /// What the level needs.
    #[serde(default)]
    pub checks: Vec<Check>,
    /// What to write.
    #[serde(default)]
    pub output: Output,
}

/// Where a base mesh comes from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields)]
pub enum Base {
    /// Written in the recipe.
    Inline {
        /// The corners.
        #[schema(position_in_space(), fewest(3))]
        vertices: Vec<(f32, f32, f32)>,
        /// Vertex numbers from 0, counter-clockwise from outside.
        #[schema(parts(&["a", "b", "c"]), fewest(1), example(&[0.0, 1.0, 2.0]))]
        triangles: Vec<(u32, u32, u32)>,
        /// Texture coordinates: none, or one pair for each vertex.
        #[serde(default)]
        #[schema(within(-FARTHEST..=FARTHEST), parts(&["u", "v"]))]
        uvs: Vec<(f32, f32)>,
    },
    /// A mesh file.
    File(MeshFile),
}

/// When the subdivision of a mesh stops.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Describe)]
pub enum Stop {
    /// After so many levels.
    #[schema(within(0..=LEVELS), example(&[3.0]))]
    Levels(u32),
    /// Once no edge is longer than so many metres.
    #[schema(length())]
    EdgeLength(f32),
}

impl Default for Stop {
    fn default() -> Self {
        Self::Levels(3)
    }
}
