//! The maps of one surface.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::image::Image;
use crate::srgb::to_linear;

/// Linear light below that of the sRGB byte 1. It keeps black out of a divisor.
pub(crate) const DARKEST: f32 = 1e-4;

/// Opaque images of one size that repeat together over the ground.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TextureSet {
    /// The metres that they span along u. Their texels are square.
    pub size: f32,
    /// In sRGB.
    pub color: Image,
    /// In tangent space, with green up, as glTF has it.
    pub normal: Image,
    /// Height in red and roughness in green. Blue is 0, so that glTF reads it as no metal.
    pub height_roughness: Image,
    /// The sRGB colour of the mean light of `color`.
    pub mean: [u8; 3],
    /// Whether they are a laid pattern such as paving, which must not be cut to hide its repeats.
    pub is_regular: bool,
}

/// The factor in linear light that takes a colour map with this `mean` to `color`. Both are sRGB.
pub fn tint(color: [u8; 3], mean: [u8; 3]) -> Vec3 {
    let light = |color: [u8; 3]| Vec3::from(color.map(to_linear)).max(Vec3::splat(DARKEST));
    light(color) / light(mean)
}
