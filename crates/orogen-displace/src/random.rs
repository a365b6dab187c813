//! ChaCha8 as a table of words, looked up by stream and position.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use serde::Serialize;

/// Words fetched at a time, few enough to stay on the stack and in the nearest cache.
const BATCH: usize = 128;
/// The most equal steps from 0 to 1 that an `f32` holds exactly.
const STEPS: f32 = (1 << 24) as f32;

/// The random words for one purpose. Drawing from one purpose never changes another's.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Random {
    key: [u8; 32],
}

impl Random {
    /// The words for a recipe's `seed` and a purpose such as `"offsets"`.
    pub fn new(seed: u64, purpose: &str) -> Self {
        let hash = blake3::Hasher::new()
            .update(&seed.to_le_bytes())
            .update(purpose.as_bytes())
            .finalize();
        Self { key: hash.into() }
    }

    /// A generator that starts at a word of a stream.
    pub fn at(&self, stream: u64, position: u64) -> ChaCha8Rng {
        let mut rng = ChaCha8Rng::from_seed(self.key);
        rng.set_stream(stream);
        rng.set_word_pos(position.into());
        rng
    }

    /// One word, such as a salt for a hash.
    pub fn word(&self) -> u32 {
        self.at(u64::MAX, 0).next_u32()
    }

    /// Calls `apply` with each of `values` and its word, from `position` on.
    #[inline(always)]
    pub fn for_each(
        &self,
        stream: u64,
        position: u64,
        values: &mut [f32],
        apply: impl Fn(&mut f32, u32),
    ) {
        let mut rng = self.at(stream, position);
        let mut words = [[0; 4]; BATCH];
        for values in values.chunks_mut(BATCH) {
            rng.fill_bytes(words[..values.len()].as_flattened_mut());
            for (value, &word) in values.iter_mut().zip(&words) {
                apply(value, u32::from_le_bytes(word));
            }
        }
    }
}

/// A word as a number from 0 up to 1, evenly spread.
#[inline(always)]
pub fn unit(word: u32) -> f32 {
    // Signed integers convert to floats in one instruction on every processor.
    let step = (word >> 8) as i32;
    step as f32 / STEPS
}

/// A word as a number strictly between -1 and 1, evenly spread and symmetric about 0.
#[inline(always)]
pub(crate) fn signed_unit(word: u32) -> f32 {
    let odd_step = (word as i32 >> 7) | 1;
    odd_step as f32 / STEPS
}
