//! Bends the plane, so that a drawn edge gains bays and promontories.
//!
//! The bend is a chain of shears: each slides lines along themselves, by a noise across them. A
//! shear is undone exactly and keeps areas, so an edge never crosses itself and can be traced.

use glam::Vec2;
use orogen_displace::{Octaves, Perlin, Random};
use serde::Serialize;

const OCTAVES: u8 = 7;
const SHEARS_PER_OCTAVE: u8 = 3;

/// The lattice spacing of the first octave, for each metre of `warp`.
const WAVELENGTH: f32 = 3.5;

/// The farthest that a shear of the first octave slides, for each metre of `warp`.
const SLIDE: f32 = 0.65;

/// Each octave's slide over the last's.
const GAIN: f32 = 0.47;

/// Keeps the frequencies of a tiny warp finite.
const SHORTEST_WAVELENGTH: f32 = 0.001;

/// The golden angle of half a turn, with which no two shears run alike.
const DEGREES_BETWEEN_SHEARS: f32 = 68.754;

/// A bend of the whole plane. It depends only on its size, so areas that share an edge and a `warp`
/// still share it.
#[derive(Debug, Serialize)]
pub(crate) struct Warp {
    /// The finest first.
    shears: Vec<Shear>,
}

impl Warp {
    /// The bend that moves an edge by up to about so many metres, or `None` for 0.
    pub(crate) fn new(metres: f32) -> Option<Self> {
        if metres == 0.0 {
            return None;
        }
        let mut wavelength = (WAVELENGTH * metres).max(SHORTEST_WAVELENGTH);
        let mut slide = SLIDE * metres;
        let mut shears = Vec::new();
        for octave in 0..OCTAVES {
            for number in 0..SHEARS_PER_OCTAVE {
                let number = octave * SHEARS_PER_OCTAVE + number;
                shears.push(Shear::new(number, wavelength, slide));
            }
            wavelength /= 2.0;
            slide *= GAIN;
        }
        shears.reverse();
        Some(Self { shears })
    }

    /// No point moves farther along X or along Z.
    pub(crate) fn reach(&self) -> f32 {
        let slides = self.shears.iter().map(|shear| shear.slide.abs());
        slides.sum::<Vec2>().max_element()
    }

    /// Moves drawn points to where they lie on the ground.
    pub(crate) fn bend(&self, points: &mut [Vec2]) {
        for shear in &self.shears {
            shear.apply(points, 1.0);
        }
    }

    /// Moves points of the ground to where they were drawn.
    pub(crate) fn straighten(&self, points: &mut [Vec2]) {
        for shear in self.shears.iter().rev() {
            shear.apply(points, -1.0);
        }
    }

    /// A closed line after bending, with points about `step` metres apart. It gains at most `most`.
    pub(crate) fn trace(&self, corners: &[Vec2], step: f32, most: f32) -> Vec<Vec2> {
        let sides = corners.iter().zip(corners.iter().cycle().skip(1));
        let length: f32 = sides.clone().map(|(start, end)| start.distance(*end)).sum();
        let step = step.max(length / most);
        let mut points = Vec::new();
        for (&start, &end) in sides {
            let count = (start.distance(end) / step).ceil().max(1.0);
            for number in 0..count as u32 {
                points.push(start + (end - start) * (number as f32 / count));
            }
        }
        self.bend(&mut points);
        points
    }
}

#[derive(Debug, Serialize)]
struct Shear {
    /// The farthest that it moves a point.
    slide: Vec2,
    /// The unit vector at a right angle to that, along which the noise varies.
    across: Vec2,
    noise: Perlin,
}

impl Shear {
    fn new(number: u8, wavelength: f32, slide: f32) -> Self {
        let degrees = DEGREES_BETWEEN_SHEARS * f32::from(number);
        let along = Vec2::from_angle(degrees.to_radians());
        let octaves = Octaves {
            wavelength,
            count: 1,
            gain: 1.0,
        };
        Self {
            slide: slide * along,
            across: along.perp(),
            noise: Perlin::new(&Random::new(number.into(), "area warp"), octaves),
        }
    }

    /// Slides points forwards for a `sign` of 1, and back for -1.
    fn apply(&self, points: &mut [Vec2], sign: f32) {
        let lines: Vec<f32> = points.iter().map(|point| point.dot(self.across)).collect();
        let zeros = vec![0.0; points.len()];
        let mut shares = vec![0.0; points.len()];
        self.noise
            .fill_shaped(&lines, &zeros, &mut shares, fill_the_range);
        for (point, share) in points.iter_mut().zip(shares) {
            *point += sign * share * self.slide;
        }
    }
}

/// Perlin noise seldom passes 0.4. This spreads it towards ±1, which it never passes.
#[inline(always)]
fn fill_the_range(noise: f32) -> f32 {
    let spread = 3.0 * noise;
    spread / (1.0 + spread * spread).sqrt()
}
