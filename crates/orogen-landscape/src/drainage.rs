//! Where water goes.
//!
//! It leaves a cell in the true direction of steepest descent, shared between two neighbours as in
//! Tarboton's D∞, so the grid's axes leave no streaks. From a hollow it leaves the way that the
//! flood came in.

use glam::{IVec2, Vec2};
use orogen_core::{Heights, Lattice};
use orogen_work::{Cancel, Cancelled};
use rayon::prelude::*;

use crate::flood::{CELLS_AT_A_TIME, Flood, RING, ring_steps};

pub(crate) struct Drainage {
    /// Every cell, after all that it drains to.
    order: Vec<u32>,
    pub(crate) outflows: Vec<Outflow>,
    /// The number of cells that drain through each.
    pub(crate) areas: Vec<f32>,
}

/// Where one cell drains to. An outlet drains to itself.
#[derive(Clone, Copy)]
pub(crate) struct Outflow {
    to: [u32; 2],
    /// The second receiver's share.
    share: f32,
    /// The metres to the point between the two.
    pub(crate) distance: f32,
}

impl Drainage {
    /// The border and the cells for which `is_outlet` holds are outlets.
    pub(crate) fn new(
        heights: &Heights,
        lattice: Lattice,
        is_outlet: impl Fn(usize) -> bool,
        cancel: Cancel,
    ) -> Result<Self, Cancelled> {
        let flood = Flood::new(heights, is_outlet, cancel)?;
        let outflows = outflows(heights, lattice, &flood, cancel)?;
        let mut drainage = Self {
            order: flood.order,
            outflows,
            areas: Vec::new(),
        };
        let mut areas = vec![1.0; heights.window().area()];
        drainage.downstream(cancel, |cell, outflow| {
            if outflow.main() != cell {
                let area = areas[cell];
                outflow.pass_on(&mut areas, area);
            }
        })?;
        drainage.areas = areas;
        Ok(drainage)
    }

    /// Visits each cell after all that it drains to.
    #[inline]
    pub(crate) fn upstream(
        &self,
        cancel: Cancel,
        mut visit: impl FnMut(usize, Outflow),
    ) -> Result<(), Cancelled> {
        for cells in self.order.chunks(CELLS_AT_A_TIME) {
            cancel.check()?;
            for &cell in cells {
                visit(cell as usize, self.outflows[cell as usize]);
            }
        }
        Ok(())
    }

    /// Visits each cell after all that drain to it.
    #[inline]
    pub(crate) fn downstream(
        &self,
        cancel: Cancel,
        mut visit: impl FnMut(usize, Outflow),
    ) -> Result<(), Cancelled> {
        for cells in self.order.rchunks(CELLS_AT_A_TIME) {
            cancel.check()?;
            for &cell in cells.iter().rev() {
                visit(cell as usize, self.outflows[cell as usize]);
            }
        }
        Ok(())
    }
}

impl Outflow {
    /// The height of the point that it drains to.
    #[inline]
    pub(crate) fn level(self, heights: &[f32]) -> f32 {
        let [first, second] = self.to.map(|cell| heights[cell as usize]);
        first + self.share * (second - first)
    }

    /// Shares `amount` between its receivers.
    #[inline]
    pub(crate) fn pass_on(self, amounts: &mut [f32], amount: f32) {
        amounts[self.to[0] as usize] += (1.0 - self.share) * amount;
        amounts[self.to[1] as usize] += self.share * amount;
    }

    /// The receiver with the larger share.
    #[inline]
    pub(crate) fn main(self) -> usize {
        self.to[usize::from(self.share > 0.5)] as usize
    }
}

