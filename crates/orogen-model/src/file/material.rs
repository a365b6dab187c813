//! An artist's material, as far as a plain metallic-roughness one can say it.

use glam::{Affine2, Vec2};
use gltf_json::texture::WrappingMode;
use gltf_json::validation::Checked::Valid;
use gltf_json::{Material, Root};
use orogen_import::Fault;
use orogen_import::gltf::damaged;
use orogen_texture::Wrap;
use serde::Deserialize;

use crate::model::{Alpha, ModelMaterial};

const DEFAULT_CUTOFF: f32 = 0.5;

/// A material whose images still have the file's numbers.
pub(super) struct ImportedMaterial {
    pub(super) material: ModelMaterial,
    /// How its images are laid on, if it has any.
    pub(super) layout: Option<UvLayout>,
}

/// A set of texture coordinates, and `KHR_texture_transform` of it.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct UvLayout {
    pub(super) set: u32,
    pub(super) transform: Affine2,
}

/// The `gltf` crate types an extension or not by the features that a game's build turns on, so
/// materials are read again from their JSON.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct MaterialJson {
    name: Option<String>,
    pbr_metallic_roughness: MetallicRoughness,
    normal_texture: Option<TextureInfo>,
    occlusion_texture: Option<TextureInfo>,
    emissive_texture: Option<TextureInfo>,
    emissive_factor: [f32; 3],
    alpha_mode: String,
    alpha_cutoff: Option<f32>,
    double_sided: bool,
    extensions: MaterialExtensions,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct MetallicRoughness {
    base_color_factor: Option<[f32; 4]>,
    base_color_texture: Option<TextureInfo>,
    metallic_factor: Option<f32>,
    roughness_factor: Option<f32>,
    metallic_roughness_texture: Option<TextureInfo>,
}

#[derive(Default, Deserialize)]
struct MaterialExtensions {
    #[serde(rename = "KHR_materials_pbrSpecularGlossiness")]
    specular_glossiness: Option<SpecularGlossiness>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct SpecularGlossiness {
    diffuse_factor: Option<[f32; 4]>,
    diffuse_texture: Option<TextureInfo>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct TextureInfo {
    index: usize,
    tex_coord: u32,
    extensions: TextureExtensions,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
struct TextureExtensions {
    #[serde(rename = "KHR_texture_transform")]
    transform: TextureTransform,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct TextureTransform {
    offset: Vec2,
    rotation: f32,
    scale: Option<Vec2>,
    tex_coord: Option<u32>,
}

impl TextureInfo {
    fn layout(self) -> UvLayout {
        let transform = self.extensions.transform;
        let scale = transform.scale.unwrap_or(Vec2::ONE);
        // Its angle runs anticlockwise in the image, where v points down.
        let angle = -transform.rotation;
        UvLayout {
            set: transform.tex_coord.unwrap_or(self.tex_coord),
            transform: Affine2::from_scale_angle_translation(scale, angle, transform.offset),
        }
    }
}

/// The materials of a file, and last the one for primitives that name none.
pub(super) fn materials(root: &Root) -> Result<Vec<ImportedMaterial>, Fault> {
    let plain = ImportedMaterial {
        material: ModelMaterial::matt("plain"),
        layout: None,
    };
    let own = root.materials.iter().map(|material| import(root, material));
    own.chain([Ok(plain)]).collect()
}

/// A model has one set of texture coordinates. So it keeps those images that are laid on as its
/// first is, which is its colour if it has one.
fn import(root: &Root, material: &Material) -> Result<ImportedMaterial, Fault> {
    let json = serde_json::to_value(material).and_then(MaterialJson::deserialize);
    let json = json.map_err(damaged)?;
    let pbr = match json.extensions.specular_glossiness {
        Some(older) => MetallicRoughness {
            base_color_factor: older.diffuse_factor,
            base_color_texture: older.diffuse_texture,
            metallic_factor: Some(0.0),
            ..MetallicRoughness::default()
        },
        None => json.pbr_metallic_roughness,
    };
    let textures = [
        pbr.base_color_texture,
        json.normal_texture,
        pbr.metallic_roughness_texture,
        json.emissive_texture,
        json.occlusion_texture,
    ];
    let first = textures.into_iter().flatten().next();
    let layout = first.map(TextureInfo::layout);
    let image = |info: Option<TextureInfo>| {
        let info = info.filter(|info| Some(info.layout()) == layout)?;
        let image = root.textures.get(info.index)?.source.value();
        (image < root.images.len()).then_some(image)
    };
    let [color, normal, metallic_roughness, emissive, occlusion] = textures.map(image);

    // Without its image, a factor of 1 would make all of it metal, or all of it glow.
    let kept = |info: Option<TextureInfo>, image: Option<usize>| {
        f32::from(info.is_none() || image.is_some())
    };
    let unit = |factor: f32| factor.clamp(0.0, 1.0);
    let metallic = unit(pbr.metallic_factor.unwrap_or(1.0));
    let glow = kept(json.emissive_texture, emissive);
    let material = ModelMaterial {
        name: json.name.unwrap_or_else(|| "material".into()),
        color: pbr.base_color_factor.unwrap_or([1.0; 4]).map(unit),
        color_image: color,
        normal_image: normal,
        roughness: unit(pbr.roughness_factor.unwrap_or(1.0)),
        metallic: metallic * kept(pbr.metallic_roughness_texture, metallic_roughness),
        metallic_roughness_image: metallic_roughness,
        emissive: json.emissive_factor.map(|factor| glow * unit(factor)),
        emissive_image: emissive,
        occlusion_image: occlusion,
        wrap: first.map_or(Wrap::Repeat, |info| wrap(root, info)),
        alpha: match &*json.alpha_mode {
            "MASK" => Alpha::Mask(json.alpha_cutoff.unwrap_or(DEFAULT_CUTOFF).max(0.0)),
            "BLEND" => Alpha::Blend,
            _ => Alpha::Opaque,
        },
        is_double_sided: json.double_sided,
    };
    Ok(ImportedMaterial { material, layout })
}

fn wrap(root: &Root, info: TextureInfo) -> Wrap {
    let texture = root.textures.get(info.index);
    let sampler = texture.and_then(|texture| root.get(texture.sampler?));
    let clamped = [Valid(WrappingMode::ClampToEdge); 2];
    match sampler {
        Some(sampler) if [sampler.wrap_s, sampler.wrap_t] == clamped => Wrap::Clamp,
        _ => Wrap::Repeat,
    }
}
