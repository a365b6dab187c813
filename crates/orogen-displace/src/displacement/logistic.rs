//! The logistic map, r ← 3.96 r (1 − r), as a source of offsets.

use std::iter;

use rand::Rng;

use crate::random::{Random, unit};

/// The map's factor, at which it is chaotic.
const GROWTH: f32 = 3.96;
/// The lowest value that the sequence settles among.
const LOWEST: f32 = 0.0392;
/// The highest value that the sequence settles among.
const HIGHEST: f32 = 0.99;
const MEAN: f32 = 0.547;
/// The sequence restarts this often, so that a window need not start at its row's start.
const BLOCK: usize = 32;
/// Steps that take an evenly spread start to the sequence's own distribution.
const SETTLING: usize = 16;

/// Adds `scale` times the centred sequence of `stream`, from `position` on.
pub(super) fn add(random: &Random, stream: u64, position: u64, scale: f32, values: &mut [f32]) {
    let mut starts = random.at(stream, position / BLOCK as u64);
    let blocks = iter::repeat_with(|| block(starts.next_u32()));
    let sequence = blocks.flatten().skip(position as usize % BLOCK);
    for (value, r) in values.iter_mut().zip(sequence) {
        *value += scale * centred(r);
    }
}

/// The stretch of the sequence that a random word starts.
fn block(word: u32) -> impl Iterator<Item = f32> {
    let start = LOWEST + (HIGHEST - LOWEST) * unit(word);
    let sequence = iter::successors(Some(start), |r| Some(GROWTH * r * (1.0 - r)));
    sequence.skip(SETTLING).take(BLOCK)
}

/// Moves the mean to 0 and the lowest value to -1.
fn centred(r: f32) -> f32 {
    ((r - MEAN) / (MEAN - LOWEST)).max(-1.0)
}
