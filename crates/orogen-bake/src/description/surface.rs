//! A surface in the manifest.

use serde::{Deserialize, Serialize};

/// Three images of one size, which repeat together.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SurfaceEntry {
    /// What materials and roads call it.
    pub name: String,
    /// The metres across the images' width.
    pub size: f32,
    /// The images' columns and rows.
    pub resolution: [u32; 2],
    /// The file of its colours, in sRGB.
    pub color: String,
    /// The file of its normals, with green up.
    pub normal: String,
    /// The file of its heights in red and its roughness in green.
    pub height_roughness: String,
    /// The mean of its colours, in sRGB.
    pub mean: [u8; 3],
    /// Whether it is a laid pattern such as paving, which the shading must not break.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub regular: bool,
}
