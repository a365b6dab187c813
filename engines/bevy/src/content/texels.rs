//! Images: decoded with nothing done to their alpha, and given the mipmaps that Bevy does not make.

use std::sync::LazyLock;

use bevy::asset::RenderAssetUsages;
use bevy::image::{ImageAddressMode, ImageSampler, ImageSamplerDescriptor};
use bevy::prelude::*;
use bevy::render::render_resource::{
    Extent3d, TextureDimension, TextureFormat, TextureViewDescriptor, TextureViewDimension,
};

use crate::cache::Content;
use crate::error::Error;
use crate::source::Source;

/// Tells our samplers from the game's.
pub(crate) const SAMPLER_LABEL: &str = "orogen";
const ANISOTROPY: u16 = 8;
/// So many steps of linear light tell all bytes of sRGB apart.
const LINEAR_STEPS: usize = 1 << 14;

static TO_LINEAR: LazyLock<[f32; 256]> =
    LazyLock::new(|| std::array::from_fn(|byte| Srgba::gamma_function(byte as f32 / 255.0)));
static TO_SRGB: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let encoded = |step| Srgba::gamma_function_inverse(step as f32 / LINEAR_STEPS as f32);
    let byte = |step| (255.0 * encoded(step)).round() as u8;
    (0..=LINEAR_STEPS).map(byte).collect()
});

/// An sRGB colour in linear light.
pub(crate) fn linear([red, green, blue]: [u8; 3]) -> Vec3 {
    let table = &*TO_LINEAR;
    Vec3::new(
        table[usize::from(red)],
        table[usize::from(green)],
        table[usize::from(blue)],
    )
}

pub(super) fn srgb(color: Vec3) -> [u8; 3] {
    let table = &TO_SRGB[..];
    let byte = |value: f32| table[((value * LINEAR_STEPS as f32 + 0.5) as usize).min(LINEAR_STEPS)];
    [byte(color.x), byte(color.y), byte(color.z)]
}

/// How the red, green and blue of an image are meant. Alpha is always linear.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Encoding {
    Srgb,
    Linear,
}

/// What lies beyond an image's sides.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Sampling {
    Repeat,
    Clamp,
}

impl Sampling {
    pub(crate) fn sampler(self) -> ImageSampler {
        let mut sampler = ImageSamplerDescriptor::linear();
        sampler.label = Some(SAMPLER_LABEL.into());
        sampler.set_anisotropic_filter(ANISOTROPY);
        sampler.set_address_mode(match self {
            Self::Repeat => ImageAddressMode::Repeat,
            Self::Clamp => ImageAddressMode::ClampToEdge,
        });
        ImageSampler::Descriptor(sampler)
    }
}

/// RGBA, first row first. It has at least one texel.
#[derive(Clone)]
pub(crate) struct Texels {
    pub(crate) size: UVec2,
    pub(crate) values: Vec<[u8; 4]>,
}

impl Texels {
    /// Takes a PNG or JPEG file.
    pub(crate) fn decode(file: &[u8]) -> Result<Self, Error> {
        let image = image::load_from_memory(file)?.into_rgba8();
        Ok(Self {
            size: image.dimensions().into(),
            values: bytemuck::cast_slice(&image).to_vec(),
        })
    }

    pub(crate) fn from_fn(size: UVec2, mut texel: impl FnMut(UVec2) -> [u8; 4]) -> Self {
        let mut values = Vec::with_capacity(size.x as usize * size.y as usize);
        for row in 0..size.y {
            values.extend((0..size.x).map(|column| texel(UVec2::new(column, row))));
        }
        Self { size, values }
    }

    pub(crate) fn at(&self, texel: UVec2) -> [u8; 4] {
        self.values[texel.y as usize * self.size.x as usize + texel.x as usize]
    }

    /// The bytes between texels. `across` runs from 0 to 1 between the centres of the outermost.
    pub(crate) fn bilinear(&self, across: Vec2) -> [u8; 4] {
        let last = self.size - 1;
        let place = across.clamp(Vec2::ZERO, Vec2::ONE) * last.as_vec2();
        let (first, share) = (place.as_uvec2(), place.fract());
        let corner = |x, y| Vec4::from(self.at((first + uvec2(x, y)).min(last)).map(f32::from));
        let row = |y| corner(0, y).lerp(corner(1, y), share.x);
        let mixed = row(0).lerp(row(1), share.y);
        mixed.round().to_array().map(|value| value as u8)
    }

    /// The same picture with `size` texels.
    pub(crate) fn resized(mut self, size: UVec2, encoding: Encoding) -> Self {
        while self.size.cmpge(2 * size).all() {
            self = self.halved(encoding);
        }
        if self.size == size {
            return self;
        }
        let last = (size - 1).max(UVec2::ONE).as_vec2();
        Self::from_fn(size, |texel| self.bilinear(texel.as_vec2() / last))
    }

