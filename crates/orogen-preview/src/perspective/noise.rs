//! Value noise, for detail that is finer than a terrain's samples.

use glam::{IVec3, Vec2, Vec3, Vec4, Vec4Swizzles};

/// A number from 0 to 1 that depends only on `key`.
#[inline]
pub(super) fn chance(key: u32) -> f32 {
    let mixed = (key ^ (key >> 15)).wrapping_mul(0x2c1b_3c6d);
    let mixed = (mixed ^ (mixed >> 13)).wrapping_mul(0x297a_2d39);
    (mixed >> 8) as f32 / (1 << 24) as f32
}

/// A smooth value, and its rise along each axis.
#[derive(Clone, Copy, Default)]
pub(super) struct NoiseSample {
    pub(super) value: f32,
    pub(super) slope: Vec3,
}

/// From -1 to 1, with features about 1 apart.
pub(super) fn noise(at: Vec3) -> NoiseSample {
    const STRIDES: IVec3 = IVec3::new(0x1b87_3593, 0x3c6e_f372, 0x5bd1_e995);
    // Rounding down through integers is much quicker than `floor` on plain x86-64.
    let cell = at
        .as_ivec3()
        .wrapping_sub(IVec3::from(at.cmplt(Vec3::ZERO)));
    let within = (at - cell.as_vec3()).clamp(Vec3::ZERO, Vec3::ONE);
    let eased = within * within * (3.0 - 2.0 * within);
    let keys = cell.wrapping_mul(STRIDES);
    let first = keys.x.wrapping_add(keys.y).wrapping_add(keys.z);
    let face = |first: i32| {
        let steps = [0, STRIDES.x, STRIDES.y, STRIDES.x + STRIDES.y];
        Vec4::from(steps.map(|step| chance(first.wrapping_add(step) as u32)))
    };
    let (near, far) = (face(first), face(first.wrapping_add(STRIDES.z)));
    let square = near.lerp(far, eased.z);
    let along_x = square.xy().lerp(square.zw(), eased.y);
    let along_y = square.xz().lerp(square.yw(), eased.x);
    let rises = far - near;
    let rises = rises.xy().lerp(rises.zw(), eased.y);
    let between = |ends: Vec2| ends.x + eased.x * (ends.y - ends.x);
    let slope = Vec3::new(along_x.y - along_x.x, along_y.y - along_y.x, between(rises));
    NoiseSample {
        value: 2.0 * between(along_x) - 1.0,
        slope: 12.0 * within * (1.0 - within) * slope,
    }
}

/// The sum of noises from `wavelength` down, each `gain` times as strong as the last. Those too
/// fine for a pixel of `blur` metres fade out. Each adds its slope for its own wavelength.
pub(super) fn fractal(at: Vec3, wavelength: f32, gain: f32, blur: f32) -> NoiseSample {
    octaves(noise, at, wavelength, gain, blur)
}

/// The same with each noise folded at 0, which leaves sharp clefts between rounded blocks.
pub(super) fn creased(at: Vec3, wavelength: f32, gain: f32, blur: f32) -> NoiseSample {
    let folded = |at| {
        let NoiseSample { value, slope } = noise(at);
        NoiseSample {
            value: 2.0 * value.abs() - 0.7,
            slope: value.signum() * slope,
        }
    };
    octaves(folded, at, wavelength, gain, blur)
}

fn octaves(
    noise: impl Fn(Vec3) -> NoiseSample,
    at: Vec3,
    wavelength: f32,
    gain: f32,
    blur: f32,
) -> NoiseSample {
    const MOST_OCTAVES: usize = 7;
    const LACUNARITY: f32 = 2.9;
    let mut sum = NoiseSample::default();
    let mut at = at / wavelength;
    let mut pixels = wavelength / blur;
    let mut strength = 1.0;
    for _ in 0..MOST_OCTAVES {
        let shown = (0.7 * pixels - 0.7).min(1.0);
        if shown <= 0.0 {
            break;
        }
        let octave = noise(at);
        sum.value += shown * strength * octave.value;
        sum.slope += shown * strength * octave.slope;
        // Turning each octave hides the lattice.
        at = LACUNARITY * Vec3::new(0.8 * at.x - 0.6 * at.z, at.y, 0.6 * at.x + 0.8 * at.z) + 0.37;
        pixels /= LACUNARITY;
        strength *= gain;
    }
    sum
}

/// Rises smoothly from 0 at `from` to 1 at `to`.
pub(super) fn ramp(from: f32, to: f32, value: f32) -> f32 {
    let share = ((value - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}
