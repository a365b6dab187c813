//! A game's own images as a surface, with the maps that it lacks derived from those that it has.

mod integrate;
mod regularity;

use glam::{UVec2, Vec3};
use orogen_schema::Describe;
use orogen_validate::{Input, Place};
use serde::{Deserialize, Serialize};

use crate::field::{Field, decode_normal, encode_normal};
use crate::image::Image;
use crate::label::file_label;
use crate::mipmaps::Encoding;
use crate::resample::resampled;
use crate::set::TextureSet;
use crate::srgb::mean_color;

/// The most texels along a side of the textures. Larger files are reduced.
const LONGEST_SIDE: u32 = 2048;
/// What the name of a colour map ends with, which says nothing of the surface.
const COLOR_WORDS: [&str; 7] = [
    "albedo",
    "basecolor",
    "col",
    "color",
    "colour",
    "diff",
    "diffuse",
];
const DEFAULT_ROUGHNESS: f32 = 0.9;
/// The root of the mean square of the slopes that are derived from a height map.
const DERIVED_SLOPE: f32 = 0.35;

/// PNG or JPEG images that repeat, each by its path from the recipe.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(rename = "Files", deny_unknown_fields)]
pub struct TextureFiles {
    /// The base colour, in sRGB.
    #[schema(path())]
    pub color: String,
    /// The normals, in tangent space.
    #[schema(path())]
    pub normal: Option<String>,
    /// In grey, or in green as glTF has it. White is rough.
    #[schema(path())]
    pub roughness: Option<String>,
    /// In grey or in red. White is high.
    #[schema(path())]
    pub height: Option<String>,
    /// The metres across the width of the colour map.
    #[serde(default = "default_size")]
    #[schema(length())]
    pub size: f32,
    /// Where the normal map's green points.
    #[serde(default)]
    pub green: Green,
}

fn default_size() -> f32 {
    4.0
}

/// The direction of a normal map's green in its image.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, Describe)]
pub enum Green {
    /// As OpenGL and glTF have it.
    #[default]
    Up,
    /// As DirectX and Unreal have it.
    Down,
}

/// One value for each map that a surface's files give.
#[derive(Clone, Copy, Debug, Serialize)]
#[allow(missing_docs, reason = "the maps name themselves")]
pub struct Maps<T> {
    pub color: T,
    pub normal: Option<T>,
    pub roughness: Option<T>,
    pub height: Option<T>,
}

impl<T> Maps<T> {
    /// Converts each value.
    pub fn map<U>(self, convert: impl Fn(T) -> U) -> Maps<U> {
        Maps {
            color: convert(self.color),
            normal: self.normal.map(&convert),
            roughness: self.roughness.map(&convert),
            height: self.height.map(&convert),
        }
    }

    /// Converts each value, given the name of its field, up to the first that fails.
    pub fn try_map<U, E>(
        self,
        convert: impl Fn(&'static str, T) -> Result<U, E>,
    ) -> Result<Maps<U>, E> {
        let optional = |field, value: Option<T>| value.map(|it| convert(field, it)).transpose();
        Ok(Maps {
            color: convert("color", self.color)?,
            normal: optional("normal", self.normal)?,
            roughness: optional("roughness", self.roughness)?,
            height: optional("height", self.height)?,
        })
    }
}

impl TextureFiles {
    /// The fields that hold paths.
    pub const PATH_FIELDS: [&str; 4] = ["color", "normal", "roughness", "height"];

    /// Each map's path.
    pub fn paths(&self) -> Maps<&str> {
        Maps {
            color: &self.color,
            normal: self.normal.as_deref(),
            roughness: self.roughness.as_deref(),
            height: self.height.as_deref(),
        }
    }

