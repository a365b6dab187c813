//! The kinds of offset.

use orogen_validate::{Place, Validator};
use rand::Rng;
use serde::{Deserialize, Serialize};

use crate::random::{Random, unit};
use crate::waveform::Waveform;

/// What a new point is moved by, in units of its level's amplitude.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Offset {
    /// Evenly spread within ±1.
    Uniform,
    /// Normally distributed, with a standard deviation of 1.
    #[default]
    Gaussian,
    /// The chaotic logistic sequence, centred and scaled into ±1.
    Logistic,
    /// A waveform's value at the point.
    Procedural(Waveform),
}

impl Offset {
    /// The path of the image that it reads, if it reads one.
    pub fn image(&self) -> Option<&str> {
        match self {
            Self::Uniform | Self::Gaussian | Self::Logistic => None,
            Self::Procedural(waveform) => waveform.image(),
        }
    }

    pub(crate) fn validate(&self, validator: &mut Validator, at: &Place) {
        match self {
            Self::Uniform | Self::Gaussian | Self::Logistic => {}
            Self::Procedural(waveform) => waveform.validate(validator, &at.item(0)),
        }
    }
}

const GROWTH: f32 = 3.96;
const LOWEST: f32 = 0.0392;
const HIGHEST: f32 = 0.99;
const MEAN: f32 = 0.547;
/// The logistic sequence restarts this often, so that a window need not start at its row's start.
const BLOCK: usize = 32;
/// Steps that take an evenly spread start to the sequence's own distribution.
const SETTLING: usize = 16;

/// Adds `scale` times the logistic sequence of `stream`, from `position` on.
pub(crate) fn add_logistic(
    random: &Random,
    stream: u64,
    position: u64,
    scale: f32,
    values: &mut [f32],
) {
    let mut starts = random.at(stream, position / BLOCK as u64);
    let blocks = std::iter::repeat_with(|| {
        let start = LOWEST + (HIGHEST - LOWEST) * unit(starts.next_u32());
        std::iter::successors(Some(start), |r| Some(GROWTH * r * (1.0 - r)))
            .skip(SETTLING)
            .take(BLOCK)
    });
    for (value, r) in values
        .iter_mut()
        .zip(blocks.flatten().skip(position as usize % BLOCK))
    {
        *value += scale * ((r - MEAN) / (MEAN - LOWEST)).max(-1.0);
    }
}
