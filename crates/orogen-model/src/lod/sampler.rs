//! The colour and the holes of a material, ready to be sampled.

use glam::{UVec2, Vec2, Vec4};
use orogen_texture::{Encoding, Image, Mipmaps};

use crate::mesh::{area, corners};
use crate::model::{Alpha, ModelMaterial, Primitive};

/// A far stand-in has fewer texels than this along a side, so its sources need no more.
const LONGEST_SIDE: u32 = 256;
/// What hides less than this is left out of a far stand-in.
const BLEND_CUTOFF: f32 = 0.3;
/// Foliage is at most this opaque, on average.
const DENSEST_FOLIAGE: f32 = 0.85;

#[derive(Clone)]
pub(crate) struct MaterialSampler {
    color: Vec4,
    image: Option<Mipmaps>,
    /// The alpha below which it has a hole.
    pub(super) cutoff: f32,
    pub(super) is_double_sided: bool,
    /// Its roughness and how metallic it is.
    pub(super) finish: Vec2,
}

impl MaterialSampler {
    /// `image` is the material's colour image.
    pub(crate) fn new(material: &ModelMaterial, image: Option<&Image>) -> Self {
        let mipmaps = |image| Mipmaps::new(&shrunk(image), Encoding::Srgb, material.wrap);
        // The image of a model that has one mostly says that it is not metal.
        let is_even = material.metallic_roughness_image.is_none();
        Self {
            color: material.color.into(),
            image: image.map(mipmaps),
            cutoff: match material.alpha {
                Alpha::Opaque => 0.0,
                Alpha::Mask(cutoff) => cutoff,
                Alpha::Blend => BLEND_CUTOFF,
            },
            is_double_sided: material.is_double_sided,
            finish: Vec2::new(material.roughness, material.metallic * f32::from(is_even)),
        }
    }

    /// The same with another factor on its image.
    pub(crate) fn tinted(&self, color: Vec4) -> Self {
        Self {
            color,
            ..self.clone()
        }
    }

    /// Linear RGBA, over a square of texture coordinates that is `width` wide.
    pub(super) fn sample(&self, uv: Vec2, width: f32) -> Vec4 {
        match &self.image {
            Some(image) => self.color * image.sample(uv, width),
            None => self.color,
        }
    }

    /// Whether a primitive of this material is cards that are full of holes.
    pub(crate) fn makes_foliage(&self, primitive: &Primitive) -> bool {
        let surface = &primitive.surface;
        let Some(uvs) = surface.uvs.first().filter(|_| self.cutoff > 0.0) else {
            return false;
        };
        let (mut whole, mut opaque) = (0.0, 0.0);
        for &triangle in &surface.triangles {
            let [a, b, c] = triangle.map(|vertex| uvs[vertex as usize]);
            let width = (0.5 * (b - a).perp_dot(c - a).abs()).sqrt();
            let area = area(corners(surface, triangle));
            whole += area;
            opaque += area * self.sample((a + b + c) / 3.0, width).w / self.color.w;
        }
        opaque < DENSEST_FOLIAGE * whole
    }
}

/// Every second, third or later texel, so that few enough are left.
fn shrunk(image: &Image) -> Image {
    let stride = image.size.max_element().div_ceil(LONGEST_SIDE);
    let size = (image.size / stride).max(UVec2::ONE);
    Image::from_fn(size, |at| image.at((2 * at + 1) * image.size / (2 * size)))
}
