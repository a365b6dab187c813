//! The surfaces that need no file. Each is painted on a [`Canvas`] that repeats.
//!
//! Lengths and heights in these files are texels. Patches that span a tenth to a half of an image
//! matter as much as its finest grain: the shading magnifies them for the view from afar.

mod asphalt;
mod canvas;
mod cells;
mod cobbles;
mod dice;
mod dirt;
mod fractal;
mod grass;
mod gravel;
mod litter;
mod rock;
mod sand;
mod snow;
mod stone;

use glam::{UVec2, Vec3};

use crate::field::Field;
use crate::image::Image;
use crate::mipmaps::Encoding;
use crate::quantize::quantize;
use crate::resample::encode;
use crate::set::TextureSet;
use crate::srgb::to_linear;
use canvas::{Canvas, SIDE};
use dice::Dice;

pub(crate) use asphalt::ASPHALT;
pub(crate) use cobbles::COBBLES;
pub(crate) use dirt::DIRT;
pub(crate) use grass::GRASS;
pub(crate) use gravel::GRAVEL;
pub(crate) use litter::LITTER;
pub(crate) use rock::ROCK;
pub(crate) use sand::SAND;
pub(crate) use snow::SNOW;

/// How many different texels each map keeps. With 256 or fewer, its file has a palette.
const COLORS: usize = 96;
const NORMALS: usize = 96;
const HEIGHTS_AND_ROUGHNESSES: usize = 24;

/// The radii within which higher ground shades a texel.
const CAVITY_RADII: [u32; 2] = [2, 7];

pub(crate) struct BuiltIn {
    pub(crate) name: &'static str,
    /// Its mean, in sRGB.
    pub(crate) color: [u8; 3],
    /// See [`TextureSource::variation`](crate::TextureSource::variation).
    pub(crate) variation: f32,
    /// In metres.
    pub(crate) size: f32,
    is_regular: bool,
    /// The share of its slopes that the normals keep.
    relief: f32,
    /// How much its hollows are darkened.
    cavity: f32,
    paint: fn(&mut Dice) -> Canvas,
}

impl BuiltIn {
    pub(crate) fn textures(&self) -> TextureSet {
        let canvas = (self.paint)(&mut Dice::new(self.name));
        let height = canvas.field(|paint| paint.height);
        let mut color = self.color_map(&canvas, &height);
        let mut normal = height.normal_map(1.0 / self.relief);
        let roughness = canvas.field(|paint| paint.roughness);
        let mut height_roughness = height.height_roughness_map(&roughness);
        quantize(&mut color, COLORS);
        quantize(&mut normal, NORMALS);
        quantize(&mut height_roughness, HEIGHTS_AND_ROUGHNESSES);
        TextureSet {
            size: self.size,
            color,
            normal,
            height_roughness,
            mean: self.color,
            is_regular: self.is_regular,
        }
    }

    /// The painted colours, darker in hollows, and scaled to the stated mean.
    fn color_map(&self, canvas: &Canvas, height: &Field) -> Image {
        let mut colors: Vec<Vec3> = canvas.paints().iter().map(|paint| paint.color).collect();
        for radius in CAVITY_RADII {
            let around = height.blurred(radius).values;
            for ((color, own), around) in colors.iter_mut().zip(&height.values).zip(around) {
                *color /= 1.0 + self.cavity * (around - own).max(0.0) / radius as f32;
            }
        }
        let rows = colors.chunks(SIDE as usize);
        let sum: Vec3 = rows.map(|row| row.iter().sum::<Vec3>()).sum();
        let factor = rgb(self.color) * colors.len() as f32 / sum;
        colors.iter_mut().for_each(|color| *color *= factor);
        Image {
            size: UVec2::splat(SIDE),
            texels: encode(&colors, Encoding::Srgb),
        }
    }
}

/// An sRGB colour in linear light.
fn rgb(color: [u8; 3]) -> Vec3 {
    color.map(to_linear).into()
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;
    use std::sync::LazyLock;

    use super::*;
    use crate::field::decode_normal;
    use crate::srgb::mean_color;

    static ALL: LazyLock<[(&str, TextureSet); 9]> = LazyLock::new(|| {
        let all = [
            ASPHALT, COBBLES, DIRT, GRASS, GRAVEL, LITTER, ROCK, SAND, SNOW,
        ];
        all.map(|surface| (surface.name, surface.textures()))
    });

    #[test]
    fn each_has_its_stated_mean_colour() {
        for (name, set) in &*ALL {
            let mut pairs = mean_color(&set.color).into_iter().zip(set.mean);
            assert!(
                pairs.all(|(found, stated)| found.abs_diff(stated) <= 1),
                "{name}"
            );
        }
    }

    #[test]
    fn the_normals_of_each_stand_upright_on_average() {
        for (name, set) in &*ALL {
            let sum: Vec3 = set.normal.texels.iter().copied().map(decode_normal).sum();
            assert!(sum.normalize().abs_diff_eq(Vec3::Z, 0.05), "{name}: {sum}");
        }
    }

    #[test]
    fn each_map_changes_no_more_across_its_sides_than_somewhere_within() {
        for (name, set) in &*ALL {
            for image in [&set.color, &set.normal, &set.height_roughness] {
                for (across, along) in [(UVec2::X, UVec2::Y), (UVec2::Y, UVec2::X)] {
                    let red = |line, place| image.at(line % SIDE * across + place * along)[0];
                    let step = |line, place| red(line, place).abs_diff(red(line + 1, place));
                    let change = |line| (0..SIDE).map(|at| u32::from(step(line, at))).sum::<u32>();
                    let within = (0..SIDE - 1).map(change).max().unwrap();
                    assert!(change(SIDE - 1) <= within, "{name} along {along}");
                }
            }
        }
    }

    #[test]
    fn each_map_fits_a_palette() {
        for (name, set) in &*ALL {
            for image in [&set.color, &set.normal, &set.height_roughness] {
                let distinct: HashSet<_> = image.texels.iter().collect();
                assert!((16..=256).contains(&distinct.len()), "{name}");
            }
        }
    }
}
