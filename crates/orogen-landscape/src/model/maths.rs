//! Functions that vectorise, and give the same bits on every processor.

/// `base`, which must be above 0, to the power `exponent`, within a thousandth.
#[inline(always)]
pub(crate) fn power(base: f32, exponent: f32) -> f32 {
    exp2(exponent * log2(base))
}

#[inline(always)]
pub(crate) fn log2(value: f32) -> f32 {
    let whole = (value.to_bits() >> 23) as i32 - 127;
    let m = f32::from_bits(value.to_bits() & 0x007f_ffff | 0x3f80_0000) - 1.0;
    whole as f32 + m + m * (1.0 - m) * (0.438_07 + m * (-0.236_69 + m * 0.080_3))
}

#[inline(always)]
pub(crate) fn exp2(value: f32) -> f32 {
    // Adding 1.5 × 2²³ leaves the nearest whole number in the low bits.
    const ROUND: f32 = 12_582_912.0;
    let value = clamp(value, -100.0, 100.0);
    let rounded = value + ROUND;
    let rest = value - (rounded - ROUND);
    let scale = f32::from_bits(rounded.to_bits().wrapping_add(127) << 23);
    scale * (1.0 + rest * (std::f32::consts::LN_2 + rest * (0.242_2 + rest * 0.055_9)))
}

/// Unlike `f32::max`, this is one instruction, and leaves no choice between 0 and -0.
#[inline(always)]
pub(crate) fn max(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

#[inline(always)]
pub(crate) fn min(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

#[inline(always)]
pub(crate) fn clamp(value: f32, low: f32, high: f32) -> f32 {
    min(max(value, low), high)
}

#[inline(always)]
pub(crate) fn lerp(from: f32, to: f32, share: f32) -> f32 {
    from + share * (to - from)
}

/// 0 up to `from`, easing to 1 at `to`.
#[inline(always)]
pub(crate) fn ease(from: f32, to: f32, value: f32) -> f32 {
    let share = clamp((value - from) / (to - from), 0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// `value` while it is small, and never beyond `limit` either way.
#[inline(always)]
pub(crate) fn saturate(value: f32, limit: f32) -> f32 {
    let squared = (value / limit) * (value / limit);
    value / (1.0 + squared * squared).sqrt().sqrt()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn powers_are_within_a_thousandth() {
        for step in -300..300 {
            let base = 1.07f32.powi(step);
            for exponent in [-0.9, 0.3, 1.0] {
                assert!(
                    (power(base, exponent) / base.powf(exponent) - 1.0).abs() < 1e-3,
                    "{base}"
                );
            }
        }
    }
}
