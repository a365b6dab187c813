//! A model in memory. It stands on the origin, in metres, with +Y up and its front towards +Z.

use orogen_core::{Rect, Surface};
use orogen_texture::Image;

/// All that is exported of one model.
#[derive(Clone, Debug, PartialEq)]
pub struct Model {
    /// The images of its materials.
    pub images: Vec<Image>,
    /// The materials of its primitives.
    pub materials: Vec<ModelMaterial>,
    /// The shapes that a placement chooses among.
    pub variations: Vec<Variation>,
}

/// One shape of a model.
#[derive(Clone, Debug, PartialEq)]
pub struct Variation {
    /// From the finest to the far stand-in.
    pub lods: Vec<ModelLod>,
    /// What a player bumps into. It has no triangles if a player walks through.
    pub collider: Surface,
    /// The ground that it stands on, in X and Z.
    pub footprint: Rect,
}

/// One level of detail.
#[derive(Clone, Debug, PartialEq)]
pub struct ModelLod {
    /// Its meshes.
    pub primitives: Vec<Primitive>,
    /// The metres by which it differs from the finest.
    pub error: f32,
}

/// Triangles of one material.
#[derive(Clone, Debug, PartialEq)]
pub struct Primitive {
    /// Its vertex colours, if it has any, multiply the material's.
    pub surface: Surface,
    /// An index of [`Model::materials`].
    pub material: usize,
}

/// A metallic-roughness material, as in glTF. Its images repeat, on the first texture coordinates.
#[derive(Clone, Debug, PartialEq)]
pub struct ModelMaterial {
    /// A label.
    pub name: String,
    /// Linear RGBA, which multiplies the colour image.
    pub color: [f32; 4],
    /// An index of [`Model::images`], in sRGB.
    pub color_image: Option<usize>,
    /// An index of [`Model::images`], in tangent space.
    pub normal_image: Option<usize>,
    /// From 0 to 1.
    pub roughness: f32,
    /// What its alpha means.
    pub alpha: Alpha,
    /// Whether the backs of its triangles are seen.
    pub is_double_sided: bool,
}

/// What a material's alpha means.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Alpha {
    /// Nothing.
    Opaque,
    /// Where it is below this, there is a hole.
    Mask(f32),
    /// How much it hides of what lies behind.
    Blend,
}
