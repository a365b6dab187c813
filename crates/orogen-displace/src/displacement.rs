//! The offsets of the points that a subdivision adds.

use glam::Vec3;
use orogen_core::grid::Run;
use orogen_core::simd::vectorised;
use orogen_core::{Images, Lattice};
use rayon::prelude::*;

use crate::displace::{Displace, Falloff};
use crate::gaussian::Gaussian;
use crate::offset::{Offset, add_logistic};
use crate::random::{Random, signed_unit};
use crate::waveform::Pattern;

/// New vertices of a mesh that one thread displaces at a time.
const VERTEX_BATCH: usize = 4096;

/// A [`Displace`] with its seed and images, ready to apply.
#[derive(Clone, Debug)]
pub struct Displacement {
    offset: Offset,
    amplitude: f32,
    falloff: Falloff,
    random: Random,
    pattern: Option<Pattern>,
}

impl Displacement {
    /// Prepares `settings`. `images` must hold any image that they name.
    pub fn new<M>(settings: &Displace<M>, seed: u64, images: &Images) -> Self {
        let pattern = match &settings.offset {
            Offset::Procedural(waveform) => Some(Pattern::new(waveform, seed, images)),
            _ => None,
        };
        Self {
            offset: settings.offset.clone(),
            amplitude: settings.amplitude,
            falloff: settings.falloff.clone(),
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
        let scale = self.amplitude * self.falloff.factor(level);
        let random = &self.random;
        match (&self.pattern, &self.offset) {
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
