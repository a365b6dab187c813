//! The values of a waveform.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};
use orogen_core::{Heights, Images};

use crate::perlin::{Octaves, Perlin};
use crate::random::Random;
use crate::waveform::{Sine, Waveform};

/// A waveform that is ready to be sampled.
#[derive(Clone, Debug)]
pub(super) enum WaveSampler {
    Perlin(Perlin),
    Sines(Vec<Sine>),
    Image { image: Heights, size: Vec2 },
}

impl WaveSampler {
    pub(super) fn new(waveform: &Waveform, seed: u64, images: &Images) -> Self {
        match *waveform {
            Waveform::Perlin {
                wavelength,
                octaves,
                gain,
            } => {
                let scales = Octaves {
                    wavelength,
                    count: octaves,
                    gain,
                };
                Self::Perlin(Perlin::new(&Random::new(seed, "waveform"), scales))
            }
            Waveform::Sines(ref waves) => Self::Sines(waves.clone()),
            Waveform::Image { size, .. } => {
                let (_, name) = waveform.image().expect("this waveform is an image");
                Self::Image {
                    image: images[&name].clone(),
                    size: size.into(),
                }
            }
        }
    }

    /// The values at the points (`xs`, `zs`), which have one length.
    pub(super) fn on_plane(&self, xs: &[f32], zs: &[f32]) -> Vec<f32> {
        let mut values = vec![0.0; xs.len()];
        match self {
            Self::Perlin(noise) => noise.fill(xs, zs, &mut values),
            Self::Sines(waves) => {
                for wave in waves {
                    add_wave(wave, xs, zs, &mut values);
                }
            }
            Self::Image { image, size } => fill_mirrored(image, *size, xs, zs, &mut values),
        }
        values
    }

    /// Noise fills space; the other patterns are projected from above.
    pub(super) fn in_space(&self, points: &[Vec3]) -> Vec<f32> {
        match self {
            Self::Perlin(noise) => points.iter().map(|&at| noise.in_space(at)).collect(),
            Self::Sines(_) | Self::Image { .. } => self.projected(points),
        }
    }

    /// The values on the plane straight below `points`.
    pub(super) fn projected(&self, points: &[Vec3]) -> Vec<f32> {
        let xs: Vec<f32> = points.iter().map(|at| at.x).collect();
        let zs: Vec<f32> = points.iter().map(|at| at.z).collect();
        self.on_plane(&xs, &zs)
    }
}

fn add_wave(wave: &Sine, xs: &[f32], zs: &[f32], values: &mut [f32]) {
    let turns_per_metre = Vec2::from_angle(wave.direction.to_radians()) / wave.wavelength;
    for ((value, &x), &z) in values.iter_mut().zip(xs).zip(zs) {
        let turns = turns_per_metre.dot(Vec2::new(x, z)) + wave.phase / 360.0;
        *value += wave.amplitude * libm::sinf(TAU * turns.fract());
    }
}

fn fill_mirrored(image: &Heights, size: Vec2, xs: &[f32], zs: &[f32], values: &mut [f32]) {
    for ((value, &x), &z) in values.iter_mut().zip(xs).zip(zs) {
        let copies = (Vec2::new(x, z) / size).abs();
        let share = 1.0 - (copies % 2.0 - 1.0).abs();
        *value = 2.0 * image.stretched(share) - 1.0;
    }
}
