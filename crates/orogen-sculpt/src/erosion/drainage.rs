//! Where water goes.
//!
//! Barnes's priority flood visits the ground from its outlets upwards. It enters a hollow over the
//! lowest saddle, which gives the hollow its way out. Water leaves a cell in the true direction of
//! steepest descent, shared between two neighbours as in Tarboton's D∞, so the grid's axes leave no streaks.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::{IVec2, UVec2, Vec2};
use orogen_core::{Heights, Lattice, Window};
use rayon::prelude::*;

/// A cell's neighbours in turn, with those along an axis at the even places.
const RING: [[i32; 2]; 8] = [
    [1, 0],
    [1, 1],
    [0, 1],
    [-1, 1],
    [-1, 0],
    [-1, -1],
    [0, -1],
    [1, -1],
];
const UNSEEN: u32 = u32::MAX;

pub(super) struct Drainage {
    /// Every cell, after all that it drains to.
    pub(super) order: Vec<u32>,
    pub(super) outflows: Vec<Outflow>,
    /// The number of cells that drain through each.
    pub(super) areas: Vec<f32>,
}

/// Where one cell drains to. An outlet drains to itself.
#[derive(Clone, Copy)]
pub(super) struct Outflow {
    pub(super) to: [u32; 2],
    /// The second receiver's share.
    pub(super) share: f32,
    /// The metres to the point between the two.
    pub(super) distance: f32,
}

impl Outflow {
    #[inline]
    pub(super) fn level(self, heights: &[f32]) -> f32 {
        let [first, second] = self.to.map(|cell| heights[cell as usize]);
        first + self.share * (second - first)
    }

    #[inline]
    pub(super) fn pass_on(self, amounts: &mut [f32], amount: f32) {
        amounts[self.to[0] as usize] += (1.0 - self.share) * amount;
        amounts[self.to[1] as usize] += self.share * amount;
    }

    /// The receiver with the larger share.
    #[inline]
    pub(super) fn main(self) -> usize {
        self.to[usize::from(self.share > 0.5)] as usize
    }
}

impl Drainage {
    /// The border and all that lies at or below `sea` are outlets.
    pub(super) fn new(heights: &Heights, lattice: Lattice, sea: f32) -> Self {
        let (whole, values) = (heights.window(), heights.values());
        let steps = RING.map(|[x, z]| x as isize + z as isize * whole.width() as isize);
        let (order, parents) = flood(values, whole, steps, sea);
        let mut ranks = vec![0; order.len()];
        (0..)
            .zip(&order)
            .for_each(|(rank, &cell)| ranks[cell as usize] = rank);

        let offsets = RING.map(|step| IVec2::from(step).as_vec2() * lattice.spacing());
        let nearness = offsets.map(Vec2::length_recip);
        let outflow = |(cell, &parent): (usize, &u32)| {
            let over_the_saddle = Outflow {
                to: [parent; 2],
                share: 0.0,
                distance: lattice.spacing().min_element(),
            };
            if parent as usize == cell {
                return over_the_saddle;
            }
            let (mut around, mut drops) = ([0; 8], [0.0; 8]);
            for ((other, drop), step) in around.iter_mut().zip(&mut drops).zip(steps) {
                *other = cell.wrapping_add_signed(step);
                *drop = (values[cell] - values[*other]) * f32::from(ranks[*other] < ranks[cell]);
            }
            steepest(around, drops, &offsets, &nearness).unwrap_or(over_the_saddle)
        };
        let outflows: Vec<Outflow> = parents
            .par_iter()
            .enumerate()
            .with_min_len(4096)
            .map(outflow)
            .collect();

        let mut areas = vec![1.0; order.len()];
        for &cell in order
            .iter()
            .rev()
            .filter(|&&cell| parents[cell as usize] != cell)
        {
            let area = areas[cell as usize];
            outflows[cell as usize].pass_on(&mut areas, area);
        }
        Self {
            order,
            outflows,
            areas,
        }
    }
}

/// The cells in the order that the flood reaches them, and the cell that it reached each from.
fn flood(heights: &[f32], whole: Window, steps: [isize; 8], sea: f32) -> (Vec<u32>, Vec<u32>) {
    // The height's bits in an order that sorts as it does, above the cell's number.
    let entry = |cell: usize| {
        let bits = heights[cell].to_bits();
        Reverse(u64::from(bits ^ ((bits as i32 >> 31) as u32 | 1 << 31)) << 32 | cell as u64)
    };
    let inside = Window {
        start: UVec2::ONE,
        end: whole.end - 1,
    };
    let (mut parents, mut order, mut shore) = (
        vec![UNSEEN; heights.len()],
        Vec::with_capacity(heights.len()),
        BinaryHeap::new(),
    );
    for (cell, at) in whole
        .samples()
        .enumerate()
        .filter(|&(cell, at)| !inside.contains(at) || heights[cell] <= sea)
    {
        parents[cell] = cell as u32;
        let is_open_sea = inside.contains(at)
            && steps
                .iter()
                .all(|&step| heights[cell.wrapping_add_signed(step)] <= sea);
        if is_open_sea {
            order.push(cell as u32)
        } else {
            shore.push(entry(cell))
        }
    }
    while let Some(Reverse(lowest)) = shore.pop() {
        let cell = lowest as u32;
        order.push(cell);
        // A step that wraps around a row lands on the border, which has been seen.
        for other in steps.map(|step| (cell as usize).wrapping_add_signed(step)) {
            if parents.get(other) == Some(&UNSEEN) {
                parents[other] = cell;
                shore.push(entry(other));
            }
        }
    }
    (order, parents)
}

/// The steepest way down over the two triangles beside the steepest neighbour.
#[inline]
fn steepest(
    around: [usize; 8],
    drops: [f32; 8],
    offsets: &[Vec2; 8],
    nearness: &[f32; 8],
) -> Option<Outflow> {
    // Positive floats sort as their bits do. With the way in the lowest three, finding it needs no branch.
    let keys: [i32; 8] =
        std::array::from_fn(|way| (drops[way] * nearness[way]).to_bits() as i32 & !7 | way as i32);
    let best = (keys.into_iter().fold(0, i32::max) & 7) as usize;
    let other = if drops[(best + 1) % 8] > drops[(best + 7) % 8] {
        (best + 1) % 8
    } else {
        (best + 7) % 8
    };
    let (axis, diagonal) = if best.is_multiple_of(2) {
        (best, other)
    } else {
        (other, best)
    };
    let share = if drops[other] > 0.0 {
        let aspect =
            offsets[axis].length_squared() / offsets[axis].distance_squared(offsets[diagonal]);
        (aspect * (drops[diagonal] - drops[axis]) / drops[axis]).clamp(0.0, 1.0)
    } else {
        (best % 2) as f32
    };
    let to = if drops[other] > 0.0 {
        [axis, diagonal]
    } else {
        [best; 2]
    }
    .map(|way| around[way] as u32);
    (drops[best] > 0.0).then(|| Outflow {
        to,
        share,
        distance: offsets[axis].lerp(offsets[diagonal], share).length(),
    })
}
