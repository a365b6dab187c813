//! Noise as a shape of the ground.

use serde::{Deserialize, Serialize};

use crate::mask::Mask;
use crate::noise::{Octaves, Perlin};
use crate::random::Random;
use crate::waveform::{default_gain, default_octaves};

/// Perlin noise seldom passes 0.4, and this brings that to 1.
const REACH: f32 = 2.5;

/// Fractal noise.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Noise {
    /// The size of the largest features, in metres.
    pub wavelength: f32,
    /// About how far the ground rises and sinks, in metres.
    pub amplitude: f32,
    /// The shape of each octave.
    #[serde(default)]
    pub kind: NoiseKind,
    /// How many ever finer layers are summed. The default is 4.
    #[serde(default = "default_octaves")]
    pub octaves: u32,
    /// Each octave's strength over the last's. The default is 0.5.
    #[serde(default = "default_gain")]
    pub gain: f32,
    /// About how far a second noise pushes the pattern sideways, in metres.
    #[serde(default)]
    pub warp: f32,
    /// Chooses among patterns, together with the recipe's seed.
    #[serde(default)]
    pub seed: u32,
    /// Where it applies, on a grid. The default is everywhere.
    pub mask: Option<Mask>,
}

/// The shape of an octave.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum NoiseKind {
    /// Rolling.
    #[default]
    Fbm,
    /// With sharp crests.
    Ridged,
    /// Rounded, with sharp creases.
    Billow,
}

impl Noise {
    /// Adds the noise at the points of a grid, row by row, to `values`.
    pub fn add_to(&self, seed: u64, xs: &[f32], zs: &[f32], values: &mut [f32]) {
        let perlin = |purpose: &str, count| {
            let scales = Octaves {
                wavelength: self.wavelength,
                count,
                gain: self.gain,
            };
            Perlin::new(
                &Random::new(seed, &format!("{purpose} {}", self.seed)),
                scales,
            )
        };
        let (noise, pushes) = (
            perlin("noise", self.octaves),
            [perlin("warp x", 2), perlin("warp z", 2)],
        );
        let mut row = vec![0.0; xs.len()];
        for (values, &z) in values.chunks_mut(xs.len()).zip(zs) {
            let mut at = [xs.to_vec(), vec![z; xs.len()]];
            if self.warp > 0.0 {
                at = [0, 1].map(|axis| {
                    pushes[axis].fill(&at[0], &at[1], &mut row);
                    at[axis]
                        .iter()
                        .zip(&row)
                        .map(|(at, push)| at + REACH * self.warp * push)
                        .collect()
                });
            }
            let [xs, zs] = &at;
            let crest = |noise: f32| 1.0 - (1.6 * noise.abs()).min(1.0);
            match self.kind {
                NoiseKind::Fbm => noise.fill_shaped(xs, zs, &mut row, |noise| REACH * noise),
                NoiseKind::Ridged => noise.fill_shaped(xs, zs, &mut row, |noise| {
                    2.0 * crest(noise) * crest(noise) - 1.0
                }),
                NoiseKind::Billow => {
                    noise.fill_shaped(xs, zs, &mut row, |noise| 2.0 * REACH * noise.abs() - 1.0)
                }
            }
            values
                .iter_mut()
                .zip(&row)
                .for_each(|(value, noise)| *value += self.amplitude * noise);
        }
    }
}
