//! The offsets of the points that a subdivision adds.

use glam::Vec3;
use orogen_core::grid::Run;
use orogen_core::simd::vectorised;
use orogen_core::{Images, Lattice};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::gaussian::Gaussian;
use crate::mask::Mask;
use crate::offset::{Offset, add_logistic};
use crate::random::{Random, signed_unit};
use crate::waveform::Pattern;

/// New vertices of a mesh that one thread displaces at a time.
const VERTEX_BATCH: usize = 4096;

/// How rough the ground is.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Displace {
    /// The kind of offset.
    #[serde(default)]
    pub offset: Offset,
    /// The first level's scale, in metres.
    pub amplitude: f32,
    /// How the scale shrinks from level to level.
    #[serde(default)]
    pub falloff: Falloff,
    /// The way that a mesh's vertices move.
    #[serde(default)]
    pub direction: Direction,
    /// Where it applies, on a grid. The default is everywhere.
    pub mask: Option<Mask>,
}

/// The factor on the amplitude at each level k, counted from 0.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Falloff {
    /// β^k. The default is 0.5.
    Ratio(f32),
    /// 2^(−kH), for the Hurst exponent H.
    Hurst(f32),
    /// The k-th entry, and 0 past the last.
    Table(Vec<f32>),
}

impl Default for Falloff {
    fn default() -> Self {
        Self::Ratio(0.5)
    }
}

impl Falloff {
    /// The factor at a level.
    pub fn factor(&self, level: u32) -> f32 {
        match self {
            Self::Ratio(ratio) => (0..level).fold(1.0, |factor, _| factor * ratio),
            Self::Hurst(exponent) => libm::exp2f(-(level as f32) * exponent),
            Self::Table(factors) => factors.get(level as usize).copied().unwrap_or(0.0),
        }
    }
}

/// The way that offsets move a mesh's vertices.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Direction {
    /// Along +Y.
    #[default]
    Up,
    /// Out of the surface, for cliffs, rocks and asteroids.
    Normal,
}

/// A [`Displace`] with its seed and images, ready to apply.
#[derive(Clone, Debug)]
pub struct Displacement {
    settings: Displace,
    random: Random,
    pattern: Option<Pattern>,
}

impl Displacement {
    /// Prepares `settings`. `images` must hold any image that they name.
    pub fn new(settings: &Displace, seed: u64, images: &Images) -> Self {
        let pattern = match &settings.offset {
            Offset::Procedural(waveform) => Some(Pattern::new(waveform, seed, images)),
            _ => None,
        };
        Self {
            settings: settings.clone(),
            random: Random::new(seed, "offsets"),
            pattern,
        }
    }

    /// Adds their offsets to a run of new points on the grid that `control` is refined to.
    pub fn displace_run(&self, control: Lattice, run: Run, heights: &mut [f32]) {
        // An odd row holds two runs, its face points and its edge points, with a stream each.
        let stream =
            u64::from(run.level) << 40 | u64::from(run.first.x % 2) << 32 | u64::from(run.first.y);
        let count = heights.len();
        self.add(
            run.level,
            stream,
            (run.first.x / 2).into(),
            heights,
            |pattern| {
                let lattice = control.refined(run.level + 1);
                let xs: Vec<f32> = (0..count as u32)
                    .map(|i| lattice.x(run.first.x + 2 * i))
                    .collect();
                pattern.on_plane(&xs, &vec![lattice.z(run.first.y); count])
            },
        );
    }

    /// Moves the vertices that one subdivision of a mesh adds: up, or each along its unit normal.
    pub fn displace_vertices(&self, level: u32, vertices: &mut [Vec3], normals: Option<&[Vec3]>) {
        vertices
            .par_chunks_mut(VERTEX_BATCH)
            .enumerate()
            .for_each(|(batch, vertices)| {
                let first = batch * VERTEX_BATCH;
                let mut offsets = vec![0.0; vertices.len()];
                self.add(
                    level,
                    u64::from(level) << 40,
                    first as u64,
                    &mut offsets,
                    |pattern| {
                        if normals.is_some() {
                            pattern.in_space(vertices)
                        } else {
                            pattern.projected(vertices)
                        }
                    },
                );
                for ((vertex, offset), number) in vertices.iter_mut().zip(offsets).zip(first..) {
                    *vertex += offset * normals.map_or(Vec3::Y, |normals| normals[number]);
                }
            });
    }

    fn add(
        &self,
        level: u32,
        stream: u64,
        position: u64,
        values: &mut [f32],
        sample: impl FnOnce(&Pattern) -> Vec<f32>,
    ) {
        let scale = self.settings.amplitude * self.settings.falloff.factor(level);
        let random = &self.random;
        match (&self.pattern, &self.settings.offset) {
            (Some(pattern), _) => {
                values
                    .iter_mut()
                    .zip(sample(pattern))
                    .for_each(|(value, wave)| *value += scale * wave);
            }
            (None, Offset::Logistic) => add_logistic(random, stream, position, scale, values),
            (None, Offset::Uniform) => {
                random.for_each(stream, position, values, |value, word| {
                    *value += scale * signed_unit(word)
                });
            }
            (None, _) => vectorised(
                #[inline(always)]
                || {
                    random.for_each(
                        stream,
                        position,
                        values,
                        #[inline(always)]
                        |value, word| *value += scale * Gaussian::from_word(word),
                    );
                },
            ),
        }
    }
}
