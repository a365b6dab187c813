//! A material of the ground or of a road, as a plain glTF material.

use std::io;

use glam::{Vec2, Vec3};
use orogen_export::gltf::{ImageSource, PbrMaterial, Texture, Textures};
use orogen_export::image::opaque_png;
use orogen_texture::{GroundLayer, TextureSet, Wrap, tint, to_linear, to_srgb};

/// A vertex's colour can only darken, so a colour map is made this much lighter than its material,
/// as far as it can be.
const HEADROOM: f32 = 1.5;
const LIGHTEST: f32 = 0.9;

/// How a material is laid on.
pub(super) struct Layout {
    /// The metres that its textures span along u and v, if it has any.
    pub(super) size: Option<Vec2>,
    /// The mean colour that a white vertex has, in linear light.
    pub(super) white: Vec3,
}

/// A material with its images as PNG files.
pub(super) struct Paint {
    name: String,
    /// Colour, normal, and height with roughness.
    images: Option<[Vec<u8>; 3]>,
}

impl Layout {
    pub(super) fn of(layer: &GroundLayer) -> Self {
        let Some(set) = &layer.textures else {
            return Self {
                size: None,
                white: Vec3::ONE,
            };
        };
        let texels = set.color.size.as_vec2();
        let color = layer.color.max(Vec3::splat(to_linear(1)));
        Self {
            size: Some(set.size * texels / texels.x),
            white: color * (LIGHTEST / color.max_element()).clamp(1.0, HEADROOM),
        }
    }

    /// The vertex colour that gives the mean `color`.
    pub(super) fn vertex_color(&self, color: Vec3) -> [u16; 4] {
        let factor = (color / self.white).min(Vec3::ONE).extend(1.0);
        (65535.0 * factor + 0.5).as_u16vec4().into()
    }
}

impl Paint {
    pub(super) fn new(name: &str, layer: &GroundLayer) -> io::Result<Self> {
        let images = |set| images(set, Layout::of(layer).white);
        Ok(Self {
            name: name.into(),
            images: layer.textures.as_deref().map(images).transpose()?,
        })
    }

    pub(super) fn material(&self) -> PbrMaterial<'_> {
        let texture = |image: usize| {
            Some(Texture {
                image: ImageSource::Embedded(&self.images.as_ref()?[image]),
                set: 0,
                wrap: Wrap::Repeat,
            })
        };
        PbrMaterial {
            textures: Textures {
                color: texture(0),
                normal: texture(1),
                metallic_roughness: texture(2),
                ..Textures::default()
            },
            ..PbrMaterial::matt(&self.name)
        }
    }
}

/// The files of a set whose colours are tinted to the mean `color`.
fn images(set: &TextureSet, color: Vec3) -> io::Result<[Vec<u8>; 3]> {
    let tint = tint(to_srgb(&[color])[0], set.mean);
    let lights: Vec<Vec3> = (0..=u8::MAX).map(|byte| to_linear(byte) * tint).collect();
    let tinted = to_srgb(&lights);
    let texel = |texel: &[u8; 4]| {
        let [red, green, blue] = [0, 1, 2].map(|part| tinted[usize::from(texel[part])][part]);
        [red, green, blue, u8::MAX]
    };
    let colors: Vec<[u8; 4]> = set.color.texels.iter().map(texel).collect();
    let encode = |texels| opaque_png(set.color.size, texels);
    Ok([
        encode(&colors)?,
        encode(&set.normal.texels)?,
        encode(&set.height_roughness.texels)?,
    ])
}
