//! The hollow that holds a lake.

use glam::Vec2;
use orogen_mask::Lake;
use orogen_work::{Cancelled, Evaluation};
use serde::Serialize;

use super::banks::{Bank, crest};
use super::settings::LakeDesign;
use super::shore::Shore;

/// The share of the way from the shore to the middle in which the bed falls to its full depth.
const SHELF: f32 = 0.7;
/// The gentle part of the banks, as a share of that way.
const BEACH: f32 = 0.15;

#[derive(Clone, Debug, Serialize)]
pub(super) struct Basin {
    pub(super) lake: Lake,
    depth: f32,
    inner_radius: f32,
    crest: f32,
    reach: f32,
}

impl Basin {
    pub(super) fn new(
        design: &LakeDesign,
        shore: &Shore,
        spacing: f32,
        evaluation: &Evaluation,
    ) -> Result<Self, Cancelled> {
        let crest = crest(spacing);
        let outline = shore.outline.clone();
        let beyond = crest + shore.reach;
        let lake = Lake::new(
            design.name.clone(),
            shore.level,
            outline,
            beyond,
            evaluation,
        )?;
        Ok(Self {
            depth: design.depth,
            inner_radius: lake.inner_radius().max(0.1 * spacing),
            crest,
            reach: shore.reach,
            lake,
        })
    }

    /// The height at a point where the ground was at `ground`.
    #[inline]
    pub(super) fn shaped(&self, at: Vec2, ground: f32) -> f32 {
        let bank = self.bank(at);
        if bank.outside <= 0.0 {
            let inward = (-bank.outside / (SHELF * self.inner_radius)).min(1.0);
            return bank.level - self.depth * inward * (2.0 - inward);
        }
        if bank.outside >= self.crest + self.reach {
            return ground;
        }
        bank.raised(bank.lowered(ground))
    }

    #[inline]
    pub(super) fn bank(&self, at: Vec2) -> Bank {
        Bank {
            level: self.lake.level,
            outside: self.lake.outside(at),
            shore: BEACH * self.inner_radius,
            crest: self.crest,
            reach: self.reach,
        }
    }
}

/// The height at a point once all of `basins` are dug. The nearest has the last word, so that no
/// other's banks fill it or break its rim.
pub(super) fn dug<'a>(basins: impl Iterator<Item = &'a Basin>, at: Vec2, ground: f32) -> f32 {
    let mut height = ground;
    let mut nearest: Option<(&Basin, f32)> = None;
    for basin in basins {
        let outside = basin.lake.outside(at);
        match nearest {
            _ if outside.is_infinite() => {}
            None => nearest = Some((basin, outside)),
            Some((_, least)) if least <= outside => height = basin.shaped(at, height),
            Some((farther, _)) => {
                height = farther.shaped(at, height);
                nearest = Some((basin, outside));
            }
        }
    }
    nearest.map_or(height, |(basin, _)| basin.shaped(at, height))
}
