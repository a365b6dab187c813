//! The offsets of the points that a subdivision adds.

mod logistic;
mod pattern;

use glam::Vec3;
use orogen_core::grid::Run;
use orogen_core::simd::vectorised;
use orogen_core::{Images, Lattice};
use rayon::prelude::*;

use crate::displace::{Displace, Falloff};
use crate::gaussian::Gaussian;
use crate::offset::Offset;
use crate::random::{Random, signed_unit};
use pattern::WaveSampler;

/// New vertices of a mesh that one thread displaces at a time.
const VERTEX_BATCH: usize = 4096;

/// A [`Displace`] with its seed and images, ready to apply. It knows nothing of the mask.
#[derive(Clone, Debug)]
pub struct Displacement {
    source: OffsetSampler,
    amplitude: f32,
    falloff: Falloff,
    random: Random,
}

/// An [`Offset`] that is ready to be drawn from.
#[derive(Clone, Debug)]
enum OffsetSampler {
    Uniform,
    Gaussian,
    Logistic,
    Wave(WaveSampler),
}

impl Displacement {
    /// Prepares `settings`. `images` must hold any image that they name.
    pub fn new<M>(settings: &Displace<M>, seed: u64, images: &Images) -> Self {
        let source = match &settings.offset {
            Offset::Uniform => OffsetSampler::Uniform,
            Offset::Gaussian => OffsetSampler::Gaussian,
            Offset::Logistic => OffsetSampler::Logistic,
            Offset::Procedural(waveform) => {
                OffsetSampler::Wave(WaveSampler::new(waveform, seed, images))
            }
        };
        Self {
            source,
            amplitude: settings.amplitude,
            falloff: settings.falloff.clone(),
            random: Random::new(seed, "offsets"),
        }
    }

    /// Adds their offsets to a run of new points on the grid that `control` is refined to.
    pub fn displace_run(&self, control: Lattice, run: Run, heights: &mut [f32]) {
        let count = heights.len();
        let sample = |wave: &WaveSampler| sample_run(wave, control, run, count);
        self.add(run.level, Address::of_run(run), heights, sample);
    }

    /// Moves the vertices that one subdivision of a mesh adds: up, or each along its unit normal.
    pub fn displace_vertices(&self, level: u32, vertices: &mut [Vec3], normals: Option<&[Vec3]>) {
        let batches = vertices.par_chunks_mut(VERTEX_BATCH);
        batches.enumerate().for_each(|(index, batch)| {
            let first = index * VERTEX_BATCH;
            let address = Address::of_vertex(level, first);
            match normals {
                Some(normals) => self.move_along(level, address, batch, &normals[first..]),
                None => self.move_up(level, address, batch),
            }
        });
    }

    fn move_up(&self, level: u32, address: Address, vertices: &mut [Vec3]) {
        let mut offsets = vec![0.0; vertices.len()];
        let sample = |wave: &WaveSampler| wave.projected(vertices);
        self.add(level, address, &mut offsets, sample);
        for (vertex, offset) in vertices.iter_mut().zip(offsets) {
            *vertex += offset * Vec3::Y;
        }
    }

    fn move_along(&self, level: u32, address: Address, vertices: &mut [Vec3], normals: &[Vec3]) {
        let mut offsets = vec![0.0; vertices.len()];
        let sample = |wave: &WaveSampler| wave.in_space(vertices);
        self.add(level, address, &mut offsets, sample);
        for (index, vertex) in vertices.iter_mut().enumerate() {
            *vertex += offsets[index] * normals[index];
        }
    }

    /// Adds an offset to each of `values`. Random offsets start at `address`, and `sample` gives
    /// those of a wave.
    fn add(
        &self,
        level: u32,
        address: Address,
        values: &mut [f32],
        sample: impl FnOnce(&WaveSampler) -> Vec<f32>,
    ) {
        let Address { stream, position } = address;
        let scale = self.amplitude * self.falloff.factor(level);
        match &self.source {
            OffsetSampler::Uniform => add_uniform(&self.random, stream, position, scale, values),
            OffsetSampler::Gaussian => add_gaussian(&self.random, stream, position, scale, values),
            OffsetSampler::Logistic => logistic::add(&self.random, stream, position, scale, values),
            OffsetSampler::Wave(wave) => {
                for (value, offset) in values.iter_mut().zip(sample(wave)) {
                    *value += scale * offset;
                }
            }
        }
    }
}

/// Where a point's random word is. The words of the points after it follow in the same stream.
#[derive(Clone, Copy)]
struct Address {
    stream: u64,
    position: u64,
}

impl Address {
    /// A stream's number holds the level from this bit up.
    const LEVEL_BIT: u32 = 40;
    /// A grid's stream holds its row below this bit, and here whether its columns are odd.
    const PARITY_BIT: u32 = 32;

    /// An odd row holds two runs, its face points and its edge points, with a stream each.
    fn of_run(run: Run) -> Self {
        let level = u64::from(run.level) << Self::LEVEL_BIT;
        let parity = u64::from(run.first.x % 2) << Self::PARITY_BIT;
        let row = u64::from(run.first.y);
        Self {
            stream: level | parity | row,
            position: u64::from(run.first.x / 2),
        }
    }

    /// `index` counts the vertices that the level adds.
    fn of_vertex(level: u32, index: usize) -> Self {
        Self {
            stream: u64::from(level) << Self::LEVEL_BIT,
            position: index as u64,
        }
    }
}

/// A wave's values at the `count` points of a run, which are every second sample of a row.
fn sample_run(wave: &WaveSampler, control: Lattice, run: Run, count: usize) -> Vec<f32> {
    let lattice = control.refined(run.level + 1);
    let columns = (0..count as u32).map(|index| run.first.x + 2 * index);
    let xs: Vec<f32> = columns.map(|column| lattice.x(column)).collect();
    let zs = vec![lattice.z(run.first.y); count];
    wave.on_plane(&xs, &zs)
}

fn add_uniform(random: &Random, stream: u64, position: u64, scale: f32, values: &mut [f32]) {
    random.for_each(stream, position, values, |value, word| {
        *value += scale * signed_unit(word);
    });
}

fn add_gaussian(random: &Random, stream: u64, position: u64, scale: f32, values: &mut [f32]) {
    vectorised(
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
    );
}
