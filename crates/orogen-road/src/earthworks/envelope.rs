//! The heights between which the banks of a road's rims hold the ground.

use glam::Vec2;
use orogen_core::Rect;
use orogen_core::simd::vectorised;
use orogen_mask::mix;

use super::ROUNDING;
use super::points::BlockPoints;
use crate::rim::{Duty, Rim};

/// The highest floor and the lowest ceiling at each sample of a block.
pub(super) struct Envelope {
    floors: Bounds,
    ceilings: Bounds,
}

struct Bounds {
    heights: Vec<f32>,
    /// The metres to the rim that sets each.
    distances: Vec<f32>,
}

impl Envelope {
    pub(super) fn new(rims: &[Rim], grade: f32, points: &BlockPoints, ground: &[f32]) -> Self {
        let unbounded = |height: f32| Bounds {
            heights: vec![height; points.count()],
            distances: vec![0.0; points.count()],
        };
        let mut envelope = Self {
            floors: unbounded(f32::NEG_INFINITY),
            ceilings: unbounded(f32::INFINITY),
        };
        for &rim in rims {
            vectorised(
                #[inline(always)]
                || envelope.add(rim, grade, points, ground),
            );
        }
        envelope
    }

    #[inline(always)]
    fn add(&mut self, rim: Rim, grade: f32, points: &BlockPoints, ground: &[f32]) {
        let samples = points.in_rows_of(rim.surroundings());
        let xs = &points.xs[samples.clone()];
        let zs = &points.zs[samples.clone()];
        let spots = xs.iter().zip(zs).zip(&ground[samples.clone()]);
        let floors = &mut self.floors.heights[samples.clone()];
        let floors = (floors.iter_mut()).zip(&mut self.floors.distances[samples.clone()]);
        let ceilings = &mut self.ceilings.heights[samples.clone()];
        let ceilings = (ceilings.iter_mut()).zip(&mut self.ceilings.distances[samples]);
        let (is_guard, fills) = (rim.duty == Duty::Guard, rim.duty != Duty::Cut);
        for (((&x, &z), &ground), (floor, ceiling)) in spots.zip(floors.zip(ceilings)) {
            let [mut low, mut high] = rim.bounds(Vec2::new(x, z), grade);
            if is_guard {
                low.height = low.height.min(ground);
                high.height = high.height.max(ground);
            }
            let is_higher = fills & (low.height > *floor.0);
            *floor.0 = if is_higher { low.height } else { *floor.0 };
            *floor.1 = if is_higher { low.distance } else { *floor.1 };
            let is_lower = high.height < *ceiling.0;
            *ceiling.0 = if is_lower { high.height } else { *ceiling.0 };
            *ceiling.1 = if is_lower { high.distance } else { *ceiling.1 };
        }
    }

    /// The `ground` of a sample, held between its banks. Where one leg's fill would reach above
    /// another's cut, it runs evenly from one edge to the other.
    pub(super) fn hold(&self, sample: usize, ground: f32) -> f32 {
        let (floor, ceiling) = (self.floors.heights[sample], self.ceilings.heights[sample]);
        if floor <= ceiling {
            return ground.clamp(floor, ceiling);
        }
        let to_floor = self.floors.distances[sample];
        let between = to_floor + self.ceilings.distances[sample];
        mix(floor, ceiling, to_floor / between.max(f32::MIN_POSITIVE))
    }
}

/// The rims that can bound a height in `rect`, whose ground lies between `lowest` and `highest`.
pub(super) fn acting_rims(
    rims: &[Rim],
    grade: f32,
    rect: Rect,
    (lowest, highest): (f32, f32),
) -> Vec<Rim> {
    let radius = rect.min.distance(rect.max) / 2.0;
    // The highest floor and the lowest ceiling that a rim can set there.
    let tightest = |rim: &Rim| {
        let rise = grade * (rim.plan().distance(rect.center()) - radius).max(0.0) - ROUNDING;
        let [start, end] = rim.ends;
        (start.y.max(end.y) - rise, start.y.min(end.y) + rise)
    };
    let reaches = |rim: &&Rim| rim.surroundings().meets(rect);
    let mut near: Vec<Rim> = rims.iter().filter(reaches).copied().collect();
    let mut top = highest;
    let mut bottom = lowest;
    for (floor, ceiling) in near.iter().map(tightest) {
        top = top.max(floor);
        bottom = bottom.min(ceiling);
    }
    near.retain(|rim| {
        let (floor, ceiling) = tightest(rim);
        // Guards also hold shoulders, which may lie outside that range.
        rim.duty == Duty::Guard || floor >= bottom || ceiling <= top
    });
    near
}

/// A shoulder's level, held so that it neither buries nor undercuts an earlier road.
pub(super) fn guarded(mut level: f32, rims: &[Rim], grade: f32, at: Vec2, ground: f32) -> f32 {
    for rim in rims.iter().filter(|rim| rim.duty == Duty::Guard) {
        let [low, high] = rim.bounds(at, grade);
        level = level.clamp(low.height.min(ground), high.height.max(ground));
    }
    level
}
