//! Between sRGB bytes and linear light.

use std::sync::LazyLock;

use glam::Vec3;

use crate::image::Image;

/// Linear light in so many equal steps passes at most one sRGB byte in each.
const SHADES: usize = 4096;

/// An sRGB byte in linear light.
pub fn to_linear(byte: u8) -> f32 {
    let value = f32::from(byte) / 255.0;
    if value <= 0.04045 {
        value / 12.92
    } else {
        libm::powf((value + 0.055) / 1.055, 2.4)
    }
}

/// Colours in linear light as sRGB bytes.
pub fn to_srgb(colors: &[Vec3]) -> Vec<[u8; 3]> {
    static TABLE: LazyLock<Vec<Shade>> = LazyLock::new(shades);
    let table = &TABLE[..];
    let nearest = |value: f32| {
        let shade = table[((value * SHADES as f32) as usize).min(SHADES - 1)];
        shade.byte + u8::from(shade.limit < value)
    };
    colors
        .iter()
        .map(|color| color.to_array().map(nearest))
        .collect()
}

/// The sRGB colour of an image's mean light. Alpha is ignored.
pub fn mean_color(image: &Image) -> [u8; 3] {
    let mut counts = [[0_u32; 256]; 3];
    for texel in &image.texels {
        for (counts, &byte) in counts.iter_mut().zip(texel) {
            counts[usize::from(byte)] += 1;
        }
    }
    let mean = |counts: [u32; 256]| {
        let light = |(byte, count)| f64::from(to_linear(byte)) * f64::from(count);
        let sum: f64 = (0..=u8::MAX).zip(counts).map(light).sum();
        (sum / image.texels.len() as f64) as f32
    };
    to_srgb(&[counts.map(mean).into()])[0]
}

/// One of the equal steps of linear light.
#[derive(Clone, Copy)]
struct Shade {
    /// The sRGB byte nearest to its start.
    byte: u8,
    /// The light above which the next byte is nearer.
    limit: f32,
}

fn shades() -> Vec<Shade> {
    let between = |byte| to_linear(byte).midpoint(to_linear(byte + 1));
    let limits: Vec<f32> = (0..u8::MAX).map(between).chain([f32::INFINITY]).collect();
    let shade = |step: usize| {
        let byte = limits.partition_point(|&limit| limit < step as f32 / SHADES as f32);
        Shade {
            byte: byte as u8,
            limit: limits[byte],
        }
    };
    (0..SHADES).map(shade).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_srgb_byte_survives_the_way_through_linear_light() {
        for byte in 0..=u8::MAX {
            assert_eq!(to_srgb(&[Vec3::splat(to_linear(byte))]), [[byte; 3]]);
        }
    }

    #[test]
    fn the_mean_of_black_and_white_is_half_the_light() {
        let texel = |at: glam::UVec2| [255 * at.x as u8, 9, 0, 0];
        let image = Image::from_fn(glam::UVec2::splat(2), texel);
        assert_eq!(mean_color(&image), [188, 9, 0]);
    }

    #[test]
    fn the_srgb_byte_changes_midway_to_the_next() {
        for byte in 0..u8::MAX {
            let midway = to_linear(byte).midpoint(to_linear(byte + 1));
            let color = Vec3::new(midway, midway.next_up(), 2.0);
            assert_eq!(to_srgb(&[color]), [[byte, byte + 1, u8::MAX]]);
        }
    }
}
