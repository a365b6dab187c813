//! Another size for an image that repeats, under a tent filter.

use glam::{UVec2, Vec3};
use rayon::prelude::*;

use crate::field::to_byte;
use crate::image::Image;
use crate::mipmaps::Encoding;
use crate::srgb::to_srgb;

/// The image with this `size`, and opaque.
pub(crate) fn resampled(mut image: Image, size: UVec2, encoding: Encoding) -> Image {
    if image.size == size {
        image.texels.iter_mut().for_each(|texel| texel[3] = u8::MAX);
        return image;
    }
    let decode = encoding.decoder();
    let width = image.size.x as usize;
    let columns = taps(image.size.x, size.x);
    let row = |rows: Vec<Tap>| {
        let mut line = vec![Vec3::ZERO; width];
        for (row, weight) in rows {
            for (sum, texel) in line.iter_mut().zip(&image.texels[row * width..]) {
                *sum += weight * decode(*texel).truncate();
            }
        }
        let mix = |taps: &Vec<Tap>| taps.iter().map(|&(at, weight)| weight * line[at]).sum();
        encode(&columns.iter().map(mix).collect::<Vec<_>>(), encoding)
    };
    let rows = taps(image.size.y, size.y).into_par_iter();
    Image {
        size,
        texels: rows.flat_map_iter(row).collect(),
    }
}

/// An old column or row, and its weight.
type Tap = (usize, f32);

/// What each of `new` columns or rows takes from `old` ones.
fn taps(old: u32, new: u32) -> Vec<Vec<Tap>> {
    let step = old as f32 / new as f32;
    let radius = step.max(1.0);
    let of_one = |index: u32| {
        let centre = (index as f32 + 0.5) * step - 0.5;
        let reached = (centre - radius).ceil() as i32..=(centre + radius).floor() as i32;
        let weight = |at: i32| radius - (at as f32 - centre).abs();
        let total: f32 = reached.clone().map(weight).sum();
        let tap = |at: i32| (at.rem_euclid(old as i32) as usize, weight(at) / total);
        reached.map(tap).collect()
    };
    (0..new).map(of_one).collect()
}

/// Opaque texels.
pub(crate) fn encode(values: &[Vec3], encoding: Encoding) -> Vec<[u8; 4]> {
    let bytes = match encoding {
        Encoding::Srgb => to_srgb(values),
        Encoding::Linear => Vec::from_iter(values.iter().map(|it| it.to_array().map(to_byte))),
    };
    let opaque = |[red, green, blue]: [u8; 3]| [red, green, blue, u8::MAX];
    bytes.into_iter().map(opaque).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn reds(columns: u32, encoding: Encoding) -> Vec<u8> {
        let halves = Image::from_fn(UVec2::new(2, 3), |at| [255 * at.x as u8; 4]);
        let image = resampled(halves, UVec2::new(columns, 1), encoding);
        image.texels.iter().map(|texel| texel[0]).collect()
    }

    #[test]
    fn a_larger_image_blends_across_the_sides() {
        assert_eq!(reds(4, Encoding::Linear), [64, 64, 191, 191]);
    }

    #[test]
    fn a_smaller_image_keeps_the_mean_light() {
        assert_eq!(reds(1, Encoding::Srgb), [188]);
    }
}
