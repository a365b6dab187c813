//! What a road does to one piece of ground.

use bytemuck::NoUninit;
use glam::{UVec2, Vec2};
use orogen_core::{Heights, Lattice, Rect, Window};
use orogen_mask::{BankLevel, NearbyWater, Segment, fade, mix};
use orogen_stage::Edit;
use orogen_work::Bulk;
use serde::Serialize;

use crate::rim::{Bound, Duty, Rim};

/// The samples that pick the pieces and rims near them together.
const BLOCK: UVec2 = UVec2::splat(16);
/// The metres by which rounding may move a bound.
const ROUNDING: f32 = 0.01;

/// The part of a road that can reach a piece of ground.
#[derive(Debug, Serialize)]
pub(crate) struct SiteWorks {
    pub(crate) pieces: Bulk<Piece>,
    pub(crate) half_width: f32,
    pub(crate) sides: Sides,
    /// The lakes and streams that it does not fill, and the level of the sea, which it does.
    pub(crate) water: Option<(NearbyWater, Option<f32>)>,
}

/// One segment.
#[derive(Clone, Copy, Debug, NoUninit)]
#[repr(C)]
pub(crate) struct Piece {
    pub(crate) line: Segment,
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
    /// It eases into the ground over so many metres.
    Blend(f32),
    /// It is cut and filled to banks.
    Banks {
        grade: f32,
        /// The level metres between the road's edges and its rims.
        shoulder: f32,
        rims: Bulk<Rim>,
        /// The segments of earlier roads, and half their widths.
        spared: Vec<([Vec2; 2], f32)>,
    },
}

impl Edit for SiteWorks {
    fn apply(&self, heights: &mut Heights, below: &Heights, lattice: Lattice) {
        let window = heights.window();
        for block in window.blocks(BLOCK) {
            let ground = below.crop(block);
            let Some(near) = self.within(lattice.rect(block), ground.range()) else {
                continue;
            };
            let is_wet = self.wet_samples(&ground, block, lattice);
            for (sample, is_wet) in block.samples().zip(is_wet) {
                let built = near.built(lattice.position(sample), ground.at(sample), is_wet);
                heights.values_mut()[window.index(sample)] = built;
            }
        }
    }
}

