//! The material of a terrain.

use gltf_json::image::MimeType;
use gltf_json::material::{
    NormalTexture, PbrBaseColorFactor, PbrMetallicRoughness, StrengthFactor,
};
use gltf_json::texture::{Info, MagFilter, MinFilter, Sampler, WrappingMode};
use gltf_json::validation::Checked::Valid;
use gltf_json::{Index, Root};

use super::Model;
use super::buffer::Buffer;

/// Dry earth, in linear light.
const EARTH: [f32; 4] = [0.32, 0.29, 0.22, 1.0];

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
    pub image: Image<'a>,
    /// The number of the set.
    pub set: u32,
}

/// Where an image is.
#[derive(Clone, Copy, Debug)]
pub enum Image<'a> {
    /// A PNG file to embed, which covers the model once.
    Baked(&'a [u8]),
    /// The path from the model to an image that repeats.
    Tiling(&'a str),
}

/// Adds a matt material. glTF's default is bare metal, which viewers draw nearly black.
pub(super) fn add<'a>(
    root: &mut Root,
    buffer: &mut Buffer<'a>,
    model: &Model<'a>,
) -> Index<gltf_json::Material> {
    let Textures { color, normal } = model.textures;
    // Godot 3 keeps one material for each name in a folder, which would give every tile the first's images.
    let is_own = [color, normal]
        .iter()
        .flatten()
        .any(|texture| matches!(texture.image, Image::Baked(_)));
    let is_plain = color.is_none() && model.surface.colors.is_empty();
    let pbr_metallic_roughness = PbrMetallicRoughness {
        base_color_factor: PbrBaseColorFactor(if is_plain { EARTH } else { [1.0; 4] }),
        base_color_texture: color.map(|Texture { image, set }| Info {
            index: texture(root, buffer, image),
            tex_coord: set,
            extensions: None,
            extras: None,
        }),
        metallic_factor: StrengthFactor(0.0),
        ..PbrMetallicRoughness::default()
    };
    let normal_texture = normal.map(|Texture { image, set }| NormalTexture {
        index: texture(root, buffer, image),
        tex_coord: set,
        scale: 1.0,
        extensions: None,
        extras: None,
    });
    root.push(gltf_json::Material {
        name: Some(if is_own { model.name } else { "terrain" }.into()),
        pbr_metallic_roughness,
        normal_texture,
        ..gltf_json::Material::default()
    })
}

fn texture<'a>(
    root: &mut Root,
    buffer: &mut Buffer<'a>,
    image: Image<'a>,
) -> Index<gltf_json::Texture> {
    let (buffer_view, uri, wrap) = match image {
        Image::Baked(png) => (
            Some(root.push(buffer.view(png.into()))),
            None,
            WrappingMode::ClampToEdge,
        ),
        Image::Tiling(path) => (
            None,
            Some(super::uri(&path.replace('\\', "/"))),
            WrappingMode::Repeat,
        ),
    };
    let mime_type = buffer_view.map(|_| MimeType("image/png".into()));
    let source = root.push(gltf_json::Image {
        buffer_view,
        mime_type,
        uri,
        name: None,
        extensions: None,
        extras: None,
    });
    let sampler = root.push(Sampler {
        mag_filter: Some(Valid(MagFilter::Linear)),
        min_filter: Some(Valid(MinFilter::LinearMipmapLinear)),
        wrap_s: Valid(wrap),
        wrap_t: Valid(wrap),
        ..Sampler::default()
    });
    root.push(gltf_json::Texture {
        source,
        sampler: Some(sampler),
        name: None,
        extensions: None,
        extras: None,
    })
}
