//! The pattern of crags: beds, each broken by joints into the cells of a Voronoi diagram.

use std::sync::Arc;

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};
use orogen_displace::{Octaves, Perlin, Random, unit};
use orogen_mask::mix;
use orogen_stage::{Bed, Bedding};
use serde::Serialize;

use crate::ramp;

/// The thickness of an average bed without `Strata`, and the width of a block, in depths.
const BED_DEPTHS: f32 = 2.0;
const BLOCK_DEPTHS: f32 = 2.6;
/// The hard share of such a bed.
const HARDNESS: f32 = 0.8;
/// The least voxels across either.
const LEAST_VOXELS: f32 = 4.5;

// The shares of the depth that each feature takes.
const OF_BLOCKS: f32 = 0.5;
const OF_BUTTRESSES: f32 = 0.9;
const OF_CAPS: f32 = 0.35;
const OF_JOINTS: f32 = 0.3;

#[derive(Debug, Serialize)]
pub(crate) struct Blocks {
    bedding: Arc<Bedding>,
    /// The metres across a block.
    width: f32,
    /// The metres over which one block or bed gives way to the next. Any less would alias.
    softness: f32,
    buttresses: Perlin,
    /// Bends the beds of crags that follow no `Strata`, by up to so many metres.
    folding: f32,
    salt: u32,
}

impl Blocks {
    pub(crate) fn new(
        random: &Random,
        depth: f32,
        strata: Option<Arc<Bedding>>,
        voxel: f32,
    ) -> Self {
        let size = |depths: f32| (depths * depth).max(LEAST_VOXELS * voxel);
        let scales = Octaves {
            wavelength: 5.0 * size(BLOCK_DEPTHS),
            count: 2,
            gain: 0.5,
        };
        let own = || Bedding::new(random, size(BED_DEPTHS), HARDNESS, Vec2::new(0.11, 0.07));
        Self {
            folding: strata.as_ref().map_or(2.0 * size(BED_DEPTHS), |_| 0.0),
            bedding: strata.unwrap_or_else(|| Arc::new(own())),
            width: size(BLOCK_DEPTHS),
            softness: 0.8 * voxel,
            buttresses: Perlin::new(random, scales),
            salt: random.word(),
        }
    }

    /// What varies slowly over a face, at a place from above.
    pub(crate) fn swell(&self, at: Vec2) -> f32 {
        self.buttresses.in_space(Vec3::new(at.x, 0.0, at.y))
    }

    /// From -1 to 1, how far a point of a face stands out.
    pub(crate) fn relief(&self, at: Vec3, swell: f32) -> f32 {
        let bedding = &self.bedding;
        let (index, level) = bedding.locate(at.xz(), at.y + self.folding * swell);
        let bed = bedding.bed(index);
        let own = self.of_bed(index, bed, level, at.xz());
        // Near its top or its base, it gives way to the next bed.
        let [over_base, under_top] = [level - bed.base, bed.top - level];
        let apart = over_base.min(under_top) * bedding.thickness();
        let mut relief = own;
        if apart < self.softness {
            let (other, at_top) = if over_base < under_top {
                (index + Bedding::BEDS - 1, true)
            } else {
                (index + 1, false)
            };
            let other = other % Bedding::BEDS;
            let bed = bedding.bed(other);
            let edge = if at_top { bed.top } else { bed.base };
            let theirs = self.of_bed(other, bed, edge, at.xz());
            relief = mix(theirs, own, 0.5 + 0.5 * apart / self.softness);
        }
        (relief + OF_BUTTRESSES * swell).clamp(-1.0, 1.0)
    }

    /// A bed's hard cap stands out over its soft foot.
    fn of_bed(&self, index: usize, bed: Bed, level: f32, at: Vec2) -> f32 {
        let up = (level - bed.base) / (bed.top - bed.base);
        let cap = OF_CAPS * (2.0 * ramp(up, -0.1, 1.1 - bed.cap) - 1.3);
        let salt = hash(self.salt ^ index as u32);
        let shift = Vec2::new(unit(salt), unit(hash(salt)));
        let [nearest, second] = nearest_sites(at / self.width + shift, salt);
        let from_joint = (second.0 - nearest.0) * self.width / 2.0;
        let inside = (from_joint / self.softness).min(1.0);
        let stand = mix(second.1, nearest.1, 0.5 + 0.5 * inside);
        cap + OF_BLOCKS * stand - OF_JOINTS * (1.0 - inside)
    }
}

/// The distances to the two nearest sites of a jittered lattice, and their values from -1 to 1.
fn nearest_sites(at: Vec2, salt: u32) -> [(f32, f32); 2] {
    let own = at.floor().as_ivec2();
    let mut found = [(f32::MAX, 0); 2];
    for step in 0..9 {
        let cell = own + IVec2::new(step % 3, step / 3) - 1;
        let word = hash(hash(salt ^ cell.x as u32) ^ cell.y as u32);
        let jitter = Vec2::new(unit(word), unit(word << 12));
        let site = (at.distance_squared(cell.as_vec2() + jitter), word);
        if site.0 < found[0].0 {
            found = [site, found[0]];
        } else if site.0 < found[1].0 {
            found[1] = site;
        }
    }
    found.map(|(squared, word)| (squared.sqrt(), 2.0 * unit(word << 24) - 1.0))
}

fn hash(word: u32) -> u32 {
    let word = (word ^ word >> 16).wrapping_mul(0x21f0_aaad);
    let word = (word ^ word >> 15).wrapping_mul(0x735a_2d97);
    word ^ word >> 15
}
