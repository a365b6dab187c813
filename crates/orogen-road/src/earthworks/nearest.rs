//! The segment of a road that is nearest to each sample of a block.

use glam::Vec2;
use orogen_core::Rect;
use orogen_core::simd::vectorised;
use orogen_mask::BankLevel;

use super::RoadSegment;
use super::points::BlockPoints;

/// Outside a bend two segments are equally near. So much of the overshoot is added to tell them apart.
const TIE_BREAK: f32 = 0.01;

/// What the samples have learnt from the segments that reach them.
pub(super) struct Nearest<'a> {
    points: &'a BlockPoints,
    /// The number of each sample's segment, which counts only if its distance is finite.
    numbers: Vec<u32>,
    pub(super) distances: Vec<f32>,
    /// What it was chosen by.
    ranks: Vec<f32>,
    /// To the segment that was added last.
    latest_distances: Vec<f32>,
    pub(super) banks: Vec<BankLevel>,
}

impl<'a> Nearest<'a> {
    pub(super) fn new(points: &'a BlockPoints) -> Self {
        let far = vec![f32::INFINITY; points.count()];
        Self {
            points,
            numbers: vec![0; points.count()],
            distances: far.clone(),
            ranks: far.clone(),
            latest_distances: far,
            banks: vec![BankLevel::default(); points.count()],
        }
    }

    /// The number of a sample's segment, if any reaches it.
    pub(super) fn number(&self, sample: usize) -> Option<usize> {
        let is_reached = self.distances[sample].is_finite();
        is_reached.then_some(self.numbers[sample] as usize)
    }

    /// Offers a segment to the samples in `reached`.
    pub(super) fn add(&mut self, number: u32, segment: &RoadSegment, reached: Rect) {
        let samples = self.points.in_rows_of(reached);
        let xs = &self.points.xs[samples.clone()];
        let zs = &self.points.zs[samples.clone()];
        let numbers = &mut self.numbers[samples.clone()];
        let distances = &mut self.distances[samples.clone()];
        let ranks = &mut self.ranks[samples.clone()];
        let latest_distances = &mut self.latest_distances[samples];
        let slab = segment.slab;
        vectorised(
            #[inline(always)]
            move || {
                let places = xs.iter().zip(zs);
                let known = numbers.iter_mut().zip(distances).zip(ranks);
                for (((&x, &z), latest), ((nearest, least), best)) in
                    places.zip(latest_distances).zip(known)
                {
                    let at = Vec2::new(x, z);
                    let is_reached = (reached.min.x <= x) & (x <= reached.max.x);
                    let distance = slab.line.distance(at);
                    *latest = if is_reached { distance } else { f32::INFINITY };
                    let rank = *latest + TIE_BREAK * slab.overshoot(at).min(1.0);
                    let is_nearer = rank < *best;
                    *nearest = if is_nearer { number } else { *nearest };
                    *least = if is_nearer { distance } else { *least };
                    *best = best.min(rank);
                }
            },
        );
    }

    /// Counts the segment that was added last towards the level of a blend of so many `metres`.
    pub(super) fn blend(
        &mut self,
        segment: &RoadSegment,
        reached: Rect,
        half_width: f32,
        metres: f32,
    ) {
        for sample in self.points.in_rows_of(reached) {
            let outside = self.latest_distances[sample] - half_width;
            if outside < metres && self.distances[sample] > half_width {
                let level = segment.surface(self.points.at(sample), half_width);
                self.banks[sample].add(level, outside, metres);
            }
        }
    }
}
