//! The material of a terrain.

use gltf_json::image::MimeType;
use gltf_json::material::{
    AlphaMode, NormalTexture, PbrBaseColorFactor, PbrMetallicRoughness, StrengthFactor,
};
use gltf_json::texture::{Info, MagFilter, MinFilter, Sampler, WrappingMode};
use gltf_json::validation::Checked::Valid;
use gltf_json::{Index, Root};

use super::buffer::Buffer;
use super::model::{ImageSource, MaterialKind, Model, Texture, Textures};
use super::uri;

/// Dry earth, in linear light.
const EARTH: [f32; 4] = [0.32, 0.29, 0.22, 1.0];
const ASPHALT: [f32; 4] = [0.07, 0.07, 0.08, 1.0];
const WATER: [f32; 4] = [0.03, 0.16, 0.26, 0.75];
const WATER_ROUGHNESS: f32 = 0.1;

pub(super) fn add<'a>(
    root: &mut Root,
    buffer: &mut Buffer<'a>,
    model: &Model<'a>,
) -> Index<gltf_json::Material> {
    match model.material {
        MaterialKind::Ground => add_ground(root, buffer, model),
        MaterialKind::Water => root.push(water()),
        MaterialKind::Road => root.push(road()),
    }
}

fn road() -> gltf_json::Material {
    gltf_json::Material {
        name: Some("road".into()),
        pbr_metallic_roughness: PbrMetallicRoughness {
            base_color_factor: PbrBaseColorFactor(ASPHALT),
            metallic_factor: StrengthFactor(0.0),
            ..PbrMetallicRoughness::default()
        },
        ..gltf_json::Material::default()
    }
}

fn water() -> gltf_json::Material {
    gltf_json::Material {
        name: Some("water".into()),
        pbr_metallic_roughness: PbrMetallicRoughness {
            base_color_factor: PbrBaseColorFactor(WATER),
            metallic_factor: StrengthFactor(0.0),
            roughness_factor: StrengthFactor(WATER_ROUGHNESS),
            ..PbrMetallicRoughness::default()
        },
        alpha_mode: Valid(AlphaMode::Blend),
        double_sided: true,
        ..gltf_json::Material::default()
    }
}

/// Adds a matt material. glTF's default is bare metal, which viewers draw nearly black.
fn add_ground<'a>(
    root: &mut Root,
    buffer: &mut Buffer<'a>,
    model: &Model<'a>,
) -> Index<gltf_json::Material> {
    let Textures { color, normal } = model.textures;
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
        name: Some(name(model).into()),
        pbr_metallic_roughness,
        normal_texture,
        ..gltf_json::Material::default()
    })
}

/// Godot 3 keeps one material for each name in a folder, which would give every tile the first's
/// images. So a material with images of its own is named after its model.
fn name<'a>(model: &Model<'a>) -> &'a str {
    let textures = [model.textures.color, model.textures.normal];
    let is_baked = |texture: &Texture| matches!(texture.image, ImageSource::Baked(_));
    if textures.iter().flatten().any(is_baked) {
        model.name
    } else {
        "terrain"
    }
}

fn texture<'a>(
    root: &mut Root,
    buffer: &mut Buffer<'a>,
    image: ImageSource<'a>,
) -> Index<gltf_json::Texture> {
    let source = add_image(root, buffer, image);
    let wrap = match image {
        ImageSource::Baked(_) => WrappingMode::ClampToEdge,
        ImageSource::Tiling(_) => WrappingMode::Repeat,
    };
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

fn add_image<'a>(
    root: &mut Root,
    buffer: &mut Buffer<'a>,
    image: ImageSource<'a>,
) -> Index<gltf_json::Image> {
    let mut entry = gltf_json::Image {
        buffer_view: None,
        mime_type: None,
        uri: None,
        name: None,
        extensions: None,
        extras: None,
    };
    match image {
        ImageSource::Baked(png) => {
            entry.buffer_view = Some(root.push(buffer.view(png.into())));
            entry.mime_type = Some(MimeType("image/png".into()));
        }
        ImageSource::Tiling(path) => entry.uri = Some(uri::from_path(&path.replace('\\', "/"))),
    }
    root.push(entry)
}
