//! Images, the tiling textures of the ground, and the reference for how they are shaded.

orogen_identity::declare_source_hash!();

mod builtin;
mod decode;
mod field;
mod files;
mod image;
mod label;
mod lining;
mod mipmaps;
mod noise;
mod quantize;
mod resample;
mod set;
mod shading;
mod source;
mod srgb;
mod variation;
mod water;

pub use decode::{decode_image, image_size};
pub use files::{Green, Maps, TextureFiles};
pub use image::Image;
pub use label::file_label;
pub use lining::{RockPoint, floor_share};
pub use mipmaps::{Encoding, Mipmaps, Wrap};
pub use noise::smoothstep;
pub use set::{TextureSet, tint};
pub use shading::{GroundLayer, GroundPoint, GroundShader, MappedPoint, Shaded};
pub use source::TextureSource;
pub use srgb::{mean_color, to_linear, to_srgb};
pub use variation::variation;
pub use water::{ShadedWater, WATER_COLOR, WaterPoint, shade_water};
