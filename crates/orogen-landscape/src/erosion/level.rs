//! The erosion of one level.

use orogen_core::{Heights, Lattice};
use orogen_displace::{Random, unit};
use orogen_mask::Weights;
use orogen_stage::in_bands;
use orogen_work::{Cancel, Cancelled};

use super::rates::Rates;
use super::{river, talus};
use crate::drainage::Drainage;
use crate::grids::{blurred, tabulate};

/// A level takes this many steps over its cells a side, within `STEPS`: fine levels cost most and
/// have least to do.
const EFFORT: f32 = 3600.0;
const STEPS: (f32, f32) = (4.0, 16.0);
/// The bumps that water is routed over: their radius and size in cells, and the weight of those
/// that stay put.
const BUMP_RADIUS: f32 = 2.5;
const BUMP_SIZE: f32 = 11.0;
const LASTING_BUMPS: f32 = 0.7;
/// The least and greatest radius in cells over which lost ground is given back, and the share that
/// is.
const UPLIFT_RADIUS: (f32, f32) = (3.0, 9.0);
const UPLIFT: f32 = 0.7;
/// The depths in cells that the wear and deposit maps show as one half.
const HALF_WORN: f32 = 4.0;
const HALF_SETTLED: f32 = 0.15;
/// What the maps keep of each coarser level.
const MEMORY: f32 = 0.7;

/// A whole grid, and the maps of what has happened to it.
pub(super) struct Ground {
    pub(super) heights: Heights,
    pub(super) flow: Heights,
    pub(super) wear: Heights,
    pub(super) deposit: Heights,
}

/// What acts on every level.
pub(super) struct Forces {
    pub(super) seed: u64,
    pub(super) strength: f32,
    /// The steepest slope that stands, as a rise for each metre.
    pub(super) talus: f32,
    pub(super) sea: f32,
    pub(super) hardness: Option<Weights>,
}

impl Forces {
    /// Erodes `ground`, whose samples lie on `lattice`.
    pub(super) fn erode(
        &self,
        ground: &mut Ground,
        lattice: Lattice,
        cancel: Cancel,
    ) -> Result<(), Cancelled> {
        let whole = lattice.whole();
        let heights = &mut ground.heights;
        let design = heights.clone();
        let softness = self.softness(heights, lattice, cancel)?;
        let rates = Rates {
            strength: self.strength,
            talus: self.talus,
            cell: lattice.spacing().min_element(),
            softness: softness.values(),
        };
        let random = Random::new(self.seed, &format!("erosion {}", whole.area()));
        let mut worn = Heights::filled(whole, 0.0);
        let mut settled = Heights::filled(whole, 0.0);

        let steps = (EFFORT / (whole.area() as f32).sqrt()).clamp(STEPS.0, STEPS.1) as u32;
        for step in 0..steps {
            let ruffled = ruffled(heights, lattice, &random, step, cancel)?;
            let drainage = self.drainage(&ruffled, lattice, cancel)?;
            drop(ruffled);
            let sediment = river::incise(heights, &mut worn, &drainage, rates, cancel)?;
            *heights = talus::slid(heights, lattice, rates, cancel)?;
            river::deposit(heights, &mut settled, &sediment, rates, cancel)?;
            if step + 1 < steps {
                uplift(heights, &design, rates.softness, cancel)?;
            }
        }

        let drainage = self.drainage(heights, lattice, cancel)?;
        river::breach_hollows(heights, &drainage, rates, cancel)?;
        river::fill_hollows(heights, &mut settled, &drainage, rates, cancel)?;

        let most = libm::log2f(whole.area() as f32);
        ground.flow = tabulate(whole, cancel, |at| {
            libm::log2f(drainage.areas[whole.index(at)]) / most
        })?;
        record(&mut ground.wear, &worn, HALF_WORN * rates.cell);
        record(&mut ground.deposit, &settled, HALF_SETTLED * rates.cell);
        Ok(())
    }

    fn drainage(
        &self,
        heights: &Heights,
        lattice: Lattice,
        cancel: Cancel,
    ) -> Result<Drainage, Cancelled> {
        Drainage::new(
            heights,
            lattice,
            |cell| heights.values()[cell] <= self.sea,
            cancel,
        )
    }

    fn softness(
        &self,
        heights: &Heights,
        lattice: Lattice,
        cancel: Cancel,
    ) -> Result<Heights, Cancelled> {
        in_bands(lattice.whole(), cancel, |band| {
            let hardness = match &self.hardness {
                Some(mask) => mask.of_window(heights, lattice, band),
                None => Heights::filled(band, 0.0),
            };
            Heights::from_fn(band, |at| {
                if heights.at(at) > self.sea {
                    1.0 - hardness.at(at)
                } else {
                    0.0
                }
            })
        })
    }
}

