//! Metallic-roughness materials.

use gltf_json::material::{
    AlphaCutoff, AlphaMode, EmissiveFactor, NormalTexture, OcclusionTexture, PbrBaseColorFactor,
    PbrMetallicRoughness, StrengthFactor,
};
use gltf_json::texture::Info;
use gltf_json::validation::Checked::Valid;
use gltf_json::{Index, extensions};
use orogen_core::Surface;
use orogen_model::Alpha;
use orogen_texture::{WATER_COLOR, Wrap};
use serde_json::value::to_raw_value;
use serde_json::{Map, Value, json};

use super::GltfWriter;
use super::texture::{Texture, Textures};

const TRANSFORM: &str = "KHR_texture_transform";

/// The colour of ground that has no other: dry earth, in linear RGBA.
pub const EARTH: [f32; 4] = [0.32, 0.29, 0.22, 1.0];
const WATER_ROUGHNESS: f32 = 0.1;

/// A glTF material.
#[derive(Clone, Debug, PartialEq)]
pub struct PbrMaterial<'a> {
    /// A label.
    pub name: String,
    /// Linear RGBA.
    pub color: [f32; 4],
    /// From 0 to 1.
    pub roughness: f32,
    /// From 0 to 1.
    pub metallic: f32,
    /// The light that it gives off, in linear RGB.
    pub emissive: [f32; 3],
    /// What its alpha means.
    pub alpha: Alpha,
    /// Whether the backs of its triangles are seen.
    pub is_double_sided: bool,
    /// Its images.
    pub textures: Textures<'a>,
    /// What a game's own shader needs to know of it.
    pub extras: Option<Value>,
}

impl PbrMaterial<'_> {
    /// White, opaque and matt. glTF's default is bare metal, which viewers draw nearly black.
    pub fn matt(name: &str) -> Self {
        Self {
            name: name.into(),
            color: [1.0; 4],
            roughness: 1.0,
            metallic: 0.0,
            emissive: [0.0; 3],
            alpha: Alpha::Opaque,
            is_double_sided: false,
            textures: Textures::default(),
            extras: None,
        }
    }
}

/// The materials of a terrain's own meshes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MaterialKind {
    /// Matt. Without a colour texture or vertex colours, it is the colour of earth.
    Ground,
    /// Glossy and seen from both sides. Its vertex colours say how deep and how opaque it is.
    Water,
}

impl MaterialKind {
    /// The material of `surface`, in the mesh called `mesh`. Only the ground takes `textures`.
    pub fn material<'a>(
        self,
        mesh: &str,
        surface: &Surface,
        textures: Textures<'a>,
    ) -> PbrMaterial<'a> {
        match self {
            Self::Ground => ground(mesh, surface, textures),
            Self::Water => PbrMaterial {
                color: WATER_COLOR.extend(1.0).into(),
                roughness: WATER_ROUGHNESS,
                alpha: Alpha::Blend,
                is_double_sided: true,
                ..PbrMaterial::matt("water")
            },
        }
    }
}

#[allow(
    clippy::needless_update,
    reason = "a game may turn on features of `gltf` that add fields"
)]
fn info_extensions(others: Map<String, Value>) -> extensions::texture::Info {
    extensions::texture::Info {
        others,
        ..Default::default()
    }
}

fn ground<'a>(mesh: &str, surface: &Surface, textures: Textures<'a>) -> PbrMaterial<'a> {
    // An importer that shares materials by their names would give every tile the first's
    // images. So a material with images of its own is named after its mesh.
    let is_own = |texture: &Texture| texture.wrap == Wrap::Clamp;
    let has_own = textures.color.iter().chain(&textures.normal).any(is_own);
    let is_plain = textures.color.is_none() && surface.colors.is_empty();
    PbrMaterial {
        color: if is_plain { EARTH } else { [1.0; 4] },
        textures,
        ..PbrMaterial::matt(if has_own { mesh } else { "terrain" })
    }
}

impl<'a> GltfWriter<'a> {
    /// Adds a material, unless an equal one is there.
    pub(super) fn material(&mut self, material: &PbrMaterial<'a>) -> Index<gltf_json::Material> {
        if let Some(known) = self.materials.iter().position(|known| known == material) {
            return Index::new(known as u32);
        }
        self.materials.push(material.clone());
        let textures = material.textures;
        let pbr_metallic_roughness = PbrMetallicRoughness {
            base_color_factor: PbrBaseColorFactor(material.color),
            base_color_texture: self.texture_info(textures.color, textures.scale),
            metallic_factor: StrengthFactor(material.metallic),
            roughness_factor: StrengthFactor(material.roughness),
            metallic_roughness_texture: self
                .texture_info(textures.metallic_roughness, textures.scale),
            ..PbrMetallicRoughness::default()
        };
        let normal_texture = textures.normal.map(|texture| NormalTexture {
            index: self.texture(texture),
            tex_coord: texture.set,
            scale: 1.0,
            extensions: (self.transform(textures.scale))
                .map(|others| extensions::material::NormalTexture { others }),
            extras: None,
        });
        let occlusion_texture = textures.occlusion.map(|texture| OcclusionTexture {
            index: self.texture(texture),
            tex_coord: texture.set,
            strength: StrengthFactor(1.0),
            extensions: None,
            extras: None,
        });
        let emissive_texture = self.texture_info(textures.emissive, textures.scale);
        let (alpha_mode, alpha_cutoff) = match material.alpha {
            Alpha::Opaque => (AlphaMode::Opaque, None),
            Alpha::Mask(cutoff) => (AlphaMode::Mask, Some(AlphaCutoff(cutoff))),
            Alpha::Blend => (AlphaMode::Blend, None),
        };
        self.root.push(gltf_json::Material {
            name: Some(material.name.clone()),
            pbr_metallic_roughness,
            normal_texture,
            occlusion_texture,
            emissive_texture,
            emissive_factor: EmissiveFactor(material.emissive),
            alpha_mode: Valid(alpha_mode),
            alpha_cutoff,
            double_sided: material.is_double_sided,
            extras: (material.extras.as_ref()).and_then(|extras| to_raw_value(extras).ok()),
            ..gltf_json::Material::default()
        })
    }

    fn texture_info(
        &mut self,
        texture: Option<Texture<'a>>,
        scale: Option<[f32; 2]>,
    ) -> Option<Info> {
        texture.map(|texture| Info {
            index: self.texture(texture),
            tex_coord: texture.set,
            extensions: (self.transform(scale)).map(info_extensions),
            extras: None,
        })
    }

    /// The extensions of a texture whose coordinates are scaled.
    fn transform(&mut self, scale: Option<[f32; 2]>) -> Option<Map<String, Value>> {
        let transform = json!({ "scale": scale? });
        if !self.root.extensions_used.iter().any(|it| it == TRANSFORM) {
            self.root.extensions_used.push(TRANSFORM.into());
        }
        Some(Map::from_iter([(TRANSFORM.into(), transform)]))
    }
}
