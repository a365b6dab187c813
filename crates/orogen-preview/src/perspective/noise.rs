//! Hashes and value noise, for the clouds and the sky's light.

use glam::{IVec2, Vec2};

/// A number from 0 to 1 that depends only on `key`.
#[inline]
pub(super) fn chance(key: u32) -> f32 {
    let mixed = (key ^ (key >> 15)).wrapping_mul(0x2c1b_3c6d);
    let mixed = (mixed ^ (mixed >> 13)).wrapping_mul(0x297a_2d39);
    (mixed >> 8) as f32 / (1 << 24) as f32
}

/// From -1 to 1, with features about 1 apart.
fn noise(at: Vec2) -> f32 {
    const STRIDES: IVec2 = IVec2::new(0x1b87_3593, 0x5bd1_e995);
    let cell = at.floor();
    let within = at - cell;
    let eased = within * within * (3.0 - 2.0 * within);
    let corner = |x, y| {
        let keys = (cell.as_ivec2() + IVec2::new(x, y)).wrapping_mul(STRIDES);
        chance(keys.x.wrapping_add(keys.y) as u32)
    };
    let along = |y| corner(0, y) + eased.x * (corner(1, y) - corner(0, y));
    2.0 * (along(0) + eased.y * (along(1) - along(0))) - 1.0
}

/// The sum of `octaves` noises from a wavelength of 1 down, each `gain` times as strong as the last.
pub(super) fn fractal(mut at: Vec2, octaves: u32, gain: f32) -> f32 {
    // Turning each octave hides the lattice.
    const NEXT: Vec2 = Vec2::new(2.32, 1.74);
    let mut sum = 0.0;
    let mut strength = 1.0;
    for _ in 0..octaves {
        sum += strength * noise(at);
        at = NEXT.rotate(at) + 0.37;
        strength *= gain;
    }
    sum
}
