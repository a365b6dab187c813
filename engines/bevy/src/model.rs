//! One of Orogen's glTF files: one node, with a primitive for each material.
//!
//! Bevy's own loader would keep every mesh in main memory too, and would unweld a collider to give
//! it normals.

use std::path::Path;

use bevy::asset::{AssetPath, RenderAssetUsages};
use bevy::image::{
    CompressedImageFormats, ImageAddressMode, ImageLoaderSettings, ImageSampler,
    ImageSamplerDescriptor, ImageType,
};
use bevy::math::Affine2;
use bevy::mesh::{Indices, PrimitiveTopology, UvChannel};
use bevy::prelude::*;
use bevy::render::render_resource::Face;
use gltf::mesh::Reader;
use percent_encoding::percent_decode_str;

use crate::error::Error;
use crate::surface::Surface;

pub(crate) struct Model {
    document: gltf::Document,
    buffer: Vec<u8>,
}

/// A material whose images are not yet assets.
pub(crate) struct Look {
    pub(crate) material: StandardMaterial,
    pub(crate) color: Option<Texture>,
    pub(crate) normals: Option<Texture>,
}

pub(crate) enum Texture {
    Embedded(Box<Image>),
    /// A file beside the mesh, or one of the game's own.
    Linked(Handle<Image>),
}

impl Model {
    /// Gives `None` for a file without a mesh. A `.gltf` comes with its `buffer`.
    pub(crate) fn parse(bytes: &[u8], buffer: Option<Vec<u8>>) -> Result<Option<Self>, Error> {
        let file = gltf::Gltf::from_slice_without_validation(bytes)?;
        if let Some(extension) = file.extensions_required().next() {
            return Err(Error::Extension(extension.to_owned()));
        }
        let document = gltf::Document::from_json(file.document.into_json())?;
        let has_mesh = document.meshes().len() > 0;
        let buffer = file.blob.or(buffer).unwrap_or_default();
        Ok(has_mesh.then_some(Self { document, buffer }))
    }

    pub(crate) fn origin(&self) -> Vec3 {
        let translation = |node: gltf::Node| node.transform().decomposed().0.into();
        self.document.nodes().next().map_or(Vec3::ZERO, translation)
    }

    /// Only roads have more than one.
    pub(crate) fn primitives(&self) -> impl Iterator<Item = gltf::Primitive<'_>> {
        self.document.meshes().flat_map(|mesh| mesh.primitives())
    }

    pub(crate) fn surface(&self, primitive: &gltf::Primitive) -> Result<Surface, Error> {
        let (vertices, indices) = self.geometry(primitive)?;
        Ok(Surface::new(vertices, indices.as_chunks().0.to_vec()))
    }

    pub(crate) fn mesh(&self, primitive: &gltf::Primitive) -> Result<Mesh, Error> {
        let (vertices, indices) = self.geometry(primitive)?;
        let usage = RenderAssetUsages::RENDER_WORLD;
        let mut mesh = Mesh::new(PrimitiveTopology::TriangleList, usage);
        mesh.insert_indices(narrowest(indices, vertices.len()));
        mesh.insert_attribute(Mesh::ATTRIBUTE_POSITION, vertices);

        let reader = self.reader(primitive);
        if let Some(normals) = reader.read_normals() {
            mesh.insert_attribute(Mesh::ATTRIBUTE_NORMAL, Vec::from_iter(normals));
        }
        if let Some(tangents) = reader.read_tangents() {
            mesh.insert_attribute(Mesh::ATTRIBUTE_TANGENT, Vec::from_iter(tangents));
        }
        if let Some(colors) = reader.read_colors(0) {
            let colors = Vec::from_iter(colors.into_rgba_f32());
            mesh.insert_attribute(Mesh::ATTRIBUTE_COLOR, colors);
        }
        for (set, attribute) in [(0, Mesh::ATTRIBUTE_UV_0), (1, Mesh::ATTRIBUTE_UV_1)] {
            if let Some(uv) = reader.read_tex_coords(set) {
                mesh.insert_attribute(attribute, Vec::from_iter(uv.into_f32()));
            }
        }
        Ok(mesh)
    }

    /// Linked images are looked for from the model's own `path`.
    pub(crate) fn look(
        &self,
        primitive: &gltf::Primitive,
        path: &AssetPath,
        server: &AssetServer,
    ) -> Result<Look, Error> {
        let listed = primitive.material();
        let mut look = Look {
            material: untextured(&listed),
            color: None,
            normals: None,
        };
        if let Some(color) = listed.pbr_metallic_roughness().base_color_texture() {
            look.material.base_color_channel = channel(color.tex_coord());
            if let Some(transform) = color.texture_transform() {
                look.material.uv_transform = Affine2::from_scale(transform.scale().into());
            }
            look.color = Some(self.texture(&color.texture(), Texels::Srgb, path, server)?);
        }
        if let Some(normals) = listed.normal_texture() {
            look.material.normal_map_channel = channel(normals.tex_coord());
            look.normals = Some(self.texture(&normals.texture(), Texels::Linear, path, server)?);
        }
        Ok(look)
    }

    fn texture(
        &self,
        texture: &gltf::Texture,
        texels: Texels,
        path: &AssetPath,
        server: &AssetServer,
    ) -> Result<Texture, Error> {
        match texture.source().source() {
            gltf::image::Source::View { view, .. } => {
                let rest = self.buffer.get(view.offset()..);
                let png = rest.and_then(|rest| rest.get(..view.length()));
                let image = decode_png(png.ok_or(Error::Incomplete("an image"))?, texels)?;
                Ok(Texture::Embedded(Box::new(image)))
            }
            gltf::image::Source::Uri { uri, .. } => {
                let name = percent_decode_str(uri).decode_utf8_lossy();
                let linked = path.resolve_embed(&AssetPath::from_path(Path::new(&*name)));
                let sampler = match texture.sampler().wrap_s() {
                    gltf::texture::WrappingMode::ClampToEdge => ImageSampler::linear(),
                    _ => tiling_sampler(),
                };
                Ok(Texture::Linked(load(linked, texels, sampler, server)))
            }
        }
    }

    fn geometry(&self, primitive: &gltf::Primitive) -> Result<(Vec<Vec3>, Vec<u32>), Error> {
        let reader = self.reader(primitive);
        let positions = reader.read_positions();
        let positions = positions.ok_or(Error::Incomplete("positions"))?;
        let vertices: Vec<_> = positions.map(Vec3::from).collect();
        let indices = reader.read_indices().ok_or(Error::Incomplete("indices"))?;
        let indices: Vec<_> = indices.into_u32().collect();
        if indices.iter().any(|&at| at as usize >= vertices.len()) {
            return Err(Error::Incomplete("vertices that its triangles use"));
        }
        Ok((vertices, indices))
    }

    fn reader<'a>(
        &'a self,
        primitive: &'a gltf::Primitive<'a>,
    ) -> Reader<'a, 'a, impl Clone + Fn(gltf::Buffer<'a>) -> Option<&'a [u8]>> {
        primitive.reader(|_| Some(self.buffer.as_slice()))
    }
}

