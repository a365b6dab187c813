//! Gaussian values from one word each, through a polynomial inverse of the distribution function.
//!
//! `rand_distr::Normal` takes a varying number of words, so a window could not find its own, and it
//! may call the system's `exp` and `log`, which differ between machines.

use rand::Rng;
use rand_distr::Distribution;

use crate::random::signed_unit;

/// A least-squares fit of log2(1 + m) / m for m from 0 to 1, lowest power first.
const LOG2: [f32; 6] = [
    1.442_517,
    -0.717_898_37,
    0.456_894_16,
    -0.277_365_06,
    0.121_914_14,
    -0.026_066_301,
];
/// A minimax fit of √2·erf⁻¹(x) / x in powers of √(3 − log2(1 − x²)) − 3.5, lowest first.
const QUANTILE: [f32; 8] = [
    3.348_248_7,
    1.334_132_8,
    -0.020_826_48,
    -0.017_645_18,
    0.020_977_352,
    -0.007_399_034,
    -0.001_451_734_7,
    0.001_060_445_2,
];

/// The standard normal distribution, within 1e-4 of the true quantile and out to ±5.4.
#[derive(Clone, Copy, Debug)]
pub struct Gaussian;

impl Gaussian {
    /// The value for a word. It has no branch, so loops over it vectorise.
    #[inline(always)]
    pub fn from_word(word: u32) -> f32 {
        let x = signed_unit(word);
        let tail = (3.0 - log2((1.0 - x) * (1.0 + x))).sqrt();
        x * polynomial(QUANTILE, tail - 3.5)
    }
}

impl Distribution<f32> for Gaussian {
    fn sample<R: Rng + ?Sized>(&self, rng: &mut R) -> f32 {
        Self::from_word(rng.next_u32())
    }
}

/// The logarithm of a positive, normal number, from its exponent and a fit over its fraction.
#[inline(always)]
fn log2(x: f32) -> f32 {
    const FRACTION_BITS: u32 = 23;
    const FRACTION_MASK: u32 = (1 << FRACTION_BITS) - 1;
    const EXPONENT_BIAS: i32 = 127;

    let exponent = (x.to_bits() >> FRACTION_BITS) as i32 - EXPONENT_BIAS;
    let from_one_to_two = f32::from_bits((x.to_bits() & FRACTION_MASK) | 1f32.to_bits());
    let fraction = from_one_to_two - 1.0;
    exponent as f32 + fraction * polynomial(LOG2, fraction)
}

/// Horner's rule in x², on pairs of terms, which halves the chain of dependent operations.
#[inline(always)]
fn polynomial<const N: usize>(terms: [f32; N], x: f32) -> f32 {
    let pair = |index: usize| terms[2 * index] + terms[2 * index + 1] * x;
    let last = N / 2 - 1;
    let mut sum = pair(last);
    for index in (0..last).rev() {
        sum = pair(index) + sum * (x * x);
    }
    sum
}
