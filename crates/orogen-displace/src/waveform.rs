//! Offsets that are functions of position.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};
use orogen_core::{Heights, Images};
use orogen_validate::{Place, Validator};
use serde::{Deserialize, Serialize};

use crate::perlin::{Octaves, Perlin};
use crate::random::Random;

/// A pattern over the ground.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Waveform {
    /// Fractal noise within ±1.
    Perlin {
        /// The size of the largest features, in metres.
        wavelength: f32,
        /// How many ever finer layers are summed. The default is 4.
        #[serde(default = "default_octaves")]
        octaves: u32,
        /// Each octave's strength over the last's. The default is 0.5.
        #[serde(default = "default_gain")]
        gain: f32,
    },
    /// A sum of plane waves.
    Sines(Vec<Sine>),
    /// A grey image, with black at -1 and white at 1. It is mirrored to cover the ground.
    Image {
        /// The file, relative to the recipe.
        path: String,
        /// The metres that it covers along X and Z.
        size: (f32, f32),
    },
}

impl Waveform {
    pub(crate) fn image(&self) -> Option<&str> {
        match self {
            Self::Perlin { .. } | Self::Sines(_) => None,
            Self::Image { path, .. } => Some(path),
        }
    }

    pub(crate) fn validate(&self, validator: &mut Validator, at: &Place) {
        match *self {
            Self::Perlin {
                wavelength,
                octaves,
                gain,
            } => {
                let scales = Octaves {
                    wavelength,
                    count: octaves,
                    gain,
                };
                scales.validate(validator, at);
            }
            Self::Sines(ref waves) => validate_sines(validator, at, waves),
            Self::Image { size, .. } => validator.size(&at.field("size"), size),
        }
    }
}

fn validate_sines(validator: &mut Validator, at: &Place, waves: &[Sine]) {
    validator.require(
        (1..=256).contains(&waves.len()),
        at,
        "`Sines` takes 1 to 256 waves",
        "write `Sines([(wavelength: 50)])`",
    );
    validator.each(&at.item(0), waves, |validator, at, wave| {
        validator.within(&at.field("amplitude"), wave.amplitude, -100.0..=100.0);
        validator.length(&at.field("wavelength"), wave.wavelength);
        validator.angle(&at.field("direction"), wave.direction);
        validator.angle(&at.field("phase"), wave.phase);
    });
}

pub(crate) fn default_octaves() -> u32 {
    4
}

pub(crate) fn default_gain() -> f32 {
    0.5
}

/// A plane wave.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sine {
    /// Its weight in the sum. The default is 1.
    #[serde(default = "default_amplitude")]
    pub amplitude: f32,
    /// Metres from crest to crest.
    pub wavelength: f32,
    /// The way it travels, in degrees from +X towards +Z.
    #[serde(default)]
    pub direction: f32,
    /// Its phase at the origin, in degrees.
    #[serde(default)]
    pub phase: f32,
}

fn default_amplitude() -> f32 {
    1.0
}

/// A waveform that is ready to be sampled.
#[derive(Clone, Debug)]
pub(crate) enum Pattern {
    Perlin(Perlin),
    Sines(Vec<Sine>),
    Image(Heights, Vec2),
}

impl Pattern {
    pub(crate) fn new(waveform: &Waveform, seed: u64, images: &Images) -> Self {
        match *waveform {
            Waveform::Perlin {
                wavelength,
                octaves: count,
                gain,
            } => Self::Perlin(Perlin::new(
                &Random::new(seed, "waveform"),
                Octaves {
                    wavelength,
                    count,
                    gain,
                },
            )),
            Waveform::Sines(ref waves) => Self::Sines(waves.clone()),
            Waveform::Image { ref path, size } => Self::Image(images[path].clone(), size.into()),
        }
    }

    pub(crate) fn on_plane(&self, xs: &[f32], zs: &[f32]) -> Vec<f32> {
        let mut values = vec![0.0; xs.len()];
        let points = xs.iter().zip(zs).map(|(&x, &z)| Vec2::new(x, z));
        match self {
            Self::Perlin(noise) => noise.fill(xs, zs, &mut values),
            Self::Sines(waves) => {
                for wave in waves {
                    let travel = Vec2::from_angle(wave.direction.to_radians()) / wave.wavelength;
                    for (value, at) in values.iter_mut().zip(points.clone()) {
                        let turns = travel.dot(at) + wave.phase / 360.0;
                        *value += wave.amplitude * libm::sinf(TAU * turns.fract());
                    }
                }
            }
            Self::Image(image, size) => {
                for (value, at) in values.iter_mut().zip(points) {
                    let mirrored = 1.0 - ((at / *size).abs() % 2.0 - 1.0).abs();
                    *value = 2.0 * image.stretched(mirrored) - 1.0;
                }
            }
        }
        values
    }

    /// Noise fills space; the other patterns are projected from above.
    pub(crate) fn in_space(&self, points: &[Vec3]) -> Vec<f32> {
        match self {
            Self::Perlin(noise) => points.iter().map(|&at| noise.in_space(at)).collect(),
            _ => self.projected(points),
        }
    }

    pub(crate) fn projected(&self, points: &[Vec3]) -> Vec<f32> {
        let (xs, zs): (Vec<f32>, Vec<f32>) = points.iter().map(|at| (at.x, at.z)).unzip();
        self.on_plane(&xs, &zs)
    }
}