/// The ground with bumps in proportion to its slope. Water finds other ways over them at each step,
/// and so cannot settle into the grid's lines.
fn ruffled(
    heights: &Heights,
    lattice: Lattice,
    random: &Random,
    step: u32,
    cancel: Cancel,
) -> Result<Heights, Cancelled> {
    let whole = lattice.whole();
    let noise = in_bands(whole, cancel, |band| {
        let first = whole.index(band.start) as u64;
        let mut noise = Heights::filled(band, 0.0);
        let values = noise.values_mut();
        random.for_each(u64::from(step) + 1, first, values, |bump, word| {
            *bump = unit(word) - 0.5
        });
        random.for_each(0, first, values, |bump, word| {
            *bump += LASTING_BUMPS * (unit(word) - 0.5)
        });
        noise
    })?;
    let bumps = blurred(&noise, BUMP_RADIUS, cancel)?;
    let spacing = lattice.spacing();
    let size = BUMP_SIZE * spacing.min_element();
    tabulate(whole, cancel, |at| {
        heights.at(at) + size * heights.gradient(at, spacing).length() * bumps.at(at)
    })
}

/// Gives back what the ground has lost on average, so that ridges rise as valleys sink and the
/// design holds.
fn uplift(
    heights: &mut Heights,
    design: &Heights,
    softness: &[f32],
    cancel: Cancel,
) -> Result<(), Cancelled> {
    let whole = heights.window();
    let lost = tabulate(whole, cancel, |at| design.at(at) - heights.at(at))?;
    let radius = (whole.end.max_element() as f32 / 8.0).clamp(UPLIFT_RADIUS.0, UPLIFT_RADIUS.1);
    let lift = blurred(&lost, radius, cancel)?;
    for ((height, lift), softness) in heights
        .values_mut()
        .iter_mut()
        .zip(lift.values())
        .zip(softness)
    {
        *height += UPLIFT * softness * lift;
    }
    Ok(())
}

/// Adds a level's metres to a map that runs from 0 to 1, and lets the coarser levels' fade.
fn record(map: &mut Heights, metres: &Heights, half: f32) {
    for (value, &metres) in map.values_mut().iter_mut().zip(metres.values()) {
        *value = 1.0 - (1.0 - MEMORY * value.clamp(0.0, 1.0)) * half / (half + metres);
    }
}

#[cfg(test)]
mod tests {
    use glam::{UVec2, Vec2};

    use super::*;

    const LATTICE: Lattice = Lattice {
        size: Vec2::splat(640.0),
        samples: UVec2::splat(65),
    };
    const FLOOR: u32 = 32;

    /// A V-shaped valley that falls gently to the south, with its floor in the middle column.
    fn eroded_valley() -> Ground {
        let height = |at: UVec2| 5.0 * at.x.abs_diff(FLOOR) as f32 - 0.3 * at.y as f32;
        let blank = || Heights::filled(LATTICE.whole(), 0.0);
        let mut ground = Ground {
            heights: Heights::from_fn(LATTICE.whole(), height),
            flow: blank(),
            wear: blank(),
            deposit: blank(),
        };
        let forces = Forces {
            seed: 1,
            strength: 0.5,
            talus: 0.9,
            sea: f32::NEG_INFINITY,
            hardness: None,
        };
        forces.erode(&mut ground, LATTICE, Cancel::NEVER).unwrap();
        ground
    }

    fn column_mean(map: &Heights, column: u32) -> f32 {
        (8..56)
            .map(|row| map.at(UVec2::new(column, row)))
            .sum::<f32>()
            / 48.0
    }

    #[test]
    fn flow_gathers_on_the_floor_of_a_valley_and_counts_the_cells_upstream() {
        let flow = eroded_valley().flow;
        let cells = |at: UVec2| (LATTICE.whole().area() as f32).powf(flow.at(at));
        for row in [20, 40, 60] {
            let across = (FLOOR - 4..=FLOOR + 4).map(|column| cells(UVec2::new(column, row)));
            let share_of_upstream = across.fold(0.0, f32::max) / (63 * row) as f32;
            assert!(
                (0.5..1.1).contains(&share_of_upstream),
                "{row}: {share_of_upstream}"
            );
        }
        assert!(column_mean(&flow, 4) < 0.25);
    }

    #[test]
    fn wear_grows_down_the_sides_of_a_valley_with_the_water() {
        let wear = eroded_valley().wear;
        assert!(column_mean(&wear, 2) < column_mean(&wear, 18));
        assert!(column_mean(&wear, 62) < column_mean(&wear, 46));
    }

    #[test]
    fn sediment_settles_on_the_floor_of_a_valley_and_not_on_its_sides() {
        let deposit = eroded_valley().deposit;
        let [floor, side] = [FLOOR, 8].map(|column| column_mean(&deposit, column));
        assert!(
            floor > 0.5 && side < floor / 2.0,
            "{floor} on the floor, {side} on the side"
        );
    }
}
