//! An integer hash, which a shader computes alike, and value noise from it.

use glam::{IVec2, UVec2, Vec2};

/// The cells after which the noise repeats, so that a shader can keep its coordinates small.
const PERIOD: u32 = 256;

/// Two unrelated values from 0 to 1, which change smoothly over cells that are 1 wide.
#[inline]
pub(crate) fn value_noise(at: Vec2) -> Vec2 {
    // Adding 1.5 × 2²³ leaves a whole number in the low bits, far sooner than `floor` and `as`.
    const ROUND: f32 = 12_582_912.0;
    let rounded = at - 0.5 + ROUND;
    let share = ease(at - (rounded - ROUND));
    let cell = UVec2::from(rounded.to_array().map(f32::to_bits)).as_ivec2();
    let value = |x, y| hash(cell.wrapping_add(IVec2::new(x, y)));
    let along = |y| value(0, y).lerp(value(1, y), share.x);
    along(0).lerp(along(1), share.y)
}

/// GLSL's `smoothstep`, which may also fall: it is 0 at `from` and 1 at `to`.
#[inline]
pub fn smoothstep(from: f32, to: f32, value: f32) -> f32 {
    let share = ((value - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

fn ease(share: Vec2) -> Vec2 {
    share * share * (3.0 - 2.0 * share)
}

/// Two unrelated values from 0 to 1 for a point of the lattice.
pub(crate) fn hash(cell: IVec2) -> Vec2 {
    let cell = cell.as_uvec2();
    let key = cell.x % PERIOD + PERIOD * (cell.y % PERIOD);
    let mut bits = (key + 1).wrapping_mul(0x9e37_79b1);
    bits = (bits ^ (bits >> 15)).wrapping_mul(0x85eb_ca77);
    bits = (bits ^ (bits >> 13)).wrapping_mul(0xc2b2_ae3d);
    bits ^= bits >> 16;
    Vec2::new(f32::from((bits >> 16) as u16), f32::from(bits as u16)) / 65536.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_noise_repeats_after_256_cells_either_way() {
        let at = Vec2::new(3.25, -0.5);
        assert_eq!(value_noise(at), value_noise(at + Vec2::new(256.0, -512.0)));
        assert_ne!(value_noise(at), value_noise(at + 128.0));
    }
}
