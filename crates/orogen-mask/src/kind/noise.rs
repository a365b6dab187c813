//! The `Noise` mask.

use orogen_displace::{Octaves, Perlin, Random};
use orogen_schema::Describe;
use serde::{Deserialize, Serialize};

use crate::blend::fade;
use crate::mask::MaskKind;
use crate::row::Row;
use crate::scene::Scene;
use crate::weights::{Weigh, Weights};

/// Scales a noise of four octaves so that a sigmoid of it is spread about evenly.
const SPREAD: f32 = 4.6;

/// Irregular patches.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields)]
pub struct Noise {
    /// About how many metres a patch is across.
    #[schema(length())]
    wavelength: f32,
    /// The share of the ground that they cover.
    #[serde(default = "default_cover")]
    #[schema(share())]
    cover: f32,
    /// How soft their edges are.
    #[serde(default = "default_blend")]
    #[schema(share())]
    blend: f32,
    /// Chooses among patterns, together with the recipe's seed.
    #[serde(default)]
    seed: u32,
}

fn default_cover() -> f32 {
    0.5
}

fn default_blend() -> f32 {
    0.2
}

impl MaskKind for Noise {
    fn fit(&self, scene: &Scene) -> Weights {
        let random = Random::new(scene.seed, &format!("mask {}", self.seed));
        let octaves = Octaves {
            wavelength: self.wavelength,
            count: 4,
            gain: 0.5,
        };
        Weights::new(ByNoise {
            noise: Perlin::new(&random, octaves),
            edge: self.cover - self.blend * (1.0 - self.cover),
            blend: self.blend,
        })
    }
}

#[derive(Debug, Serialize)]
struct ByNoise {
    noise: Perlin,
    /// The rank at which the weight begins to fade.
    edge: f32,
    blend: f32,
}

impl Weigh for ByNoise {
    fn weigh(&self, row: &Row, weights: &mut [f32]) {
        self.noise.fill(row.xs, &vec![row.z; row.xs.len()], weights);
        for weight in weights {
            *weight = fade(rank(*weight) - self.edge, self.blend);
        }
    }
}

/// About the share of the ground on which the noise is lower.
fn rank(noise: f32) -> f32 {
    let spread = SPREAD * noise;
    let rank = 0.5 + 0.5 * (1.3 * SPREAD * noise) / (1.0 + spread * spread).sqrt();
    rank.clamp(1e-6, 1.0)
}

#[cfg(test)]
mod tests {
    use crate::testing::{scene, weights};

    #[test]
    fn no_cover_weighs_nothing_and_full_cover_everything() {
        let range = |mask| weights(mask, &scene(), |_| 0.0).range();
        assert_eq!(range("Noise(wavelength: 5, cover: 0)"), (0.0, 0.0));
        assert_eq!(range("Noise(wavelength: 5, cover: 1)"), (1.0, 1.0));
    }
}
