//! Evenly spaced random points, by Matérn's hard-core thinning.
//!
//! Every cell of a fine grid holds one candidate, which survives unless one of higher rank lies too
//! near. That needs only the cells around it, so tiles agree without knowing of each other.

use glam::{IVec2, UVec2, Vec2};
use orogen_core::{Rect, Window};
use orogen_displace::{Random, unit};
use rand::Rng;
use serde::Serialize;

/// The least distance between placements, in cells, and the cells around one that this reaches.
const CLEARANCE: f32 = 1.5;
const AROUND: u32 = 2;
/// The share of candidates that survive.
const SURVIVAL: f32 = 0.1445;
pub(super) const HECTARE: f32 = 10_000.0;
/// The random words of one candidate.
const WORDS: u64 = 6;

/// The steps of a full turn.
const TURN_STEPS: f32 = (1 << 24) as f32;

/// The candidates of one rule, on ground without end.
#[derive(Clone, Debug, Serialize)]
pub(super) struct PointPattern {
    random: Random,
    /// The side of a cell, in metres.
    cell: f32,
}

/// Each number is evenly spread from 0 to 1.
#[derive(Clone, Copy)]
pub(super) struct PatternPoint {
    within_cell: Vec2,
    rank: f32,
    /// It stands only where the mask weighs more.
    pub(super) chance: f32,
    pub(super) turn: f32,
    pub(super) size: f32,
}

impl PatternPoint {
    /// One of `count` variations, from the digits of its turn that no eye can see.
    pub(super) fn variation(self, count: u8) -> u8 {
        ((self.turn * TURN_STEPS) as u32 % u32::from(count)) as u8
    }
}

impl PointPattern {
    /// So many on a hectare, unless that would bring two nearer than `apart` metres.
    pub(super) fn new(random: Random, density: f32, apart: f32) -> Self {
        let cell = (SURVIVAL * HECTARE / density).sqrt();
        Self {
            random,
            cell: cell.max(apart / CLEARANCE),
        }
    }

    /// The highest density at which no two are nearer than `apart` metres.
    pub(super) fn densest(apart: f32) -> f32 {
        let cell = apart / CLEARANCE;
        SURVIVAL * HECTARE / (cell * cell)
    }

    /// The cells that may have a candidate in `rect`. They are numbered from a little outside the
    /// terrain, so that those on its edge have neighbours.
    pub(super) fn cells(&self, rect: Rect) -> Window {
        Window {
            start: (rect.min / self.cell).as_uvec2() + AROUND,
            end: (rect.max / self.cell).as_uvec2() + AROUND + 3,
        }
    }

    /// The candidates of `cells` that survive, with their positions. Those that are not wanted
    /// still outrank others, but are spared the search for their own rivals.
    pub(super) fn survivors(
        &self,
        cells: Window,
        is_wanted: impl Fn(Vec2, &PatternPoint) -> bool,
    ) -> Vec<(Vec2, PatternPoint)> {
        let drawn = cells.grown(AROUND, UVec2::MAX);
        let candidates = self.candidates(drawn);
        let mut survivors = Vec::new();
        for row in cells.rows() {
            for column in cells.columns() {
                let cell = UVec2::new(column, row);
                let own = candidates[drawn.index(cell)];
                let corner = (cell.as_ivec2() - IVec2::splat(AROUND as i32 + 1)).as_vec2();
                let at = (corner + own.within_cell) * self.cell;
                if is_wanted(at, &own) && !is_outranked(cell, &candidates, drawn) {
                    survivors.push((at, own));
                }
            }
        }
        survivors
    }

    fn candidates(&self, cells: Window) -> Vec<PatternPoint> {
        let mut candidates = Vec::with_capacity(cells.area());
        for row in cells.rows() {
            let mut words = self.random.at(row.into(), u64::from(cells.start.x) * WORDS);
            let mut draw = || unit(words.next_u32());
            candidates.extend(cells.columns().map(|_| PatternPoint {
                within_cell: Vec2::new(draw(), draw()),
                rank: draw(),
                chance: draw(),
                turn: draw(),
                size: draw(),
            }));
        }
        candidates
    }
}

/// Whether a rival stands too near the candidate of `cell`, among the `candidates` of `drawn`.
#[inline]
fn is_outranked(cell: UVec2, candidates: &[PatternPoint], drawn: Window) -> bool {
    let own = candidates[drawn.index(cell)];
    // The nearest rows come first, since they hold most rivals.
    [0, -1, 1, -2, 2].into_iter().any(|south| {
        let first = cell.wrapping_add_signed(IVec2::new(-(AROUND as i32), south));
        let rivals = &candidates[drawn.index(first)..][..2 * AROUND as usize + 1];
        let mut is_outranked = false;
        for (rival, east) in rivals.iter().zip(-(AROUND as i32)..) {
            let cells_apart = IVec2::new(east, south);
            let apart = cells_apart.as_vec2() + (rival.within_cell - own.within_cell);
            let is_near = apart.length_squared() < CLEARANCE * CLEARANCE;
            is_outranked |= (cells_apart != IVec2::ZERO) & (rival.rank >= own.rank) & is_near;
        }
        is_outranked
    })
}