    /// The columns and rows of the textures that are made from images of these sizes: the shape of
    /// the colour map, as fine as the finest.
    pub fn resolution(sizes: Maps<UVec2>) -> UVec2 {
        let others = [sizes.normal, sizes.roughness, sizes.height];
        let finest = others.into_iter().flatten().fold(sizes.color, UVec2::max);
        let side = finest.max_element().min(LONGEST_SIDE);
        (sizes.color * side / sizes.color.max_element()).max(UVec2::ONE)
    }

    /// Makes the textures from the decoded files.
    pub fn textures(&self, images: Maps<Image>) -> TextureSet {
        let size_of = |image: &Option<Image>| image.as_ref().map(|image| image.size);
        let size = Self::resolution(Maps {
            color: images.color.size,
            normal: size_of(&images.normal),
            roughness: size_of(&images.roughness),
            height: size_of(&images.height),
        });
        let fitted = |image| resampled(image, size, Encoding::Linear);
        let channel = |image, channel: usize| {
            Field::of_image(&fitted(image), |texel| f32::from(texel[channel]) / 255.0)
        };

        let mean = mean_color(&images.color);
        let color = resampled(images.color, size, Encoding::Srgb);
        let normal = images.normal.map(|image| self.with_green_up(fitted(image)));
        let (normal, height) = match (normal, images.height.map(|image| channel(image, 0))) {
            (Some(normal), Some(height)) => (normal, height),
            (None, Some(height)) => (derived_normals(&height), height),
            (Some(normal), None) => {
                let height = integrate::heights(&normal);
                (normal, height)
            }
            (None, None) => {
                let level = Image::from_fn(size, |_| encode_normal(Vec3::Z));
                (level, brightness(&color).blurred(1))
            }
        };
        let roughness = match images.roughness {
            Some(image) => channel(image, 1),
            None => Field::filled(size, DEFAULT_ROUGHNESS),
        };
        TextureSet {
            size: self.size,
            is_regular: regularity::is_regular(&brightness(&color))
                || regularity::is_regular(&height),
            color,
            normal,
            height_roughness: height.height_roughness_map(&roughness),
            mean,
        }
    }

    pub(crate) fn inputs(&self, at: &Place) -> Vec<Input<'_>> {
        let maps = self.paths();
        let paths = [Some(maps.color), maps.normal, maps.roughness, maps.height];
        let input = |(field, path): (_, Option<_>)| {
            Some(Input {
                path: path?,
                place: at.field(field),
                image: None,
            })
        };
        let fields = Self::PATH_FIELDS.into_iter().zip(paths);
        fields.filter_map(input).collect()
    }

    /// The words of the colour map's stem, in lower case.
    pub(crate) fn label(&self) -> String {
        file_label(&self.color, &COLOR_WORDS).unwrap_or_else(|| "texture".into())
    }

    fn with_green_up(&self, mut normals: Image) -> Image {
        for texel in &mut normals.texels {
            if self.green == Green::Down {
                texel[1] = u8::MAX - texel[1];
            }
            // A map of two channels leaves Z to its reader.
            if texel[2] == 0 {
                let lean = decode_normal(*texel).truncate();
                let upright = (1.0 - lean.length_squared()).max(0.0).sqrt();
                *texel = encode_normal(lean.extend(upright));
            }
        }
        normals
    }
}

fn brightness(color: &Image) -> Field {
    let sum = |[red, green, blue, _]: [u8; 4]| [red, green, blue].map(f32::from).iter().sum();
    Field::of_image(color, sum)
}

/// A height map has no scale, so its slopes are given a moderate one.
fn derived_normals(height: &Field) -> Image {
    let smooth = height.blurred(1);
    let squares = Field::from_fn(height.size, |at| smooth.gradient(at).length_squared());
    let sum: f64 = squares.values.iter().copied().map(f64::from).sum();
    let typical_rise = (sum / squares.values.len() as f64).sqrt() as f32;
    // Less than a step of a byte in so many texels is rounding, not relief.
    let least_rise = 1.0 / (255.0 * 16.0);
    smooth.normal_map(typical_rise.max(least_rise) / DERIVED_SLOPE)
}

#[cfg(test)]
mod tests;
