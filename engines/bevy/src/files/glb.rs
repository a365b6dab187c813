//! One of Orogen's glTF files: one node, with a primitive for each material.
//!
//! Bevy's own loader reads neither `quantize` nor `compress`. It would also keep every mesh in main
//! memory, and unweld a collider to give it normals.

use bevy::asset::AssetPath;
use bevy::math::Affine2;
use bevy::mesh::UvChannel;
use bevy::prelude::*;
use bevy::render::render_resource::Face;
use gltf::Semantic;
use percent_encoding::percent_decode_str;

use super::accessor::{self, COMPRESSION, QUANTIZATION};
use super::file::beside;
use crate::content::{Geometry, Link, Look, Primitive, Sampling, Slot, Texels};
use crate::error::Error;
use crate::source::Source;

/// The terrain's own images that a file may name, by their names.
pub(super) type Images = Vec<(String, Source<Texels>)>;

/// A `.gltf` comes with its `buffer`. Images that are not among `images` are the game's, by their
/// paths from the `manifest`.
pub(super) fn parse(
    bytes: &[u8],
    buffer: Option<Vec<u8>>,
    images: &Images,
    manifest: &AssetPath,
) -> Result<Geometry, Error> {
    let file = gltf::Gltf::from_slice_without_validation(bytes)?;
    let mut json = file.document.into_json();
    json.extensions_required
        .retain(|name| name != COMPRESSION && name != QUANTIZATION);
    if let Some(unknown) = json.extensions_required.pop() {
        return Err(Error::Extension(unknown));
    }
    let document = gltf::Document::from_json(json)?;
    let Some((node, mesh)) = document
        .nodes()
        .find_map(|it| Some((it.clone(), it.mesh()?)))
    else {
        return Ok(Geometry::default());
    };
    let (origin, _, scale) = node.transform().decomposed();
    let reader = GlbReader {
        buffer: &file.blob.or(buffer).unwrap_or_default(),
        scale: scale.into(),
        images,
        manifest,
    };
    let primitives = mesh.primitives().map(|it| reader.primitive(&it));
    Ok(Geometry {
        origin: origin.into(),
        primitives: primitives.collect::<Result<_, _>>()?,
    })
}

struct GlbReader<'a> {
    buffer: &'a [u8],
    /// The step of quantized positions.
    scale: Vec3,
    images: &'a Images,
    manifest: &'a AssetPath<'a>,
}

