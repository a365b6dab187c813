//! The four sides of a quad at full resolution, which are all that its neighbours see of it.

use glam::{UVec2, Vec2};
use orogen_core::{Heights, Window};
use orogen_mesh::BorderRanges;
use serde::{Deserialize, Serialize};

use super::ground::HeightInterval;

/// The north, the south, the west and the east side.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct QuadSides(pub(super) [QuadSide; 4]);

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct QuadSide {
    /// The axis that it runs along: 0 for x, and 1 for z.
    pub(super) axis: usize,
    /// Its first sample.
    pub(super) start: UVec2,
    samples: Vec<SideSample>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct SideSample {
    /// Holds the ground, and any border of a tile that has no skirt.
    border: HeightInterval,
    /// The metres that the ground rises for each sample along the other axis.
    cross_slope: f32,
}

impl QuadSides {
    /// `heights` must reach one sample past the tile, where the grid does.
    pub(super) fn of_tile(tile: Window, heights: &Heights, borders: &BorderRanges) -> Self {
        let side = |number: usize| {
            let (axis, start) = start_of_side(tile, number);
            let sample = |(along, &[low, high]): (u32, &[f32; 2])| {
                let at = start + along * UVec2::AXES[axis];
                SideSample {
                    border: HeightInterval { low, high },
                    cross_slope: heights.gradient(at, Vec2::ONE)[1 - axis],
                }
            };
            QuadSide {
                axis,
                start,
                samples: (0..).zip(&borders[number]).map(sample).collect(),
            }
        };
        Self(std::array::from_fn(side))
    }

    /// Those of a `window`, from those of the `parts` that fill it, row by row.
    pub(super) fn joined<'a>(
        window: Window,
        parts: impl Iterator<Item = &'a Self> + Clone,
    ) -> Self {
        let side = |number: usize| {
            let (axis, start) = start_of_side(window, number);
            let pieces = parts.clone().map(|part| &part.0[number]);
            let mut samples = Vec::new();
            for piece in pieces.filter(|piece| piece.start[1 - axis] == start[1 - axis]) {
                // Neighbours share a sample.
                samples.pop();
                samples.extend(&piece.samples);
            }
            QuadSide {
                axis,
                start,
                samples,
            }
        };
        Self(std::array::from_fn(side))
    }

    /// The `gradient` at a sample, in metres a sample, with the true slope across any side that it
    /// lies on. That is the mean within `reach` samples, so quads on both hands agree on it.
    pub(super) fn true_across(&self, mut gradient: Vec2, sample: UVec2, reach: u32) -> Vec2 {
        for side in &self.0 {
            let across = 1 - side.axis;
            if sample[across] == side.start[across] {
                gradient[across] = side.cross_slope(sample[side.axis], reach);
            }
        }
        gradient
    }
}

impl QuadSide {
    /// The heights at which a neighbour's border may pass its column or row `line`.
    pub(super) fn border(&self, line: u32) -> HeightInterval {
        self.samples[(line - self.start[self.axis]) as usize].border
    }

    /// The most metres by which a border rises from one sample to the next.
    pub(super) fn steepest_rise(&self) -> f32 {
        let rise = |pair: &[SideSample]| {
            let both = pair[0].border.union(pair[1].border);
            both.high - both.low
        };
        self.samples.windows(2).map(rise).fold(0.0, f32::max)
    }

    fn cross_slope(&self, line: u32, reach: u32) -> f32 {
        let middle = (line - self.start[self.axis]) as usize;
        let reach = (reach as usize)
            .min(middle)
            .min(self.samples.len() - 1 - middle);
        let near = &self.samples[middle - reach..=middle + reach];
        near.iter().map(|it| it.cross_slope).sum::<f32>() / near.len() as f32
    }
}

/// The axis and the first sample of one of a window's sides.
fn start_of_side(window: Window, number: usize) -> (usize, UVec2) {
    let (axis, is_far) = (number / 2, number % 2 == 1);
    let mut start = window.start;
    if is_far {
        start[1 - axis] = window.end[1 - axis] - 1;
    }
    (axis, start)
}
