//! Images, the tiling textures of the ground, and the reference for how they are shaded.

orogen_identity::declare_source_hash!();

mod image;
mod mipmaps;
mod set;
mod source;
mod srgb;
mod water;

pub use image::Image;
pub use mipmaps::{Encoding, Mipmaps, Wrap};
pub use set::TextureSet;
pub use source::TextureSource;
pub use srgb::{to_linear, to_srgb};
pub use water::{ShadedWater, WaterPoint, shade_water};
