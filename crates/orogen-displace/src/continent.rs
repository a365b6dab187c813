//! A continent: land masses with bays and islands, ranges in belts, and the plains between them.
//!
//! Each mass has a core, and ends before the ground that is nearer to another. Noise warps that
//! outline, and the sea rises until it leaves the share of land that was asked for. Lengths here
//! are shares of the terrain's mean side.

use glam::{UVec2, Vec2};
use orogen_core::blur::blur;
use orogen_core::{Heights, Lattice};
use orogen_schema::Describe;
use rand::Rng;
use serde::{Deserialize, Serialize};

use crate::perlin::{Octaves, Perlin};
use crate::random::{Random, unit};

const MOST_MASSES: u32 = 12;
/// The default peak is so many times the root of the terrain's longer side, in metres.
const PEAK_BY_SIZE: f32 = 7.0;
/// Each core is the one of so many random places that lies farthest from the others.
const CORE_TRIES: usize = 12;
/// How far outlines are warped, and how far bays and islands reach, for one mass.
const WARP: f32 = 0.4;
const RAGGEDNESS: f32 = 0.55;
/// The least sea along the terrain's edge and between two masses.
const STRAIT: f32 = 0.012;
/// The heights of the lowlands far inland and of the highest uplands, and the depth of the ocean,
/// as shares of the peak.
const LOWLAND: f32 = 0.09;
const UPLAND: f32 = 0.16;
const OCEAN: f32 = 0.3;

/// Land around which the sea lies at 0 m.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(default, deny_unknown_fields)]
pub struct Continent {
    /// The share of the terrain that is land.
    #[schema(within(0.02..=0.75))]
    land: f32,
    /// The height of the highest point.
    #[schema(length(), unset("grows with the terrain"))]
    peak: Option<f32>,
    /// The number of large land masses.
    #[schema(within(1..=MOST_MASSES))]
    masses: u32,
}

impl Default for Continent {
    fn default() -> Self {
        Self {
            land: 0.42,
            peak: None,
            masses: 1,
        }
    }
}

impl Continent {
    /// A control grid on this `lattice`.
    pub fn heights(&self, seed: u64, lattice: Lattice) -> Heights {
        let map = Map::new(seed, lattice);
        let inland = self.inland(&map);
        let mut heights = self.relief(&map, &inland);
        let peak = self
            .peak
            .unwrap_or(PEAK_BY_SIZE * lattice.size.max_element().sqrt());
        let (_, highest) = heights.range();
        for (height, &inland) in heights.values_mut().iter_mut().zip(inland.values()) {
            *height = if inland > 0.0 {
                peak * (*height / highest)
            } else {
                peak * sea_bed(-inland)
            };
        }
        heights
    }

    /// The size of one mass.
    fn scale(&self) -> f32 {
        (self.land / 0.42 / self.masses as f32).sqrt()
    }

    /// About how far each sample lies from the coast: positive on land, and negative at sea.
    fn inland(&self, map: &Map) -> Heights {
        let scale = self.scale();
        let cores = map.cores(self.masses);
        let east = map.noise("east", 0.45 * scale, 3, 0.5);
        let south = map.noise("south", 0.45 * scale, 3, 0.5);
        let bays = map.noise("bays", 0.3 * scale, 6, 0.62);
        let mut rooms = Vec::new();
        let mut scores = Vec::new();
        for (index, &at) in map.points.iter().enumerate() {
            let warped = at + WARP * scale * Vec2::new(east[index], south[index]);
            let distances = cores.iter().map(|core| core.distance(warped));
            let [nearest, second] = distances.fold([f32::MAX; 2], |[nearest, second], distance| {
                [nearest.min(distance), second.min(nearest.max(distance))]
            });
            let to_the_edge = at.min(map.size - at).min_element();
            let room = to_the_edge.min((second - nearest) / 2.0) - STRAIT;
            let squeeze = 0.004 * scale / room.max(1e-4);
            rooms.push(room);
            scores.push(RAGGEDNESS * scale * bays[index] - 0.6 * nearest - squeeze);
        }
        let mut sorted = scores.clone();
        sorted.sort_by(f32::total_cmp);
        let sea = sorted[((1.0 - self.land) * (sorted.len() - 1) as f32) as usize];
        let inland = scores
            .iter()
            .zip(rooms)
            .map(|(score, room)| (score - sea).min(room));
        Heights::new(map.lattice.whole(), inland.collect())
    }

    /// The land's heights, of which the highest is about 1.
    fn relief(&self, map: &Map, inland: &Heights) -> Heights {
        let scale = self.scale().max(0.5);
        let whole = inland.window();
        let is_land = Heights::from_fn(whole, |at| f32::from(inland.at(at) > 0.0));
        let cells = map.lattice.cells().as_vec2() / map.size;
        let surrounded = blur(&is_land, whole, 0.22 * scale * cells);
        let sutures = map.noise("sutures", 0.55 * scale, 3, 0.3);
        let vigour = map.noise("vigour", 0.4 * scale, 2, 0.5);
        let massifs = map.noise("massifs", 0.05 * scale, 3, 0.6);
        let uplands = map.noise("uplands", 0.22 * scale, 4, 0.5);
        // Belts follow a contour of the noise, and this one crosses the land.
        let mut on_land: Vec<f32> = sutures
            .iter()
            .zip(inland.values())
            .filter(|(_, inland)| **inland > 0.0)
            .map(|(noise, _)| *noise)
            .collect();
        on_land.sort_by(f32::total_cmp);
        let contour = on_land.get(on_land.len() / 3).copied().unwrap_or(0.0);

        let height = |at: UVec2| {
            let index = whole.index(at);
            let inland = inland.at(at).max(0.0) / scale;
            let coastal = inland / (inland + 0.03);
            let interior = surrounded.at(at) * surrounded.at(at);
            let lowland = LOWLAND * (0.1 + 0.9 * interior * interior);
            let across = (sutures[index] - contour) / 0.06;
            let belt = bell(across) + 0.35 * bell(1.8 * (across - 1.5));
            let range = belt * (0.55 + 2.5 * vigour[index]).clamp(0.0, 1.0);
            let upland = UPLAND * (5.0 * uplands[index] - 0.3).clamp(0.0, 1.0);
            let ruggedness = (0.8 + 1.3 * massifs[index]).max(0.1);
            coastal * (lowland + (range + upland) * ruggedness)
        };
        Heights::from_fn(whole, height)
    }
}

