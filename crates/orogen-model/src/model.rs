//! A model in memory. It stands on the origin, in metres, with +Y up and its front towards +Z.

use glam::Vec3;
use orogen_core::{Rect, Surface};
use orogen_texture::{Image, Wrap};
use serde::{Deserialize, Serialize};

use crate::stored::{StoredRect, StoredSurface, StoredWrap};

/// All that is exported of one model.
#[derive(Clone, Debug, PartialEq)]
pub struct Model {
    /// The images of its materials.
    pub images: Vec<Image>,
    /// Each of those images as a PNG or JPEG file.
    pub image_files: Vec<Vec<u8>>,
    /// The materials of its primitives.
    pub materials: Vec<ModelMaterial>,
    /// The shapes that a placement chooses among.
    pub variations: Vec<Variation>,
}

/// One shape of a model.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Variation {
    /// From the finest to the far stand-in.
    pub lods: Vec<ModelLod>,
    /// What a player bumps into. It has no triangles if a player walks through.
    #[serde(with = "StoredSurface")]
    pub collider: Surface,
    /// The ground that it stands on, in X and Z.
    #[serde(with = "StoredRect")]
    pub footprint: Rect,
}

impl Variation {
    /// The lowest and the highest corner of the box around its finest level.
    pub fn bounds(&self) -> (Vec3, Vec3) {
        bounds(&self.lods[0].primitives)
    }
}

/// One level of detail.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ModelLod {
    /// Its meshes.
    pub primitives: Vec<Primitive>,
    /// The metres by which it differs from the finest.
    pub error: f32,
}

impl ModelLod {
    /// It leaves out primitives that have no triangles.
    pub(crate) fn new(mut primitives: Vec<Primitive>, error: f32) -> Self {
        primitives.retain(|primitive| !primitive.surface.triangles.is_empty());
        Self { primitives, error }
    }

    /// The number of its triangles.
    pub fn triangles(&self) -> usize {
        let surfaces = self.primitives.iter().map(|primitive| &primitive.surface);
        surfaces.map(|surface| surface.triangles.len()).sum()
    }
}

/// Triangles of one material.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Primitive {
    /// Its vertex colours, if it has any, multiply the material's.
    #[serde(with = "StoredSurface")]
    pub surface: Surface,
    /// An index of [`Model::materials`].
    pub material: usize,
}

/// The lowest and the highest corner of the box around some primitives.
pub(crate) fn bounds<'a>(primitives: impl IntoIterator<Item = &'a Primitive>) -> (Vec3, Vec3) {
    let boxes = primitives.into_iter().map(|it| it.surface.bounds());
    boxes.fold((Vec3::INFINITY, Vec3::NEG_INFINITY), |all, one| {
        (all.0.min(one.0), all.1.max(one.1))
    })
}

/// The longest side of the box around some primitives.
pub(crate) fn size(primitives: &[Primitive]) -> f32 {
    let (min, max) = bounds(primitives);
    (max - min).max_element()
}

/// A metallic-roughness material, as in glTF. Its images lie on the first texture coordinates.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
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
    /// From 0 to 1.
    pub metallic: f32,
    /// An index of [`Model::images`], whose green and blue multiply `roughness` and `metallic`.
    pub metallic_roughness_image: Option<usize>,
    /// The light that it gives off, in linear RGB.
    pub emissive: [f32; 3],
    /// An index of [`Model::images`], in sRGB, which multiplies `emissive`.
    pub emissive_image: Option<usize>,
    /// An index of [`Model::images`], with ambient occlusion in red.
    pub occlusion_image: Option<usize>,
    /// What lies beyond the sides of its images.
    #[serde(with = "StoredWrap")]
    pub wrap: Wrap,
    /// What its alpha means.
    pub alpha: Alpha,
    /// Whether the backs of its triangles are seen.
    pub is_double_sided: bool,
}

impl ModelMaterial {
    /// White, opaque and matt, with no image.
    pub fn matt(name: &str) -> Self {
        Self {
            name: name.into(),
            color: [1.0; 4],
            color_image: None,
            normal_image: None,
            roughness: 1.0,
            metallic: 0.0,
            metallic_roughness_image: None,
            emissive: [0.0; 3],
            emissive_image: None,
            occlusion_image: None,
            wrap: Wrap::Repeat,
            alpha: Alpha::Opaque,
            is_double_sided: false,
        }
    }

    /// The indices of its images.
    pub fn images(&self) -> impl Iterator<Item = usize> + use<> {
        let slots = [
            self.color_image,
            self.normal_image,
            self.metallic_roughness_image,
            self.emissive_image,
            self.occlusion_image,
        ];
        slots.into_iter().flatten()
    }

    /// The same material, with each image's index replaced.
    pub(crate) fn renumbered(self, index: impl Fn(usize) -> usize) -> Self {
        Self {
            color_image: self.color_image.map(&index),
            normal_image: self.normal_image.map(&index),
            metallic_roughness_image: self.metallic_roughness_image.map(&index),
            emissive_image: self.emissive_image.map(&index),
            occlusion_image: self.occlusion_image.map(&index),
            ..self
        }
    }
}

/// What a material's alpha means.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Alpha {
    /// Nothing.
    Opaque,
    /// Where it is below this, there is a hole.
    Mask(f32),
    /// How much it hides of what lies behind.
    Blend,
}
