//! Woods and glades: the part of the ground on which a rule's placements gather.

use glam::Vec2;
use orogen_displace::{Octaves, Perlin, Random};
use orogen_mask::fade;
use orogen_schema::Describe;
use serde::{Deserialize, Serialize};

const OCTAVES: u32 = 4;
const GAIN: f32 = 0.45;
/// The standard deviation of noise with those octaves.
const SPREAD: f32 = 0.12;
/// The share of the woods, or of the glades if there is less of those, in which trees thin out.
const FRINGE: f32 = 0.4;

/// Gathers placements into patches.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields)]
pub(super) struct Clump {
    /// About the metres across a patch.
    #[schema(length())]
    size: f32,
    /// The share of the ground that the patches cover.
    #[serde(default = "default_cover")]
    #[schema(within(0.01..=1.0))]
    pub(super) cover: f32,
}

fn default_cover() -> f32 {
    0.5
}

impl Clump {
    /// Rules with clumps of one size share their patches, as the trees of a wood do.
    pub(super) fn fit(self, seed: u64) -> ClumpField {
        let octaves = Octaves {
            wavelength: 1.5 * self.size,
            count: OCTAVES,
            gain: GAIN,
        };
        ClumpField {
            noise: Perlin::new(&Random::new(seed, "scatter clumps"), octaves),
            cover: self.cover,
        }
    }
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct ClumpField {
    noise: Perlin,
    cover: f32,
}

impl ClumpField {
    pub(super) fn at(&self, at: Vec2) -> ClumpSample {
        let mut noise = [0.0];
        self.noise.fill(&[at.x], &[at.y], &mut noise);
        // The noise is about normal, so this is evenly spread from 0 to 1.
        let rank = 0.5 + 0.5 * libm::erff(noise[0] / (SPREAD * std::f32::consts::SQRT_2));
        ClumpSample {
            outside: rank - self.cover,
            fringe: FRINGE * self.cover.min(1.0 - self.cover),
        }
    }
}

/// Where a point lies among the patches, in shares of all the ground.
#[derive(Clone, Copy)]
pub(super) struct ClumpSample {
    /// How far it lies out in a glade. It is negative within a patch.
    outside: f32,
    /// The width over which a patch thins out.
    fringe: f32,
}

impl ClumpSample {
    /// 1 within a patch and 0 in a glade. Its mean is the cover.
    pub(super) fn weight(self) -> f32 {
        self.fading(-0.5, 0.5)
    }

    /// 1 in the heart of a patch, and 0 where its last trees stand.
    pub(super) fn depth(self) -> f32 {
        self.fading(-1.25, 0.5)
    }

    /// As [`Self::weight`], but reaching some way into the glade.
    pub(super) fn surroundings(self) -> f32 {
        self.fading(-0.75, 1.0)
    }

    /// Eases from 1 to 0 between two places, counted in fringes from the patch's outline.
    fn fading(self, from: f32, to: f32) -> f32 {
        fade(self.outside - from * self.fringe, (to - from) * self.fringe)
    }
}
