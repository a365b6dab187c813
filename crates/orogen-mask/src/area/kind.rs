//! What every kind of area can do.

use glam::Vec2;
use orogen_validate::{Place, Validator};

use crate::context::Context;
use crate::mask::MaskKind;
use crate::region::Region;
use crate::scene::Scene;
use crate::warp::Warp;
use crate::weights::Weights;

/// The sides that stand for a circle in an outline, and in a trace.
const OUTLINE_CHORDS: u16 = 32;
const TRACE_CHORDS: u16 = 4096;

/// The most points that warping adds to an outline, and to a trace.
const OUTLINE_POINTS: f32 = 1024.0;
const TRACE_POINTS: f32 = 131_072.0;

/// The parameters of one kind of area.
pub trait AreaKind: Sync {
    /// Reports the values that cannot be used.
    fn validate(&self, _validator: &mut Validator, _at: &Place) {}

    /// About the most metres by which its edge strays from where it is drawn.
    fn warp(&self) -> f32;

    /// Its corners as it is drawn. A circle has as many as `chords`.
    fn corners(&self, chords: u16) -> Vec<Vec2>;

    /// The seed of its warp, if it has its own.
    fn seed(&self) -> Option<u64>;

    /// The ground that it weighs, if its warp has this seed.
    fn seeded_region(&self, seed: u64) -> Region;

    /// The ground that it weighs as an outline, which no recipe's seed moves.
    fn region(&self) -> Region {
        self.seeded_region(self.seed().unwrap_or(0))
    }

    /// Its corners, or points around it.
    fn outline(&self) -> Vec<Vec2> {
        let corners = self.corners(OUTLINE_CHORDS);
        match Warp::new(self.warp(), self.seed().unwrap_or(0)) {
            Some(warp) => warp.trace(&corners, self.warp() / 8.0, OUTLINE_POINTS),
            None => corners,
        }
    }

    /// If it is warped, points that follow its edge to a small part of a cell of this `spacing`.
    fn trace(&self, spacing: f32) -> Option<Vec<Vec2>> {
        let warp = Warp::new(self.warp(), self.seed().unwrap_or(0))?;
        let step = (spacing / 8.0).min(self.warp() / 100.0);
        Some(warp.trace(&self.corners(TRACE_CHORDS), step, TRACE_POINTS))
    }
}

impl<T: AreaKind> MaskKind for T {
    fn validate(&self, validator: &mut Validator, at: &Place, _context: Context) {
        AreaKind::validate(self, validator, at);
    }

    fn fit(&self, scene: &Scene) -> Weights {
        Weights::new(self.seeded_region(self.seed().unwrap_or(scene.seed)))
    }
}
