//! The bed and the banks of a river.

use std::sync::Arc;

use glam::{UVec2, Vec2};
use orogen_core::{Heights, Lattice, Rect};
use orogen_mask::{BankLevel, Centreline, Segment, fade, mix};
use orogen_stage::{Edit, Fitted};
use orogen_work::Bulk;
use serde::Serialize;

/// Hollows the ground across a centreline. It only ever cuts.
#[derive(Debug)]
pub(crate) struct RiverChannel {
    pub(crate) centreline: Arc<Centreline>,
    /// The height at each point of the centreline.
    pub(crate) levels: Arc<[f32]>,
    /// The width of each bank.
    pub(crate) blend: f32,
    /// The metres that the middle of its bed lies below the level.
    pub(crate) depth: f32,
}

impl Fitted for RiverChannel {
    fn footprint(&self) -> Vec<Rect> {
        self.centreline.footprint(self.blend)
    }

    fn near(self: Arc<Self>, rect: Rect) -> Option<Arc<dyn Edit>> {
        let near: Vec<usize> = self.centreline.segments_near(rect, self.blend).collect();
        if near.is_empty() {
            return None;
        }
        let levels = |&index: &usize| [self.levels[index], self.levels[index + 1]];
        Some(Arc::new(NearbyChannel {
            segments: near
                .iter()
                .map(|&index| self.centreline.segment(index).0)
                .collect(),
            levels: near.iter().map(levels).collect(),
            half_width: self.centreline.width() / 2.0,
            blend: self.blend,
            depth: self.depth,
        }))
    }
}

/// The part of a channel that can reach a piece of ground.
#[derive(Debug, Serialize)]
struct NearbyChannel {
    segments: Bulk<[Vec2; 2]>,
    /// The heights at the ends of each.
    levels: Bulk<[f32; 2]>,
    half_width: f32,
    blend: f32,
    depth: f32,
}

/// What a sample has learnt from the segments near it.
#[derive(Clone, Copy)]
struct ChannelSample {
    /// To the centre line.
    distance: f32,
    /// The centre line's height at its nearest point.
    level: f32,
    bank: BankLevel,
}

impl Edit for NearbyChannel {
    fn apply(&self, heights: &mut Heights, _below: &Heights, lattice: Lattice) {
        let nearness = self.nearness(heights, lattice);
        for (height, near) in heights.values_mut().iter_mut().zip(nearness) {
            if let Some(bank) = near.bank.mean() {
                *height = self.built(*height, near, bank);
            }
        }
    }
}

impl NearbyChannel {
    fn nearness(&self, heights: &Heights, lattice: Lattice) -> Vec<ChannelSample> {
        let window = heights.window();
        let (xs, zs) = lattice.axes(window);
        let reach = self.half_width + self.blend;
        let far = ChannelSample {
            distance: f32::INFINITY,
            level: 0.0,
            bank: BankLevel::default(),
        };
        let mut nearness = vec![far; window.area()];
        for (&ends, &[start, end]) in self.segments.iter().zip(self.levels.iter()) {
            let segment = Segment(ends);
            let Some(around) = lattice
                .window(segment.surroundings(reach))
                .intersection(window)
            else {
                continue;
            };
            for at in around.samples() {
                let UVec2 { x: column, y: row } = at - window.start;
                let position = Vec2::new(xs[column as usize], zs[row as usize]);
                let (share, distance) = segment.nearest(position);
                self.learn(
                    &mut nearness[window.index(at)],
                    distance,
                    mix(start, end, share),
                );
            }
        }
        nearness
    }

    #[inline]
    fn learn(&self, near: &mut ChannelSample, distance: f32, level: f32) {
        if distance < near.distance {
            near.distance = distance;
            near.level = level;
        }
        near.bank.add(level, distance - self.half_width, self.blend);
    }

    fn built(&self, ground: f32, near: ChannelSample, bank: f32) -> f32 {
        let across = near.distance / self.half_width;
        let level = if across > 1.0 {
            bank
        } else {
            near.level - self.depth * (1.0 - across * across)
        };
        let weight = fade(near.distance - self.half_width, self.blend);
        mix(ground, level, weight).min(ground)
    }
}
