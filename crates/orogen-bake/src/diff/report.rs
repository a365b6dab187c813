//! The figures of a comparison.

use glam::Vec2;
use serde::Serialize;

use super::change::{CoverChange, MaterialChange, PlacementChange, SurfaceChange};
use crate::description::FailedCheck;

/// What changed between two versions of a terrain, where both have ground.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Diff {
    /// The name of the old version.
    pub old: String,
    /// The name of the new version.
    pub new: String,
    /// `grid`, `mesh` or `profile`.
    pub kind: String,
    /// The most metres by which the ground moved.
    pub largest: f32,
    /// Where, as x and z, or `None` if nothing moved. A profile's z is 0.
    pub at: Option<[f32; 2]>,
    /// The metres by which it rose there; negative if it sank.
    pub rise: f32,
    /// The share of the compared ground that moved, from 0 to 1.
    pub moved: f64,
    /// The sum of `raised` and `lowered`.
    pub volume: f64,
    /// The cubic metres of ground that were added; square metres for a profile.
    pub raised: f64,
    /// Those that were removed.
    pub lowered: f64,
    /// The column and row of each of the new grid's tiles in which ground moved, row by row.
    pub tiles: Vec<[u32; 2]>,
    /// The number of its tiles that were compared, or 0 if it is no grid.
    pub total_tiles: usize,
    /// The least and the greatest x and z of the compared ground.
    pub compared: [[f32; 2]; 2],
    /// Whether one version has ground that the other lacks.
    pub is_partial: bool,
    /// How a grid's holes changed, if they did.
    pub holes: Option<SurfaceChange>,
    /// How the rock of its solids and tunnels changed, if it did.
    pub rock: Option<SurfaceChange>,
    /// How its water changed, if it did.
    pub water: Option<SurfaceChange>,
    /// How the meshes of its roads changed, if they did.
    pub roads: Option<SurfaceChange>,
    /// Its materials that changed.
    pub materials: Vec<MaterialChange>,
    /// Its scatter rules, props and rows whose placements changed.
    pub placements: Vec<PlacementChange>,
    /// Its rules of cover that changed.
    pub cover: Vec<CoverChange>,
    /// The new version's checks that fail, and did not.
    pub newly_failing: Vec<CheckChange>,
    /// The old version's checks that failed, and now pass or are gone.
    pub no_longer_failing: Vec<CheckChange>,
}

/// A check that only one of the two versions fails.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct CheckChange {
    /// Its place in that version's `checks`, from 0.
    pub index: usize,
    /// The recipe's name for it.
    pub name: Option<String>,
    /// What was measured in that version.
    pub message: String,
    /// The worst place, as x, y and z.
    pub at: [f32; 3],
}

impl From<FailedCheck> for CheckChange {
    fn from(failed: FailedCheck) -> Self {
        Self {
            index: failed.index,
            name: failed.name,
            message: failed.message,
            at: failed.at,
        }
    }
}

/// The running sums of a comparison.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tally {
    largest: f32,
    rise: f32,
    at: Option<Vec2>,
    moved_area: f64,
    raised: f64,
    lowered: f64,
}

impl Tally {
    /// Notes a point that moved by `distance`, of which `rise` was upwards. Of points that moved
    /// equally, the first by rows is kept.
    pub(super) fn add_point(&mut self, at: Vec2, distance: f32, rise: f32) {
        let is_earlier = |kept: Vec2| (at.y, at.x) < (kept.y, kept.x);
        if distance > self.largest || (distance == self.largest && self.at.is_some_and(is_earlier))
        {
            self.largest = distance;
            self.rise = rise;
            self.at = Some(at);
        }
    }

    /// Notes an `area` that moved, and gained a `volume` or lost it.
    pub(super) fn add_area(&mut self, area: f64, volume: f64) {
        self.moved_area += area;
        if volume > 0.0 {
            self.raised += volume;
        } else {
            self.lowered -= volume;
        }
    }

    pub(super) fn merge(&mut self, other: &Self) {
        if let Some(at) = other.at {
            self.add_point(at, other.largest, other.rise);
        }
        self.moved_area += other.moved_area;
        self.raised += other.raised;
        self.lowered += other.lowered;
    }

    /// The figures, if the compared ground has this `area`.
    pub(super) fn into_diff(self, area: f64) -> Diff {
        Diff {
            largest: self.largest,
            at: self.at.map(Into::into),
            rise: self.rise,
            moved: (self.moved_area / area.max(f64::MIN_POSITIVE)).min(1.0),
            volume: self.raised + self.lowered,
            raised: self.raised,
            lowered: self.lowered,
            ..Diff::default()
        }
    }
}