    fn halved(&self, encoding: Encoding) -> Self {
        let last = self.size - 1;
        Self::from_fn((self.size / 2).max(UVec2::ONE), |texel| {
            let (left, top) = (2 * texel.x, 2 * texel.y);
            let (right, bottom) = ((left + 1).min(last.x), (top + 1).min(last.y));
            let [a, b] = [self.at(uvec2(left, top)), self.at(uvec2(right, top))];
            let [c, d] = [self.at(uvec2(left, bottom)), self.at(uvec2(right, bottom))];
            let mean = |at: usize| {
                let sum = u16::from(a[at]) + u16::from(b[at]) + u16::from(c[at]) + u16::from(d[at]);
                ((sum + 2) / 4) as u8
            };
            if encoding == Encoding::Linear {
                return [mean(0), mean(1), mean(2), mean(3)];
            }
            let light = |[red, green, blue, _]: [u8; 4]| linear([red, green, blue]);
            let [red, green, blue] = srgb((light(a) + light(b) + light(c) + light(d)) / 4.0);
            [red, green, blue, mean(3)]
        })
    }
}

impl Content for Texels {
    fn bytes(&self) -> u64 {
        size_of_val(&self.values[..]) as u64
    }
}

/// An image on the graphics card.
pub(crate) struct Texture {
    pub(crate) image: Handle<Image>,
    bytes: u64,
}

impl Texture {
    pub(crate) fn source(
        texels: &Source<Texels>,
        encoding: Encoding,
        sampling: Sampling,
    ) -> Source<Self> {
        let source = texels.map((encoding, sampling), move |texels, server| {
            let image = mipmapped(&[&texels], encoding, sampling);
            Ok(Self::new(image, server))
        });
        source.estimated(Self::with_mipmaps(texels.estimate))
    }

    pub(crate) fn new(image: Image, server: &AssetServer) -> Self {
        Self {
            bytes: image.data.as_ref().map_or(0, Vec::len) as u64,
            image: server.add(image),
        }
    }

    /// `image` as one that a shader reads as an array, even if it has one layer.
    pub(crate) fn array(mut image: Image) -> Image {
        image.texture_view_descriptor = Some(TextureViewDescriptor {
            dimension: Some(TextureViewDimension::D2Array),
            ..default()
        });
        image
    }

    pub(crate) fn with_mipmaps(bytes: u64) -> u64 {
        bytes + bytes.div_ceil(3)
    }
}

impl Content for Texture {
    fn bytes(&self) -> u64 {
        self.bytes
    }
}

/// `layers` are one or more, of one size.
pub(crate) fn mipmapped(layers: &[&Texels], encoding: Encoding, sampling: Sampling) -> Image {
    let size = layers[0].size;
    let levels = size.max_element().ilog2() + 1;
    let mut data = Vec::new();
    for &layer in layers {
        data.extend_from_slice(layer.values.as_flattened());
        let mut smaller: Option<Texels> = None;
        for _ in 1..levels {
            let halved = smaller.as_ref().unwrap_or(layer).halved(encoding);
            data.extend_from_slice(smaller.insert(halved).values.as_flattened());
        }
    }
    let extent = Extent3d {
        width: size.x,
        height: size.y,
        depth_or_array_layers: layers.len() as u32,
    };
    let format = match encoding {
        Encoding::Srgb => TextureFormat::Rgba8UnormSrgb,
        Encoding::Linear => TextureFormat::Rgba8Unorm,
    };
    let usage = RenderAssetUsages::RENDER_WORLD;
    let mut image = Image::new_uninit(extent, TextureDimension::D2, format, usage);
    image.texture_descriptor.mip_level_count = levels;
    image.sampler = sampling.sampler();
    image.data = Some(data);
    image
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_byte_of_srgb_survives_linear_light() {
        for byte in 0..=255 {
            assert_eq!(srgb(linear([byte; 3])), [byte; 3]);
        }
    }

    #[test]
    fn mipmaps_average_light_and_leave_clear_texels_their_colour() {
        let stripes = Texels::from_fn(uvec2(2, 1), |at| {
            [[0, 0, 0, 255], [255, 255, 255, 0]][at.x as usize]
        });
        let smallest = |encoding| {
            let image = mipmapped(&[&stripes], encoding, Sampling::Clamp);
            image.data.unwrap().split_off(8)
        };
        assert_eq!(smallest(Encoding::Srgb), [188, 188, 188, 128]);
        assert_eq!(smallest(Encoding::Linear), [128; 4]);
    }
}
