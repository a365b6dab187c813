//! What a glTF file is made from.

use glam::Vec3;
use orogen_core::Surface;

/// A surface and its place in the scene.
#[derive(Clone, Copy, Debug)]
pub struct Model<'a> {
    /// The name of the node and of its mesh.
    pub name: &'a str,
    /// The node's translation.
    pub origin: Vec3,
    /// The geometry. Without a triangle, the node has no mesh.
    pub surface: &'a Surface,
    /// What it is made of.
    pub material: MaterialKind,
    /// Its images.
    pub textures: Textures<'a>,
    /// With `KHR_mesh_quantization`, the step of positions, from `quantization_step`.
    pub quantization: Option<f32>,
    /// Whether to use `EXT_meshopt_compression`.
    pub compress: bool,
}

/// Chooses a model's material.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MaterialKind {
    /// Matt, with the model's textures.
    Ground,
    /// Glossy, translucent and seen from both sides.
    Water,
    /// Matt and dark.
    Road,
}

/// The textures of a model. Without a colour texture or vertex colours, it is the colour of earth.
#[derive(Clone, Copy, Debug, Default)]
pub struct Textures<'a> {
    /// The base colour, in sRGB.
    pub color: Option<Texture<'a>>,
    /// A tangent-space normal map.
    pub normal: Option<Texture<'a>>,
}

/// An image, and the set of texture coordinates that lays it on.
#[derive(Clone, Copy, Debug)]
pub struct Texture<'a> {
    /// The image.
    pub image: ImageSource<'a>,
    /// The number of the set.
    pub set: u32,
}

/// Where an image is.
#[derive(Clone, Copy, Debug)]
pub enum ImageSource<'a> {
    /// A PNG file to embed, which covers the model once.
    Baked(&'a [u8]),
    /// The path from the model to an image that repeats.
    Tiling(&'a str),
}
