//! Perlin's gradient noise, summed over octaves.
//!
//! Gradients come from an arithmetic hash and not from a table, so that rows vectorise and the
//! pattern does not repeat. Each octave is turned and shifted at random, which hides the lattice's
//! axes and keeps samples off its zeros.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec3Swizzles};
use orogen_core::simd::vectorised;
use rand::Rng;
use serde::Serialize;

use crate::random::{Random, unit};

// Odd multipliers that spread the lattice's axes over the hash's bits.
const SPREAD_X: u32 = 0x9e37_79b1;
const SPREAD_Y: u32 = 0x85eb_ca77;
const SPREAD_Z: u32 = 0xc2b2_ae3d;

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

pub(crate) fn default_octaves() -> u32 {
    4
}

pub(crate) fn default_gain() -> f32 {
    0.5
}

/// Fractal noise within ±1.
#[derive(Clone, Debug, Serialize)]
pub struct Perlin {
    octaves: Vec<Octave>,
}

impl Perlin {
    /// The noise that `random` gives at these scales.
    pub fn new(random: &Random, scales: Octaves) -> Self {
        let mut rng = random.at(0, 0);
        let mut frequency = 1.0 / scales.wavelength;
        let mut weight = 1.0;
        let mut octaves = Vec::new();
        for _ in 0..scales.count {
            octaves.push(Octave::draw(frequency, weight, &mut rng));
            frequency *= 2.0;
            weight *= scales.gain;
        }
        let total: f32 = octaves.iter().map(|octave| octave.weight).sum();
        for octave in &mut octaves {
            octave.weight /= total;
        }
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

#[derive(Clone, Copy, Debug, Serialize)]
struct Octave {
    /// The rotation and the frequency, as a complex factor.
    turn: Vec2,
    shift: Vec3,
    salt: u32,
    weight: f32,
}

impl Octave {
    fn draw(frequency: f32, weight: f32, rng: &mut impl Rng) -> Self {
        let angle = TAU * unit(rng.next_u32());
        let mut draw_shift = || 0.2 + 0.6 * unit(rng.next_u32());
        let shift = Vec3::new(draw_shift(), draw_shift(), draw_shift());
        let salt = rng.next_u32();
        Self {
            turn: frequency * Vec2::from_angle(angle),
            shift,
            salt,
            weight,
        }
    }

    #[inline(always)]
    fn on_plane(self, x: f32, z: f32) -> f32 {
        let turned_x = self.turn.x * x - self.turn.y * z;
        let turned_z = self.turn.y * x + self.turn.x * z;
        let x = Cell::around(turned_x + self.shift.x, SPREAD_X);
        let z = Cell::around(turned_z + self.shift.z, SPREAD_Z);
        z.blend(self.edge_on_plane(x, z.low), self.edge_on_plane(x, z.high))
    }

    #[inline(always)]
    fn edge_on_plane(self, x: Cell, z: CellEnd) -> f32 {
        x.blend(
            self.corner_on_plane(x.low, z),
            self.corner_on_plane(x.high, z),
        )
    }

    /// The height that the random slope through a corner of the cell has at the point.
    #[inline(always)]
    fn corner_on_plane(self, x: CellEnd, z: CellEnd) -> f32 {
        let hash = mix(x.key ^ self.salt ^ z.key);
        signed(hash) * x.offset + signed(hash << 10) * z.offset
    }

    fn in_space(self, at: Vec3) -> f32 {
        let turned = self.turn.rotate(at.xz());
        let frequency = self.turn.length();
        let x = Cell::around(turned.x + self.shift.x, SPREAD_X);
        let y = Cell::around(at.y * frequency + self.shift.y, SPREAD_Y);
        let z = Cell::around(turned.y + self.shift.z, SPREAD_Z);
        let corner = |x, y, z| self.corner_in_space(x, y, z);
        let edge = |y, z| x.blend(corner(x.low, y, z), corner(x.high, y, z));
        let face = |z| y.blend(edge(y.low, z), edge(y.high, z));
        z.blend(face(z.low), face(z.high)).clamp(-1.0, 1.0)
    }

    #[inline(always)]
    fn corner_in_space(self, x: CellEnd, y: CellEnd, z: CellEnd) -> f32 {
        let hash = mix(mix(x.key ^ self.salt ^ z.key) ^ y.key);
        let gradient = Vec3::new(signed(hash), signed(hash << 10), signed(hash << 20));
        gradient.dot(Vec3::new(x.offset, y.offset, z.offset))
    }
}

/// The lattice's cell around a point, along one axis.
#[derive(Clone, Copy)]
struct Cell {
    low: CellEnd,
    high: CellEnd,
}

/// One end of a [`Cell`].
#[derive(Clone, Copy)]
struct CellEnd {
    /// Its whole coordinate, spread over the bits of a hash.
    key: u32,
    /// The point's coordinate less its own.
    offset: f32,
}

impl Cell {
    #[inline(always)]
    fn around(coordinate: f32, spread: u32) -> Self {
        // Adding 1.5 × 2²³ rounds to a whole number in the low bits. Unlike `floor` and `as`, that
        // vectorises on every processor. Past 2²² cells the fraction is only kept in range.
        const ROUND: f32 = 12_582_912.0;
        let rounded = coordinate - 0.5 + ROUND;
        let low = CellEnd {
            key: rounded.to_bits().wrapping_mul(spread),
            offset: (coordinate - (rounded - ROUND)).clamp(0.0, 1.0),
        };
        let high = CellEnd {
            key: low.key.wrapping_add(spread),
            offset: low.offset - 1.0,
        };
        Self { low, high }
    }

    /// Blends the values of the two sides with a quintic, which leaves slope and curvature
    /// continuous between cells.
    #[inline(always)]
    fn blend(self, low: f32, high: f32) -> f32 {
        let t = self.low.offset;
        let eased = t * t * t * (t * (t * 6.0 - 15.0) + 10.0);
        low + (high - low) * eased
    }
}

#[inline(always)]
fn mix(key: u32) -> u32 {
    (key ^ (key >> 15)).wrapping_mul(0x2c1b_3c6d)
}

/// A hash as a number from -1 to 1.
#[inline(always)]
fn signed(bits: u32) -> f32 {
    bits as i32 as f32 / 2_147_483_648.0
}
