//! Between sRGB bytes and linear light.

use std::sync::LazyLock;

use glam::Vec3;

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
    fn the_srgb_byte_changes_midway_to_the_next() {
        for byte in 0..u8::MAX {
            let midway = to_linear(byte).midpoint(to_linear(byte + 1));
            let color = Vec3::new(midway, midway.next_up(), 2.0);
            assert_eq!(to_srgb(&[color]), [[byte, byte + 1, u8::MAX]]);
        }
    }
}