fn bell(across: f32) -> f32 {
    libm::expf(-across * across)
}

/// A shelf, and then the slope to the ocean's floor, as a share of the peak.
fn sea_bed(offshore: f32) -> f32 {
    let beyond = (offshore / 0.1) * (offshore / 0.1);
    -0.02 * offshore / (offshore + 0.01) - OCEAN * beyond / (1.0 + beyond)
}

/// The points of the control grid, in shares of its mean side.
struct Map {
    seed: u64,
    lattice: Lattice,
    size: Vec2,
    points: Vec<Vec2>,
}

impl Map {
    fn new(seed: u64, lattice: Lattice) -> Self {
        let side = lattice.size.element_product().sqrt();
        let samples = lattice.whole().samples();
        Self {
            seed,
            lattice,
            size: lattice.size / side,
            points: samples.map(|at| lattice.position(at) / side).collect(),
        }
    }

    fn noise(&self, purpose: &str, wavelength: f32, count: u32, gain: f32) -> Vec<f32> {
        let octaves = Octaves {
            wavelength,
            count,
            gain,
        };
        let random = Random::new(self.seed, &format!("continent {purpose}"));
        let (xs, zs): (Vec<f32>, Vec<f32>) = self.points.iter().map(|at| (at.x, at.y)).unzip();
        let mut values = vec![0.0; xs.len()];
        Perlin::new(&random, octaves).fill(&xs, &zs, &mut values);
        values
    }

    /// So many places that keep from each other and from the edge, by Mitchell's best candidate.
    fn cores(&self, count: u32) -> Vec<Vec2> {
        let mut rng = Random::new(self.seed, "continent cores").at(0, 0);
        let mut candidate = || self.size * Vec2::new(unit(rng.next_u32()), unit(rng.next_u32()));
        // The first ones must leave room for the rest.
        let enough = 1.0 / (count as f32).sqrt();
        let mut cores: Vec<Vec2> = Vec::new();
        for _ in 0..count {
            let room = |at: Vec2| {
                let to_the_edge = at.min(self.size - at).min_element();
                let others = cores.iter().map(|core| core.distance(at));
                others.fold(enough.min(3.0 * to_the_edge), f32::min)
            };
            let candidates = (0..CORE_TRIES).map(|_| candidate());
            let best = candidates.max_by(|&a, &b| room(a).total_cmp(&room(b)));
            cores.extend(best);
        }
        cores
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LATTICE: Lattice = Lattice {
        size: Vec2::splat(200_000.0),
        samples: UVec2::splat(129),
    };

    /// The number of samples in each piece of land.
    fn pieces(heights: &Heights) -> Vec<usize> {
        let mut is_left: Vec<bool> = heights.values().iter().map(|&it| it > 0.0).collect();
        let mut sizes = Vec::new();
        while let Some(first) = is_left.iter().position(|&is_left| is_left) {
            let (mut open, mut size) = (vec![first], 0);
            while let Some(cell) = open.pop() {
                if std::mem::take(&mut is_left[cell]) {
                    size += 1;
                    open.extend([cell - 1, cell + 1, cell - 129, cell + 129]);
                }
            }
            sizes.push(size);
        }
        sizes
    }

    #[test]
    fn it_has_the_land_the_peak_and_the_masses_that_were_asked_for() {
        for seed in 0..12 {
            let (land, masses) = [(0.42, 1), (0.7, 1), (0.3, 3), (0.5, 2), (0.2, 5)][seed % 5];
            let peak = Some(2500.0);
            let heights = Continent { land, peak, masses }.heights(seed as u64, LATTICE);
            assert_eq!(heights.range().1, 2500.0);
            let pieces = pieces(&heights);
            let total: usize = pieces.iter().sum();
            assert!(
                (total as f32 / (129.0 * 129.0) - land).abs() < 0.005,
                "{seed}"
            );
            let is_large = |&&size: &&usize| 5 * size * masses as usize > total;
            assert_eq!(
                pieces.iter().filter(is_large).count() as u32,
                masses,
                "{seed}: {pieces:?}"
            );
        }
    }

    #[test]
    fn most_land_is_low_and_each_seed_has_another_coast() {
        let [one, other] = [1, 2].map(|seed| Continent::default().heights(seed, LATTICE));
        let count = |above: f32| one.values().iter().filter(|&&it| it > above).count();
        assert!(2 * count(one.range().1 / 5.0) < count(0.0));
        let pairs = one.values().iter().zip(other.values());
        let differing = pairs.filter(|(a, b)| (**a > 0.0) != (**b > 0.0)).count();
        assert!(differing > 129 * 129 / 10);
    }
}
