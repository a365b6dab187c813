//! A cross-section swept along a line with heights.

use std::sync::Arc;

use glam::Vec2;
use orogen_core::simd::vectorised;
use orogen_core::{Heights, Index, Lattice, Rect, Window};
use orogen_mask::{fade, mix};
use orogen_stage::{Edit, Feature, Fit, Fitted, LineKind};
use serde::Serialize;

use super::drawn::LandformLine;
use super::nearness::{EndCap, LineSegment, Nearness, REACH, is_far_from};

/// The segments that one rectangle of the footprint holds.
const STRETCH: usize = 12;
/// The columns that are passed over together where they lie beyond the landform's foot.
const STRIP: u32 = 32;
/// About the share of a ridge's flank that curves into the ground.
const TOE: f32 = 0.3;

/// Fits a ridge or a valley, with level ground `floor` wide along its line.
pub(crate) fn sweep(drawn: LandformLine, kind: LineKind, floor: f32) -> Fit {
    let (points, levels) = drawn.trace();
    let points: Arc<[Vec2]> = points.into();
    let half_width = drawn.width / 2.0;
    let section = match kind {
        LineKind::Ridge => SweepShape::Crest,
        LineKind::Valley => SweepShape::Trough {
            half_floor: floor / 2.0,
        },
    };
    let segments = points.windows(2).map(|ends| surroundings(ends, half_width));
    let sweep = SweptSection {
        segments: Index::new(segments.zip(0..)),
        points: Arc::clone(&points),
        levels,
        half_width,
        section,
    };
    Fit {
        feature: Some(Feature::Line {
            kind,
            points,
            floor,
        }),
        ..Fit::new(sweep)
    }
}

#[derive(Debug)]
struct SweptSection {
    points: Arc<[Vec2]>,
    levels: Vec<f32>,
    /// The first point of each segment, under the ground that feels it.
    segments: Index<usize>,
    half_width: f32,
    section: SweepShape,
}

impl Fitted for SweptSection {
    fn footprint(&self) -> Vec<Rect> {
        let last = self.points.len() - 1;
        let around = |first: usize| {
            let stretch = &self.points[first..=last.min(first + STRETCH)];
            surroundings(stretch, self.half_width)
        };
        (0..last).step_by(STRETCH).map(around).collect()
    }

    fn near(self: Arc<Self>, rect: Rect) -> Option<Arc<dyn Edit>> {
        let near = self.segments.meeting(rect);
        if near.is_empty() {
            return None;
        }
        let ends = [0, self.points.len() - 1].map(|index| self.tip(index));
        let is_near = |tip: &EndCap| surroundings(&[tip.at], self.half_width).meets(rect);
        Some(Arc::new(NearbySweep {
            links: near.into_iter().map(|first| self.link(first)).collect(),
            tips: ends.into_iter().filter(is_near).collect(),
            half_width: self.half_width,
            section: self.section,
        }))
    }
}

impl SweptSection {
    fn link(&self, first: usize) -> LineSegment {
        let ends = [first, first + 1];
        LineSegment::new(
            ends.map(|index| self.points[index]),
            ends.map(|index| self.levels[index]),
        )
    }

    fn tip(&self, index: usize) -> EndCap {
        EndCap {
            at: self.points[index],
            level: self.levels[index],
        }
    }
}

fn surroundings(points: &[Vec2], half_width: f32) -> Rect {
    Rect::around(points.iter().copied()).grown(REACH * half_width)
}

/// The part of a sweep that can reach a piece of ground.
#[derive(Debug, Serialize)]
struct NearbySweep {
    links: Vec<LineSegment>,
    tips: Vec<EndCap>,
    half_width: f32,
    section: SweepShape,
}

impl Edit for NearbySweep {
    fn apply(&self, heights: &mut Heights, _below: &Heights, lattice: Lattice) {
        let window = heights.window();
        let is_near = |&strip: &Window| {
            !is_far_from(
                &self.links,
                &self.tips,
                lattice.rect(strip),
                self.half_width,
            )
        };
        let strips = window.blocks(window.size().with_x(STRIP));
        let Some(near) = strips.filter(is_near).reduce(Window::union) else {
            return;
        };
        let skipped = (near.start.x - window.start.x) as usize;
        let (xs, zs) = lattice.axes(near);
        for ((_, heights), z) in heights.rows_mut().zip(zs) {
            vectorised(
                #[inline(always)]
                || self.shape_row(&xs, z, &mut heights[skipped..]),
            );
        }
    }
}

impl NearbySweep {
    #[inline(always)]
    fn shape_row(&self, xs: &[f32], z: f32, heights: &mut [f32]) {
        let mut nearness = Nearness::new(xs, z, self.half_width);
        for &link in &self.links {
            nearness.add_link(link);
        }
        for &tip in &self.tips {
            nearness.add_tip(tip);
        }
        for (height, (distance, level)) in heights.iter_mut().zip(nearness.distances_and_levels()) {
            let weight = self.section.weight(distance, self.half_width);
            *height = mix(*height, level, weight);
        }
    }
}

#[derive(Clone, Copy, Debug, Serialize)]
enum SweepShape {
    Crest,
    Trough { half_floor: f32 },
}

impl SweepShape {
    /// How much of the line's height the ground takes at a distance from it.
    #[inline(always)]
    fn weight(self, distance: f32, half_width: f32) -> f32 {
        match self {
            Self::Crest => {
                // A hyperbola: level at the foot, and ever straighter towards the crest.
                let up = (1.0 - distance / half_width).max(0.0);
                up * up * (1.0 + TOE) / (up + TOE)
            }
            Self::Trough { half_floor } => fade(distance - half_floor, half_width - half_floor),
        }
    }
}