/// How an image's bytes are meant.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Texels {
    Srgb,
    Linear,
}

pub(crate) fn decode_png(png: &[u8], texels: Texels) -> Result<Image, Error> {
    Ok(Image::from_buffer(
        png,
        ImageType::Format(ImageFormat::Png),
        CompressedImageFormats::NONE,
        texels == Texels::Srgb,
        ImageSampler::linear(),
        RenderAssetUsages::RENDER_WORLD,
    )?)
}

pub(crate) fn tiling_sampler() -> ImageSampler {
    let mut sampler = ImageSamplerDescriptor::linear();
    sampler.set_address_mode(ImageAddressMode::Repeat);
    ImageSampler::Descriptor(sampler)
}

fn load(
    path: AssetPath<'static>,
    texels: Texels,
    sampler: ImageSampler,
    server: &AssetServer,
) -> Handle<Image> {
    let settings = move |settings: &mut ImageLoaderSettings| {
        settings.is_srgb = texels == Texels::Srgb;
        settings.sampler = sampler.clone();
    };
    server.load_builder().with_settings(settings).load(path)
}

fn untextured(listed: &gltf::Material) -> StandardMaterial {
    let pbr = listed.pbr_metallic_roughness();
    let alpha_mode = match listed.alpha_mode() {
        gltf::material::AlphaMode::Blend => AlphaMode::Blend,
        gltf::material::AlphaMode::Opaque | gltf::material::AlphaMode::Mask => AlphaMode::Opaque,
    };
    StandardMaterial {
        base_color: LinearRgba::from_f32_array(pbr.base_color_factor()).into(),
        metallic: pbr.metallic_factor(),
        perceptual_roughness: pbr.roughness_factor(),
        double_sided: listed.double_sided(),
        cull_mode: (!listed.double_sided()).then_some(Face::Back),
        alpha_mode,
        ..default()
    }
}

fn channel(set: u32) -> UvChannel {
    match set {
        0 => UvChannel::Uv0,
        _ => UvChannel::Uv1,
    }
}

fn narrowest(indices: Vec<u32>, vertices: usize) -> Indices {
    if vertices > usize::from(u16::MAX) {
        return Indices::U32(indices);
    }
    Indices::U16(indices.into_iter().map(|index| index as u16).collect())
}
