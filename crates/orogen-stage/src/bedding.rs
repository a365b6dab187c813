//! Beds of rock, which `Strata` cuts into the ground and crags keep to.

use glam::Vec2;
use orogen_displace::{Random, unit};
use orogen_mask::mix;
use rand::Rng;
use serde::Serialize;

/// A sequence of beds, which repeats upwards.
#[derive(Debug, Serialize)]
pub struct Bedding {
    thickness: f32,
    /// The metres that beds sink for each metre along X and Z.
    dip: Vec2,
    beds: Vec<Bed>,
}

/// Soft rock under a hard cap. Its heights are in average beds.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Bed {
    /// Where it starts.
    pub base: f32,
    /// Where the next does.
    pub top: f32,
    /// The share of it that is hard.
    pub cap: f32,
}

impl Bedding {
    /// The beds repeat after so many.
    pub const BEDS: usize = 64;

    /// Many thin beds and a few thick ones, of `thickness` metres on average. `hardness` is the cap of
    /// the hardest.
    pub fn new(random: &Random, thickness: f32, hardness: f32, dip: Vec2) -> Self {
        let mut rng = random.at(0, 0);
        let mut beds = Vec::new();
        let mut base = 0.0;
        for _ in 0..Self::BEDS {
            let size = unit(rng.next_u32());
            let top = base + mix(0.35, 2.3, size * size);
            let cap = hardness * mix(0.3, 1.0, unit(rng.next_u32()).sqrt());
            beds.push(Bed { base, top, cap });
            base = top;
        }
        for bed in &mut beds {
            bed.base = bed.base / base * Self::BEDS as f32;
            bed.top = bed.top / base * Self::BEDS as f32;
        }
        Self {
            thickness,
            dip,
            beds,
        }
    }

    /// The metres of an average bed.
    pub fn thickness(&self) -> f32 {
        self.thickness
    }

    /// The number of the bed at a height, and that height in average beds.
    #[inline]
    pub fn locate(&self, at: Vec2, height: f32) -> (usize, f32) {
        let level = ((height + self.dip.dot(at)) / self.thickness).rem_euclid(Self::BEDS as f32);
        let index = self.beds.partition_point(|bed| bed.top <= level);
        (index.min(Self::BEDS - 1), level)
    }

    /// The one with this number.
    #[inline]
    pub fn bed(&self, index: usize) -> Bed {
        self.beds[index]
    }
}
