//! The way that water takes over the coarse lattice, and the area that each cell drains.
//!
//! A cell drains to one lower neighbour, or out of a hollow the way that the flood came in. Noise
//! sways the choice between neighbours, so that on an even slope no way keeps to the lattice's
//! axes, and ways meet.

use glam::{IVec2, Vec2};
use orogen_core::Heights;
use orogen_displace::{Octaves, Perlin, Random, unit};
use orogen_work::{Cancel, Cancelled};
use rayon::prelude::*;

use super::basin::{Basin, dug};
use super::sampler::Coarse;
use crate::flood::{Flood, RING, ring_steps};

/// The wavelength of the noise, in cells.
const WAVELENGTH: f32 = 20.0;
/// The noise's pull as a share of the slope's: its smooth part, and that which differs by cell.
const SWAY: f32 = 0.9;
const DITHER: f32 = 0.45;
/// About the grade of the swells that give level ground a way down.
const SWELL: f32 = 0.002;

pub(super) struct Catchments {
    /// Where each cell's lowest ground lies.
    pub(super) points: Vec<Vec2>,
    /// The size of a cell, in metres.
    pub(super) cell: Vec2,
    /// The square metres that drain through each cell.
    pub(super) areas: Vec<f32>,
    /// The cell that each drains to. One in the sea or on the edge drains to itself.
    receivers: Vec<u32>,
    /// Every cell, after the one that it drains to.
    order: Vec<u32>,
}

impl Catchments {
    pub(super) fn new(
        coarse: Coarse,
        basins: &[Basin],
        sea_level: Option<f32>,
        seed: u64,
        cancel: Cancel,
    ) -> Result<Self, Cancelled> {
        let Coarse {
            mut heights,
            points,
            cell,
        } = coarse;
        let noise = |purpose| noise(&points, cell, Random::new(seed, purpose));
        let swells = noise("swells");
        let swell = SWELL * WAVELENGTH * cell.max_element();
        let lower = |(index, height): (usize, &mut f32)| {
            let at = points[index];
            let ground = dug(basins.iter(), at, *height);
            *height = ground + swell * swells[index];
            sea_level.is_some_and(|sea| ground < sea)
                && basins.iter().all(|basin| basin.lake.outside(at) > 0.0)
        };
        let cells = heights.values_mut().par_iter_mut().enumerate();
        let is_sea: Vec<bool> = cells.map(lower).collect();

        let flood = Flood::new(&heights, |index| is_sea[index], cancel)?;
        let mut pulls = [noise("sway east"), noise("sway south")];
        for (stream, pull) in (0..).zip(&mut pulls) {
            cancel.check()?;
            Random::new(seed, "dither").for_each(stream, 0, pull, |pull, word| {
                *pull = SWAY * *pull + DITHER * (unit(word) - 0.5);
            });
        }
        let receivers = receivers(&heights, &flood, &pulls, cell);
        cancel.check()?;
        Ok(Self {
            areas: areas(&flood.order, &receivers, cell.element_product()),
            points,
            cell,
            receivers,
            order: flood.order,
        })
    }

    /// The cells from `first` down to the sea or the edge.
    pub(super) fn way_down(&self, first: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(first), |&cell| {
            let next = self.receivers[cell] as usize;
            (next != cell).then_some(next)
        })
    }

    /// The cells where the drained area first reaches `catchment`, the farthest from a mouth first.
    pub(super) fn sources(&self, catchment: f32) -> Vec<usize> {
        let mut lengths = vec![0u32; self.areas.len()];
        let mut is_fed = vec![false; self.areas.len()];
        let mut sources = Vec::new();
        for cell in self.order.iter().map(|&cell| cell as usize) {
            let receiver = self.receivers[cell] as usize;
            if receiver != cell && self.areas[cell] >= catchment {
                lengths[cell] = lengths[receiver] + 1;
                is_fed[receiver] = true;
                sources.push(cell);
            }
        }
        sources.retain(|&cell| !is_fed[cell]);
        sources.sort_by_key(|&cell| std::cmp::Reverse(lengths[cell]));
        sources
    }

    /// The cell of a lake that drains most, or the nearest to a lake that holds none.
    pub(super) fn outflow(&self, basin: &Basin) -> usize {
        let mut best = (f32::INFINITY, 0.0, 0);
        let center = basin.lake.bounds().center();
        for (cell, (&at, &area)) in self.points.iter().zip(&self.areas).enumerate() {
            let is_inside = basin.lake.outside(at) < 0.0;
            let distance = if is_inside { 0.0 } else { at.distance(center) };
            if (distance, -area, cell) < best {
                best = (distance, -area, cell);
            }
        }
        best.2
    }
}

fn noise(points: &[Vec2], cell: Vec2, random: Random) -> Vec<f32> {
    let octaves = Octaves {
        wavelength: WAVELENGTH * cell.max_element(),
        count: 2,
        gain: 0.5,
    };
    let (xs, zs): (Vec<f32>, Vec<f32>) = points.iter().map(|at| (at.x, at.y)).unzip();
    let mut values = vec![0.0; points.len()];
    Perlin::new(&random, octaves).fill(&xs, &zs, &mut values);
    values
}

fn receivers(heights: &Heights, flood: &Flood, pulls: &[Vec<f32>; 2], cell: Vec2) -> Vec<u32> {
    let mut ranks = vec![0; flood.order.len()];
    for (rank, &index) in (0u32..).zip(&flood.order) {
        ranks[index as usize] = rank;
    }
    let steps = ring_steps(heights.window());
    let offsets = RING.map(|step| IVec2::from(step).as_vec2() * cell);
    let directions = offsets.map(Vec2::normalize);
    let lengths = offsets.map(Vec2::length);
    let heights = heights.values();
    let receiver = |(index, &parent): (usize, &u32)| {
        if parent as usize == index {
            return parent;
        }
        let around = steps.map(|step| index.wrapping_add_signed(step));
        let grades: [f32; 8] =
            std::array::from_fn(|way| (heights[index] - heights[around[way]]) / lengths[way]);
        let steepest = grades.into_iter().fold(0.0, f32::max);
        let pull = steepest * Vec2::new(pulls[0][index], pulls[1][index]);
        let mut best = (f32::NEG_INFINITY, parent);
        for way in 0..8 {
            let appeal = grades[way] + pull.dot(directions[way]);
            if grades[way] > 0.0 && ranks[around[way]] < ranks[index] && appeal > best.0 {
                best = (appeal, around[way] as u32);
            }
        }
        best.1
    };
    flood.parents.par_iter().enumerate().map(receiver).collect()
}

fn areas(order: &[u32], receivers: &[u32], cell_area: f32) -> Vec<f32> {
    let mut counts = vec![1u32; order.len()];
    for &cell in order.iter().rev() {
        let receiver = receivers[cell as usize];
        if receiver != cell {
            counts[receiver as usize] += counts[cell as usize];
        }
    }
    let area = |count: u32| count as f32 * cell_area;
    counts.into_iter().map(area).collect()
}
