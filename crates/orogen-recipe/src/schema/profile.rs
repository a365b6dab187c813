//! The `Profile` recipe.

use orogen_check::Check;
use orogen_displace::Curve;
use orogen_mesh::profile::Strip;
use orogen_schema::Describe;
use serde::{Deserialize, Serialize};

use crate::limits::SEGMENTS;
use crate::output::Output;
use crate::version::first_version;

const DEFAULT_SEGMENTS: u32 = 256;

/// The ground of a side-scrolling game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields)]
pub struct Profile {
    /// The recipe format's version.
    #[serde(default = "first_version")]
    pub version: u32,
    /// Chooses every random value.
    #[serde(default)]
    pub seed: u64,
    /// The surface.
    pub curve: Curve,
    /// The equal steps in x that it is sampled at, besides any corners that they would miss.
    #[schema(within(1..=SEGMENTS), unset("those of subdivision, or 256"))]
    pub segments: Option<u32>,
    /// The y that the ground is filled down to.
    #[schema(elevation(), unset("a little below its lowest point"))]
    pub floor: Option<f32>,
    /// The metres that it is extruded towards -Z.
    #[serde(default)]
    #[schema(distance())]
    pub depth: f32,
    /// A band along the surface.
    pub strip: Option<Strip>,
    /// The equal steps in each of the pieces that a long level is cut into.
    #[schema(unset("one piece"), example(&[64.0]))]
    pub chunk: Option<u32>,
    /// Ranges of x that have no ground, from left to right.
    #[serde(default)]
    #[schema(offset(), parts(&["from", "to"]))]
    pub gaps: Vec<(f32, f32)>,
    /// The metres by which the polyline may lie above or below the surface, to have fewer points.
    #[schema(distance(), example(&[0.1]))]
    pub polyline_error: Option<f32>,
    /// What the level needs.
    #[serde(default)]
    pub checks: Vec<Check>,
    /// What to write.
    #[serde(default)]
    pub output: Output,
}

impl Profile {
    /// The number of segments: by default those that subdivision gives, or else 256.
    pub fn segments(&self) -> u32 {
        if let Some(segments) = self.segments {
            return segments;
        }
        match &self.curve {
            Curve::FourPoint {
                heights, levels, ..
            } => (heights.len() as u32 - 1) << levels,
            Curve::Points { .. }
            | Curve::Slope { .. }
            | Curve::Hills { .. }
            | Curve::Noise { .. } => DEFAULT_SEGMENTS,
        }
    }
}
