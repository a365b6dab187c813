//! The maps of one surface.

use serde::{Deserialize, Serialize};

use crate::image::Image;

/// Opaque images that repeat together over the ground.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TextureSet {
    /// The metres that they span along u.
    pub size: f32,
    /// In sRGB.
    pub color: Image,
    /// In tangent space, with green up, as glTF has it.
    pub normal: Image,
    /// Height in red and roughness in green. Blue is 0, so that glTF reads it as no metal.
    pub height_roughness: Image,
}
