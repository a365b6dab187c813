//! What a road does to one piece of ground.

mod envelope;
mod nearest;
mod points;

use std::iter;

use bytemuck::NoUninit;
use glam::{UVec2, Vec2};
use orogen_core::{Heights, Lattice, Rect, Window};
use orogen_mask::{BankLevel, NearbyWater, mix};
use orogen_stage::Edit;
use orogen_work::Bulk;
use serde::Serialize;

use crate::bends::Slab;
use crate::blend::Blend;
use crate::rim::{Duty, Rim};
use crate::roadway::STEP;
use crate::spared::SparedSegment;
use envelope::{Envelope, acting_rims, guarded};
use nearest::Nearest;
use points::BlockPoints;

/// The samples that pick the segments and rims near them together.
const BLOCK: UVec2 = UVec2::splat(16);
/// The metres by which rounding may move a bound.
pub(crate) const ROUNDING: f32 = 0.01;

/// The part of a road that can reach a piece of ground.
#[derive(Debug, Serialize)]
pub(crate) struct Earthworks {
    pub(crate) segments: Bulk<RoadSegment>,
    pub(crate) half_width: f32,
    pub(crate) sides: Sides,
    pub(crate) spared: Bulk<SparedSegment>,
    /// The lakes and streams that it does not fill, and the level of the sea, which it does.
    pub(crate) water: Option<(NearbyWater, Option<f32>)>,
}

/// One segment.
#[derive(Clone, Copy, Debug, NoUninit)]
#[repr(C)]
pub(crate) struct RoadSegment {
    pub(crate) slab: Slab,
    pub(crate) levels: [f32; 2],
    pub(crate) cross_falls: [f32; 2],
    pub(crate) support: Support,
}

/// What carries a segment.
#[derive(Clone, Copy, Debug, NoUninit)]
#[repr(u32)]
pub(crate) enum Support {
    Ground,
    Bridge,
    Tunnel,
}

/// How the ground beside a road is shaped.
#[derive(Debug, Serialize)]
pub(crate) enum Sides {
    Blend(Blend),
    /// It is cut and filled to banks.
    Banks {
        grade: f32,
        /// The level metres between the road's edges and its rims.
        shoulder: f32,
        rims: Bulk<Rim>,
    },
}

/// A sample that a segment reaches, before the road changes it.
#[derive(Clone, Copy)]
struct Spot<'a> {
    at: Vec2,
    ground: f32,
    is_wet: bool,
    /// The metres to the edge of the nearest earlier road, which are negative on it.
    gap: f32,
    nearest: &'a RoadSegment,
    /// The metres from that segment's edge, which are negative on it.
    outside: f32,
    /// For a blend.
    bank: BankLevel,
    /// The ground as banks hold it.
    held: f32,
}

impl Edit for Earthworks {
    fn apply(&self, heights: &mut Heights, below: &Heights, lattice: Lattice) {
        let line_bounds = |segment: &RoadSegment| Rect::around(segment.slab.line.0);
        let bounds: Vec<Rect> = self.segments.iter().map(line_bounds).collect();
        for block in heights.window().blocks(BLOCK) {
            self.shape_block(heights, &below.crop(block), &bounds, lattice);
        }
    }
}

impl Earthworks {
    /// Shapes the block of `heights` that lies over `below`. `bounds` has the rectangle around each
    /// segment's line.
    fn shape_block(
        &self,
        heights: &mut Heights,
        below: &Heights,
        bounds: &[Rect],
        lattice: Lattice,
    ) {
        let block = below.window();
        let rect = lattice.rect(block);
        let sides = self.sides.within(rect, below);
        let reach = self.half_width + sides.reach() + ROUNDING;
        let mut reaching = (0..)
            .zip(bounds)
            .filter(|(_, it)| it.meets(rect.grown(reach)));
        let Some(first) = reaching.next() else {
            return;
        };
        let points = BlockPoints::new(block, lattice);
        let mut nearest = Nearest::new(&points);
        for (number, bounds) in iter::once(first).chain(reaching) {
            let segment = &self.segments[number as usize];
            let reached = bounds.grown(reach);
            nearest.add(number, segment, reached);
            if let Sides::Blend(blend) = &sides {
                nearest.blend(segment, reached, self.half_width, blend.metres);
            }
        }

        let mut ground = heights.crop(block);
        let envelope = match &sides {
            Sides::Blend(_) => None,
            Sides::Banks { grade, rims, .. } => {
                Some(Envelope::new(rims, *grade, &points, ground.values()))
            }
        };
        let is_wet = self.wet_samples(below, block, lattice);
        let around = rect.grown(sides.foresight());
        let is_near = |segment: &&SparedSegment| segment.bounds().meets(around);
        let spared: Vec<_> = self.spared.iter().filter(is_near).collect();
        for (sample, height) in ground.values_mut().iter_mut().enumerate() {
            let Some(number) = nearest.number(sample) else {
                continue;
            };
            let at = points.at(sample);
            let gaps = spared.iter().map(|segment| segment.gap(at));
            let spot = Spot {
                at,
                ground: *height,
                is_wet: is_wet[sample],
                gap: gaps.fold(f32::INFINITY, f32::min),
                nearest: &self.segments[number],
                outside: nearest.distances[sample] - self.half_width,
                bank: nearest.banks[sample],
                held: (envelope.as_ref()).map_or(*height, |it| it.hold(sample, *height)),
            };
            *height = self.built(&sides, spot);
        }
        heights.paste(&ground);
    }