impl SiteWorks {
    /// What matters in `rect`, whose ground lies within `range`.
    fn within(&self, rect: Rect, range: (f32, f32)) -> Option<Self> {
        let sides = match &self.sides {
            Sides::Blend(metres) => Sides::Blend(*metres),
            Sides::Banks {
                grade,
                shoulder,
                rims,
                spared,
            } => {
                let is_near =
                    |&(ends, half): &([Vec2; 2], f32)| Segment(ends).surroundings(half).meets(rect);
                Sides::Banks {
                    grade: *grade,
                    shoulder: *shoulder,
                    rims: acting_rims(rims, *grade, rect, range).into(),
                    spared: spared.iter().copied().filter(is_near).collect(),
                }
            }
        };
        let reach = self.half_width + sides.reach();
        let mut pieces = self.pieces.to_vec();
        pieces.retain(|piece| piece.line.surroundings(reach).meets(rect));
        (!pieces.is_empty()).then_some(Self {
            pieces: pieces.into(),
            half_width: self.half_width,
            sides,
            water: None,
        })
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

    /// The nearest piece decides whether the ground may change at all, so that earthworks stop
    /// square at the end of a span.
    fn built(&self, at: Vec2, ground: f32, is_wet: bool) -> f32 {
        let mut nearest = &self.pieces[0];
        let mut least = f32::INFINITY;
        for piece in self.pieces.iter() {
            let distance = piece.line.distance(at);
            if distance < least {
                nearest = piece;
                least = distance;
            }
        }
        let outside = least - self.half_width;
        let built = if outside <= 0.0 {
            nearest.surface(at, self.half_width)
        } else {
            self.beside(nearest, at, ground, outside)
        };
        match nearest.support {
            Support::Tunnel => ground,
            Support::Bridge => built.min(ground),
            Support::Ground if is_wet && outside > 0.0 => built.min(ground),
            Support::Ground => built,
        }
    }

    fn beside(&self, nearest: &Piece, at: Vec2, ground: f32, outside: f32) -> f32 {
        match &self.sides {
            Sides::Blend(metres) => self.blended(at, ground, outside, *metres),
            Sides::Banks {
                grade,
                shoulder,
                rims,
                spared,
            } => {
                let is_spared = spared
                    .iter()
                    .any(|&(ends, half)| Segment(ends).distance(at) <= half);
                if is_spared {
                    ground
                } else if outside <= *shoulder {
                    let level = nearest.surface(at, self.half_width);
                    guarded(level, rims, *grade, at, ground)
                } else {
                    banked(rims, *grade, at, ground)
                }
            }
        }
    }

    fn blended(&self, at: Vec2, ground: f32, outside: f32, blend: f32) -> f32 {
        let mut level = BankLevel::default();
        for piece in self.pieces.iter() {
            let outside = piece.line.distance(at) - self.half_width;
            level.add(piece.surface(at, self.half_width), outside, blend);
        }
        level
            .mean()
            .map_or(ground, |level| mix(ground, level, fade(outside, blend)))
    }
}

impl Piece {
    /// The road's height at a place, or that of its edge beside it.
    fn surface(&self, at: Vec2, half_width: f32) -> f32 {
        let (share, _) = self.line.nearest(at);
        let between = |[start, end]: [f32; 2]| mix(start, end, share);
        let offset = self.line.offset(at).clamp(-half_width, half_width);
        between(self.levels) + between(self.cross_falls) * offset
    }
}

impl Sides {
    /// The metres from the road's edges beyond which the ground stays as it is.
    pub(crate) fn reach(&self) -> f32 {
        match self {
            Self::Blend(metres) => *metres,
            Self::Banks { shoulder, rims, .. } => {
                let own = rims.iter().filter(|rim| rim.duty != Duty::Guard);
                shoulder + own.map(|rim| rim.reach.limit).fold(0.0, f32::max)
            }
        }
    }
}

/// The rims that can bound a height in `rect`, whose ground lies between `lowest` and `highest`.
fn acting_rims(rims: &[Rim], grade: f32, rect: Rect, (lowest, highest): (f32, f32)) -> Vec<Rim> {
    let radius = rect.min.distance(rect.max) / 2.0;
    // The highest floor and the lowest ceiling that a rim can set there.
    let tightest = |rim: &Rim| {
        let rise = grade * (rim.plan().distance(rect.center()) - radius).max(0.0) - ROUNDING;
        let [start, end] = rim.ends;
        (start.y.max(end.y) - rise, start.y.min(end.y) + rise)
    };
    let mut near = rims.to_vec();
    near.retain(|rim| rim.surroundings().meets(rect));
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
fn guarded(mut level: f32, rims: &[Rim], grade: f32, at: Vec2, ground: f32) -> f32 {
    for rim in rims.iter().filter(|rim| rim.duty == Duty::Guard) {
        if let Some([low, high]) = rim.bounds(at, grade) {
            level = level.clamp(low.height.min(ground), high.height.max(ground));
        }
    }
    level
}

/// The ground, held between the banks of all rims. Where one leg's fill would reach above another's
/// cut, it runs evenly from one edge to the other.
fn banked(rims: &[Rim], grade: f32, at: Vec2, ground: f32) -> f32 {
    let unbounded = |height: f32| Bound {
        height,
        distance: 0.0,
    };
    let mut floor = unbounded(f32::NEG_INFINITY);
    let mut ceiling = unbounded(f32::INFINITY);
    for rim in rims {
        let Some([mut low, mut high]) = rim.bounds(at, grade) else {
            continue;
        };
        if rim.duty == Duty::Guard {
            low.height = low.height.min(ground);
            high.height = high.height.max(ground);
        }
        if rim.duty != Duty::Cut && low.height > floor.height {
            floor = low;
        }
        if high.height < ceiling.height {
            ceiling = high;
        }
    }
    if floor.height <= ceiling.height {
        return ground.clamp(floor.height, ceiling.height);
    }
    let share = floor.distance / (floor.distance + ceiling.distance).max(f32::MIN_POSITIVE);
    mix(floor.height, ceiling.height, share)
}
