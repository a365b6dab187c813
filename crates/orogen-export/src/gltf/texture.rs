//! Images, and how a material lays them on.

use gltf_json::Index;
use gltf_json::image::MimeType;
use gltf_json::texture::{MagFilter, MinFilter, Sampler, WrappingMode};
use gltf_json::validation::Checked::Valid;
use orogen_model::ImageFormat;
use orogen_texture::Wrap;

use super::{GltfWriter, uri};

/// The textures of a material. Each multiplies the material's own value.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Textures<'a> {
    /// The base colour, in sRGB.
    pub color: Option<Texture<'a>>,
    /// A tangent-space normal map.
    pub normal: Option<Texture<'a>>,
    /// Roughness in green and metalness in blue.
    pub metallic_roughness: Option<Texture<'a>>,
    /// The light that it gives off, in sRGB.
    pub emissive: Option<Texture<'a>>,
    /// Ambient occlusion in red.
    pub occlusion: Option<Texture<'a>>,
    /// A factor on the coordinates of all but the last, as `KHR_texture_transform`. That extension
    /// is not required, since a viewer without it only repeats the images more often.
    pub scale: Option<[f32; 2]>,
}

/// An image, and the set of texture coordinates that lays it on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Texture<'a> {
    /// The image.
    pub image: ImageSource<'a>,
    /// The number of the set.
    pub set: u32,
    /// What lies beyond the image's sides.
    pub wrap: Wrap,
}

/// Where an image is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ImageSource<'a> {
    /// A PNG or JPEG file to store in the document.
    Embedded(&'a [u8]),
    /// The path from the document to a file.
    File(&'a str),
}

impl<'a> GltfWriter<'a> {
    /// Adds a texture, unless an equal one is there.
    pub(super) fn texture(&mut self, texture: Texture<'a>) -> Index<gltf_json::Texture> {
        let key = (texture.image, texture.wrap);
        if let Some(known) = self.textures.iter().position(|&known| known == key) {
            return Index::new(known as u32);
        }
        self.textures.push(key);
        let source = self.image(texture.image);
        let wrap = match texture.wrap {
            Wrap::Clamp => WrappingMode::ClampToEdge,
            Wrap::Repeat => WrappingMode::Repeat,
        };
        let sampler = self.root.push(Sampler {
            mag_filter: Some(Valid(MagFilter::Linear)),
            min_filter: Some(Valid(MinFilter::LinearMipmapLinear)),
            wrap_s: Valid(wrap),
            wrap_t: Valid(wrap),
            ..Sampler::default()
        });
        self.root.push(gltf_json::Texture {
            source,
            sampler: Some(sampler),
            name: None,
            extensions: None,
            extras: None,
        })
    }

    fn image(&mut self, image: ImageSource<'a>) -> Index<gltf_json::Image> {
        let mut entry = gltf_json::Image {
            buffer_view: None,
            mime_type: None,
            uri: None,
            name: None,
            extensions: None,
            extras: None,
        };
        match image {
            ImageSource::Embedded(file) => {
                entry.buffer_view = Some(self.root.push(self.buffer.view(file.into())));
                entry.mime_type = Some(MimeType(ImageFormat::of(file).mime_type().into()));
            }
            ImageSource::File(path) => entry.uri = Some(uri::from_path(&path.replace('\\', "/"))),
        }
        self.root.push(entry)
    }
}