    fn wet_samples(&self, ground: &Heights, block: Window, lattice: Lattice) -> Vec<bool> {
        let Some((water, sea_level)) = &self.water else {
            return vec![false; block.area()];
        };
        let samples = water.samples(ground, block, lattice).into_iter();
        samples
            .map(|water| water.wetness > 0.0 && Some(water.surface.level) != *sea_level)
            .collect()
    }

    /// The nearest segment decides whether the ground may change at all, so that earthworks stop
    /// square at the end of a span.
    fn built(&self, sides: &Sides, spot: Spot) -> f32 {
        let Spot {
            at,
            ground,
            nearest,
            outside,
            ..
        } = spot;
        let is_beside = outside > 0.0 || nearest.slab.overshoot(at) > ROUNDING;
        if spot.gap <= 0.0 && is_beside {
            return ground;
        }
        let surface = || nearest.surface(at, self.half_width);
        let built = match sides {
            _ if outside <= 0.0 => merged(surface(), -outside, spot),
            Sides::Blend(blend) => {
                let level = spot.bank.mean().unwrap_or(ground);
                let eased = mix(ground, level, blend.weight(outside, spot.gap));
                blend.kerbed(eased, outside, surface)
            }
            Sides::Banks {
                grade,
                shoulder,
                rims,
            } if outside <= *shoulder => guarded(surface(), rims, *grade, at, ground),
            Sides::Banks { .. } => spot.held,
        };
        match nearest.support {
            Support::Tunnel => ground,
            Support::Bridge => built.min(ground),
            Support::Ground if spot.is_wet && outside > 0.0 => built.min(ground),
            Support::Ground => built,
        }
    }
}

impl RoadSegment {
    /// The road's height at a place, or that of its edge beside it.
    #[inline]
    fn surface(&self, at: Vec2, half_width: f32) -> f32 {
        let (share, offset) = self.slab.locate(at, half_width);
        let between = |[start, end]: [f32; 2]| mix(start, end, share);
        between(self.levels) + between(self.cross_falls) * offset
    }
}

impl Sides {
    /// What matters to the `ground` in `rect`.
    fn within(&self, rect: Rect, ground: &Heights) -> Self {
        match self {
            Self::Blend(blend) => Self::Blend(*blend),
            Self::Banks {
                grade,
                shoulder,
                rims,
            } => Self::Banks {
                grade: *grade,
                shoulder: *shoulder,
                rims: acting_rims(rims, *grade, rect, ground.range()).into(),
            },
        }
    }

    /// The metres from a sample within which an earlier road matters to it.
    pub(crate) fn foresight(&self) -> f32 {
        match self {
            Self::Blend(blend) => blend.foresight(),
            Self::Banks { .. } => 0.0,
        }
    }

    /// The metres from the road's edges beyond which the ground stays as it is.
    pub(crate) fn reach(&self) -> f32 {
        match self {
            Self::Blend(blend) => blend.reach(),
            Self::Banks { shoulder, rims, .. } => {
                let own = rims.iter().filter(|rim| rim.duty != Duty::Guard);
                shoulder + own.map(|rim| rim.reach.limit).fold(0.0, f32::max)
            }
        }
    }
}

/// The height of a `surface` so many metres `inside` its road. Where that lies on an earlier road, it
/// runs from the one's height to the other's, so that neither's edge is a step.
fn merged(surface: f32, inside: f32, spot: Spot) -> f32 {
    if spot.gap >= 0.0 {
        return surface;
    }
    let share = spot.gap / (spot.gap - inside);
    surface + share * (spot.ground - surface).clamp(-STEP, STEP)
}