impl GlbReader<'_> {
    fn primitive(&self, listed: &gltf::Primitive) -> Result<Primitive, Error> {
        let positions = self.attribute(listed, Semantic::Positions)?;
        let positions: Vec<_> = positions
            .into_iter()
            .map(|it| self.scale * Vec3::from(it))
            .collect();
        if !positions.iter().all(|position| position.is_finite()) {
            return Err(Error::Incomplete("positions that are numbers"));
        }
        let indices = listed.indices().ok_or(Error::Incomplete("indices"))?;
        let triangles = accessor::triangles(&indices, self.buffer)?;
        if triangles
            .as_flattened()
            .iter()
            .any(|&at| at as usize >= positions.len())
        {
            return Err(Error::Incomplete("vertices that its triangles use"));
        }
        let normals = self.attribute(listed, Semantic::Normals)?;
        Ok(Primitive {
            positions,
            normals: normals.into_iter().map(Vec3::from).collect(),
            tangents: self.attribute(listed, Semantic::Tangents)?,
            uvs: [
                self.attribute(listed, Semantic::TexCoords(0))?,
                self.attribute(listed, Semantic::TexCoords(1))?,
            ],
            colors: self.attribute(listed, Semantic::Colors(0))?,
            triangles,
            look: self.look(&listed.material())?,
        })
    }

    fn attribute<const N: usize>(
        &self,
        listed: &gltf::Primitive,
        semantic: Semantic,
    ) -> Result<Vec<[f32; N]>, Error> {
        let Some(accessor) = listed.get(&semantic) else {
            return Ok(Vec::new());
        };
        if listed
            .get(&Semantic::Positions)
            .is_none_or(|it| it.count() != accessor.count())
        {
            return Err(Error::Incomplete("attributes of one length"));
        }
        accessor::floats(&accessor, self.buffer)
    }

    fn look(&self, listed: &gltf::Material) -> Result<Look, Error> {
        let pbr = listed.pbr_metallic_roughness();
        let textures = [
            (Slot::Color, pbr.base_color_texture().map(|it| it.texture())),
            (Slot::Normal, listed.normal_texture().map(|it| it.texture())),
            (
                Slot::MetallicRoughness,
                pbr.metallic_roughness_texture().map(|it| it.texture()),
            ),
            (
                Slot::Emissive,
                listed.emissive_texture().map(|it| it.texture()),
            ),
            (
                Slot::Occlusion,
                listed.occlusion_texture().map(|it| it.texture()),
            ),
        ];
        let mut images = Vec::new();
        for (slot, texture) in textures {
            if let Some(texture) = texture {
                images.push((slot, sampling(&texture), self.link(&texture)?));
            }
        }
        let extras = listed.extras().as_ref();
        let name = listed.name().unwrap_or_default();
        Ok(Look {
            name: name.to_owned(),
            material: untextured(listed),
            images,
            paving: extras.and_then(|json| serde_json::from_str(json.get()).ok()),
            is_masonry: name.starts_with("masonry"),
            rock: extras.and_then(|json| serde_json::from_str(json.get()).ok()),
        })
    }

    fn link(&self, texture: &gltf::Texture) -> Result<Link, Error> {
        let gltf::image::Source::Uri { uri, .. } = texture.source().source() else {
            return Err(Error::Incomplete("the names of its images"));
        };
        let name = percent_decode_str(uri).decode_utf8_lossy();
        Ok(match self.images.iter().find(|(own, _)| *own == name) {
            Some((_, texels)) => Link::Own(texels.clone()),
            None => Link::Game(beside(self.manifest, &name)),
        })
    }
}

fn untextured(listed: &gltf::Material) -> StandardMaterial {
    let pbr = listed.pbr_metallic_roughness();
    let color = pbr.base_color_texture();
    let transform = color.as_ref().and_then(|it| it.texture_transform());
    StandardMaterial {
        base_color: LinearRgba::from_f32_array(pbr.base_color_factor()).into(),
        base_color_channel: channel(color.as_ref().map(|it| it.tex_coord())),
        normal_map_channel: channel(listed.normal_texture().map(|it| it.tex_coord())),
        uv_transform: Affine2::from_scale(transform.map_or(Vec2::ONE, |it| it.scale().into())),
        metallic: pbr.metallic_factor(),
        perceptual_roughness: pbr.roughness_factor(),
        emissive: LinearRgba::from_f32_array_no_alpha(listed.emissive_factor()),
        double_sided: listed.double_sided(),
        cull_mode: (!listed.double_sided()).then_some(Face::Back),
        alpha_mode: match listed.alpha_mode() {
            gltf::material::AlphaMode::Opaque => AlphaMode::Opaque,
            gltf::material::AlphaMode::Mask => {
                AlphaMode::Mask(listed.alpha_cutoff().unwrap_or(0.5))
            }
            gltf::material::AlphaMode::Blend => AlphaMode::Blend,
        },
        ..default()
    }
}

fn sampling(texture: &gltf::Texture) -> Sampling {
    match texture.sampler().wrap_s() {
        gltf::texture::WrappingMode::ClampToEdge => Sampling::Clamp,
        _ => Sampling::Repeat,
    }
}

fn channel(set: Option<u32>) -> UvChannel {
    match set {
        None | Some(0) => UvChannel::Uv0,
        Some(_) => UvChannel::Uv1,
    }
}
