//! Noise as a shape of the ground.

use orogen_schema::Describe;
use orogen_validate::Label;
use serde::{Deserialize, Serialize};

use crate::limits::OCTAVES;
use crate::perlin::{Octaves, Perlin, default_gain, default_octaves};
use crate::random::Random;

/// Perlin noise seldom passes 0.4, and this brings that to 1.
const REACH: f32 = 2.5;
const WARP_OCTAVES: u32 = 2;

/// Fractal noise.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields)]
pub struct Noise<M> {
    /// What a variant of the recipe calls it.
    #[serde(default, skip_serializing)]
    pub name: Label,
    /// The size of the largest features.
    #[schema(length())]
    pub wavelength: f32,
    /// About how far the ground rises and sinks.
    #[schema(distance(), upright())]
    pub amplitude: f32,
    /// The shape of each octave.
    #[serde(default)]
    pub kind: NoiseKind,
    /// How many ever finer layers are summed.
    #[serde(default = "default_octaves")]
    #[schema(within(1..=OCTAVES))]
    pub octaves: u32,
    /// Each octave's strength over the last's.
    #[serde(default = "default_gain")]
    #[schema(share())]
    pub gain: f32,
    /// About how far a second noise pushes the pattern sideways.
    #[serde(default)]
    #[schema(distance())]
    pub warp: f32,
    /// Chooses among patterns, together with the recipe's seed.
    #[serde(default)]
    pub seed: u32,
    /// Where it applies.
    #[schema(unset("everywhere"))]
    pub mask: Option<M>,
}

/// The shape of an octave.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, Describe)]
pub enum NoiseKind {
    /// Rolling.
    #[default]
    Fbm,
    /// With sharp crests.
    Ridged,
    /// Rounded, with sharp creases.
    Billow,
}

impl<M> Noise<M> {
    /// The noise that a recipe's `seed` gives.
    pub fn field(&self, seed: u64) -> NoiseField {
        let warp = (self.warp > 0.0).then(|| DomainWarp {
            metres: REACH * self.warp,
            along_x: self.perlin(seed, "warp x", WARP_OCTAVES),
            along_z: self.perlin(seed, "warp z", WARP_OCTAVES),
        });
        NoiseField {
            perlin: self.perlin(seed, "noise", self.octaves),
            kind: self.kind,
            amplitude: self.amplitude,
            warp,
        }
    }

    fn perlin(&self, seed: u64, purpose: &str, octaves: u32) -> Perlin {
        let random = Random::new(seed, &format!("{purpose} {}", self.seed));
        Perlin::new(&random, self.scales(octaves))
    }

    fn scales(&self, count: u32) -> Octaves {
        Octaves {
            wavelength: self.wavelength,
            count,
            gain: self.gain,
        }
    }
}

/// A [`Noise`] with its seed, ready to apply.
#[derive(Clone, Debug, Serialize)]
pub struct NoiseField {
    perlin: Perlin,
    kind: NoiseKind,
    amplitude: f32,
    warp: Option<DomainWarp>,
}

impl NoiseField {
    /// Adds the noise at the points of a grid, row by row, to `values`.
    pub fn add_to(&self, xs: &[f32], zs: &[f32], values: &mut [f32]) {
        let mut row_xs = xs.to_vec();
        let mut row_zs = vec![0.0; xs.len()];
        let mut noise = vec![0.0; xs.len()];
        for (row, &z) in values.chunks_mut(xs.len()).zip(zs) {
            row_xs.copy_from_slice(xs);
            row_zs.fill(z);
            if let Some(warp) = &self.warp {
                warp.push(&mut row_xs, &mut row_zs);
            }
            self.fill(&row_xs, &row_zs, &mut noise);
            for (value, noise) in row.iter_mut().zip(&noise) {
                *value += self.amplitude * noise;
            }
        }
    }

    fn fill(&self, xs: &[f32], zs: &[f32], out: &mut [f32]) {
        match self.kind {
            NoiseKind::Fbm => self.perlin.fill_shaped(xs, zs, out, rolling),
            NoiseKind::Ridged => self.perlin.fill_shaped(xs, zs, out, ridged),
            NoiseKind::Billow => self.perlin.fill_shaped(xs, zs, out, billowing),
        }
    }
}

#[inline(always)]
fn rolling(noise: f32) -> f32 {
    REACH * noise
}

#[inline(always)]
fn ridged(noise: f32) -> f32 {
    let crest = 1.0 - (1.6 * noise.abs()).min(1.0);
    2.0 * crest * crest - 1.0
}

#[inline(always)]
fn billowing(noise: f32) -> f32 {
    2.0 * REACH * noise.abs() - 1.0
}

/// Two more noises, which move the points that the first is read at.
#[derive(Clone, Debug, Serialize)]
struct DomainWarp {
    /// How far a noise of 1 moves a point.
    metres: f32,
    along_x: Perlin,
    along_z: Perlin,
}

impl DomainWarp {
    fn push(&self, xs: &mut [f32], zs: &mut [f32]) {
        // Both noises are read before any point has moved.
        let mut x_pushes = vec![0.0; xs.len()];
        let mut z_pushes = vec![0.0; zs.len()];
        self.along_x.fill(xs, zs, &mut x_pushes);
        self.along_z.fill(xs, zs, &mut z_pushes);
        for (x, push) in xs.iter_mut().zip(x_pushes) {
            *x += self.metres * push;
        }
        for (z, push) in zs.iter_mut().zip(z_pushes) {
            *z += self.metres * push;
        }
    }
}
