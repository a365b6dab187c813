//! The lowest and the highest height of all that is built of a grid.

use glam::UVec2;
use orogen_core::Window;
use orogen_stage::{GroundView, Stack};
use orogen_work::{Cancelled, Evaluation, Query};
use serde::Serialize;

/// The store keeps the range of each block, so an edit measures only its own. A block has so
/// many samples a side, or twice as many to outweigh a wide margin.
const BLOCK_SIDE: u32 = 1025;

/// The range of no heights at all.
pub(super) const EMPTY: (f32, f32) = (f32::INFINITY, f32::NEG_INFINITY);

pub(super) fn measure(stack: &Stack, evaluation: &Evaluation) -> Result<(f32, f32), Cancelled> {
    let side = if 8 * stack.margin() > BLOCK_SIDE {
        2 * BLOCK_SIDE - 1
    } else {
        BLOCK_SIDE
    };
    let blocks: Vec<Window> = stack.region().blocks(UVec2::splat(side)).collect();
    let mut range = EMPTY;
    for (done, &block) in blocks.iter().enumerate() {
        evaluation.report("height range", done, blocks.len());
        let ground = stack.view([block]);
        range = union(range, *evaluation.query(&HeightRange { ground, block })?);
    }
    Ok(range)
}

pub(super) fn union((low, high): (f32, f32), (other_low, other_high): (f32, f32)) -> (f32, f32) {
    (low.min(other_low), high.max(other_high))
}

#[derive(Serialize)]
struct HeightRange<'a> {
    ground: GroundView<'a>,
    block: Window,
}

impl Query for HeightRange<'_> {
    type Output = (f32, f32);

    fn run(&self, evaluation: &Evaluation) -> Result<(f32, f32), Cancelled> {
        Ok(self
            .ground
            .heights(self.block, evaluation.cancel())?
            .range())
    }
}
