//! Perlin's gradient noise, summed over octaves.
//!
//! Gradients come from an arithmetic hash and not from a table, so that rows vectorise and the
//! pattern does not repeat. Each octave is turned and shifted at random, which hides the lattice's
//! axes and keeps samples off its zeros.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec3Swizzles};
use orogen_core::simd::vectorised;
use orogen_validate::{Place, Validator};
use rand::Rng;
use serde::Serialize;

use crate::limits::OCTAVES;
use crate::random::{Random, unit};

/// Odd multipliers that spread the lattice's axes over the hash's bits.
const SPREAD: [u32; 3] = [0x9e37_79b1, 0x85eb_ca77, 0xc2b2_ae3d];

/// The scales of a noise.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Octaves {
    /// The lattice spacing of the first octave, in metres. Each further one has half the last's.
    pub wavelength: f32,
    /// The number of octaves.
    pub count: u32,
    /// Each octave's strength over the last's.
    pub gain: f32,
}

impl Octaves {
    /// Checks the fields `wavelength`, `octaves` and `gain` of the value `at` a place.
    pub(crate) fn validate(&self, validator: &mut Validator, at: &Place) {
        validator.length(&at.field("wavelength"), self.wavelength);
        validator.within(&at.field("octaves"), self.count, 1..=OCTAVES);
        validator.share(&at.field("gain"), self.gain);
    }
}

/// Fractal noise within ±1.
#[derive(Clone, Debug, Serialize)]
pub struct Perlin {
    octaves: Vec<Octave>,
}

#[derive(Clone, Copy, Debug, Serialize)]
struct Octave {
    /// The rotation and the frequency, as a complex factor.
    turn: Vec2,
    shift: Vec3,
    salt: u32,
    weight: f32,
}

impl Perlin {
    /// The noise that `random` gives at these scales.
    pub fn new(random: &Random, scales: Octaves) -> Self {
        let mut rng = random.at(0, 0);
        let (mut frequency, mut weight) = (1.0 / scales.wavelength, 1.0);
        let mut octaves = Vec::new();
        for _ in 0..scales.count {
            let turn = frequency * Vec2::from_angle(TAU * unit(rng.next_u32()));
            let shift = Vec3::from_array([(); 3].map(|()| 0.2 + 0.6 * unit(rng.next_u32())));
            octaves.push(Octave {
                turn,
                shift,
                salt: rng.next_u32(),
                weight,
            });
            (frequency, weight) = (2.0 * frequency, scales.gain * weight);
        }
        let total: f32 = octaves.iter().map(|octave| octave.weight).sum();
        octaves.iter_mut().for_each(|octave| octave.weight /= total);
        Self { octaves }
    }

    /// Writes the noise at the points (`xs`, `zs`) to `out`. All three have one length.
    pub fn fill(&self, xs: &[f32], zs: &[f32], out: &mut [f32]) {
        self.fill_shaped(xs, zs, out, |noise| noise);
    }

    /// As [`Self::fill`], with each octave passed through `shape` before it is added.
    #[inline(always)]
    pub fn fill_shaped(&self, xs: &[f32], zs: &[f32], out: &mut [f32], shape: impl Fn(f32) -> f32) {
        out.fill(0.0);
        vectorised(
            #[inline(always)]
            || {
                for &octave in &self.octaves {
                    for ((out, &x), &z) in out.iter_mut().zip(xs).zip(zs) {
                        *out += octave.weight * shape(octave.on_plane(x, z));
                    }
                }
            },
        );
    }

    /// Solid noise, for surfaces that do not face up.
    pub fn in_space(&self, at: Vec3) -> f32 {
        self.octaves
            .iter()
            .map(|octave| octave.weight * octave.in_space(at))
            .sum()
    }
}

impl Octave {
    #[inline(always)]
    fn on_plane(self, x: f32, z: f32) -> f32 {
        let (i, u) = cell(self.turn.x * x - self.turn.y * z + self.shift.x, SPREAD[0]);
        let (k, w) = cell(self.turn.y * x + self.turn.x * z + self.shift.z, SPREAD[2]);
        let (i0, i1, k1) = (
            i ^ self.salt,
            i.wrapping_add(SPREAD[0]) ^ self.salt,
            k.wrapping_add(SPREAD[2]),
        );
        let near = ease(slope(i0 ^ k, u, w), slope(i1 ^ k, u - 1.0, w), u);
        let far = ease(
            slope(i0 ^ k1, u, w - 1.0),
            slope(i1 ^ k1, u - 1.0, w - 1.0),
            u,
        );
        ease(near, far, w)
    }

    fn in_space(self, at: Vec3) -> f32 {
        let level = self.turn.rotate(at.xz());
        let at = Vec3::new(level.x, at.y * self.turn.length(), level.y) + self.shift;
        let [(i, u), (j, v), (k, w)] = [0, 1, 2].map(|axis| cell(at[axis], SPREAD[axis]));
        let corner = |x: u32, y: u32, z: u32| {
            let [i, j, k] = [(i, x, 0), (j, y, 1), (k, z, 2)]
                .map(|(low, step, axis)| low.wrapping_add(step * SPREAD[axis]));
            let hash = mix(mix(i ^ self.salt ^ k) ^ j);
            let gradient = Vec3::from_array([0, 10, 20].map(|skip| signed(hash << skip)));
            gradient.dot(Vec3::new(u - x as f32, v - y as f32, w - z as f32))
        };
        let line = |y, z| ease(corner(0, y, z), corner(1, y, z), u);
        ease(
            ease(line(0, 0), line(1, 0), v),
            ease(line(0, 1), line(1, 1), v),
            w,
        )
        .clamp(-1.0, 1.0)
    }
}

/// A coordinate's cell, times `spread`, and its fraction of that cell.
#[inline(always)]
fn cell(coordinate: f32, spread: u32) -> (u32, f32) {
    // Adding 1.5 × 2²³ rounds to a whole number in the low bits. Unlike `floor` and `as`, that
    // vectorises on every processor. Past 2²² cells the fraction is only kept in range.
    const ROUND: f32 = 12_582_912.0;
    let rounded = coordinate - 0.5 + ROUND;
    (
        rounded.to_bits().wrapping_mul(spread),
        (coordinate - (rounded - ROUND)).clamp(0.0, 1.0),
    )
}

#[inline(always)]
fn mix(key: u32) -> u32 {
    (key ^ (key >> 15)).wrapping_mul(0x2c1b_3c6d)
}

/// The height at (`u`, `w`) of a lattice point's random plane.
#[inline(always)]
fn slope(key: u32, u: f32, w: f32) -> f32 {
    let hash = mix(key);
    signed(hash) * u + signed(hash << 10) * w
}

#[inline(always)]
fn signed(bits: u32) -> f32 {
    bits as i32 as f32 / 2_147_483_648.0
}

/// Blends with a quintic, which leaves slope and curvature continuous between cells.
#[inline(always)]
fn ease(from: f32, to: f32, t: f32) -> f32 {
    from + (to - from) * (t * t * t * (t * (t * 6.0 - 15.0) + 10.0))
}