fn outflows(
    heights: &Heights,
    lattice: Lattice,
    flood: &Flood,
    cancel: Cancel,
) -> Result<Vec<Outflow>, Cancelled> {
    let ranks = ranks(&flood.order, cancel)?;
    let ring = Ring::new(lattice);
    let values = heights.values();
    let outflow = |(cell, &parent): (usize, &u32)| {
        let over_the_saddle = Outflow {
            to: [parent; 2],
            share: 0.0,
            distance: lattice.spacing().min_element(),
        };
        if parent as usize == cell {
            return over_the_saddle;
        }
        let mut around = [0; 8];
        let mut drops = [0.0; 8];
        for ((other, drop), step) in around.iter_mut().zip(&mut drops).zip(ring.steps) {
            *other = cell.wrapping_add_signed(step);
            // A factor in place of a branch, which the processor could not predict.
            let is_flooded_first = f32::from(ranks[*other] < ranks[cell]);
            *drop = (values[cell] - values[*other]) * is_flooded_first;
        }
        ring.steepest(around, drops).unwrap_or(over_the_saddle)
    };
    let mut outflows = Vec::with_capacity(values.len());
    for parents in flood.parents.chunks(4 * CELLS_AT_A_TIME) {
        cancel.check()?;
        let cells = outflows.len()..outflows.len() + parents.len();
        outflows.par_extend(
            cells
                .into_par_iter()
                .zip(parents)
                .with_min_len(4096)
                .map(outflow),
        );
    }
    Ok(outflows)
}

/// Each cell's place in `order`.
fn ranks(order: &[u32], cancel: Cancel) -> Result<Vec<u32>, Cancelled> {
    let mut ranks = vec![0; order.len()];
    for (rank, &cell) in order.iter().enumerate() {
        if rank.is_multiple_of(CELLS_AT_A_TIME) {
            cancel.check()?;
        }
        ranks[cell as usize] = rank as u32;
    }
    Ok(ranks)
}

/// The eight ways from a cell.
struct Ring {
    steps: [isize; 8],
    /// Metres.
    offsets: [Vec2; 8],
    /// One over each offset's length.
    nearness: [f32; 8],
}

impl Ring {
    fn new(lattice: Lattice) -> Self {
        let offsets = RING.map(|step| IVec2::from(step).as_vec2() * lattice.spacing());
        Self {
            steps: ring_steps(lattice.whole()),
            offsets,
            nearness: offsets.map(Vec2::length_recip),
        }
    }

    /// The steepest way down over the two triangles beside the steepest neighbour.
    #[inline]
    fn steepest(&self, around: [usize; 8], drops: [f32; 8]) -> Option<Outflow> {
        let best = self.steepest_neighbour(drops);
        if drops[best] <= 0.0 {
            return None;
        }
        let [next, previous] = [(best + 1) % 8, (best + 7) % 8];
        let other = if drops[next] > drops[previous] {
            next
        } else {
            previous
        };
        let [axis, diagonal] = if best.is_multiple_of(2) {
            [best, other]
        } else {
            [other, best]
        };
        let (ways, share) = if drops[other] > 0.0 {
            let side_squared = self.offsets[axis].distance_squared(self.offsets[diagonal]);
            let aspect = self.offsets[axis].length_squared() / side_squared;
            let share = aspect * (drops[diagonal] - drops[axis]) / drops[axis];
            ([axis, diagonal], share.clamp(0.0, 1.0))
        } else {
            ([best; 2], f32::from(best == diagonal))
        };
        Some(Outflow {
            to: ways.map(|way| around[way] as u32),
            share,
            distance: self.offsets[axis]
                .lerp(self.offsets[diagonal], share)
                .length(),
        })
    }

    /// Positive floats sort as their bits do. With the way in the lowest three, finding it needs no
    /// branch.
    #[inline]
    fn steepest_neighbour(&self, drops: [f32; 8]) -> usize {
        let key = |way: usize| (drops[way] * self.nearness[way]).to_bits() as i32 & !7 | way as i32;
        let keys: [i32; 8] = std::array::from_fn(key);
        (keys.into_iter().fold(0, i32::max) & 7) as usize
    }
}

#[cfg(test)]
mod tests {
    use glam::UVec2;

    use super::*;

    #[test]
    fn on_a_plane_each_cell_drains_those_straight_above_it() {
        let lattice = Lattice {
            size: Vec2::splat(16.0),
            samples: UVec2::splat(17),
        };
        let plane = Heights::from_fn(lattice.whole(), |at| -(at.y as f32));
        let drainage = Drainage::new(&plane, lattice, |_| false, Cancel::NEVER).unwrap();
        for row in 1..16 {
            assert_eq!(
                drainage.areas[lattice.whole().index(UVec2::new(8, row))],
                row as f32
            );
        }
    }
}
