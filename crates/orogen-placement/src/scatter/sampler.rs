//! The points of one rule that its mask, its clumps and the water allow.

use std::sync::Arc;

use glam::Vec2;
use orogen_core::{Heights, Lattice, Window};
use orogen_mask::{KnownWeights, NearbyWater, Waters};
use orogen_work::{Cancel, Cancelled, Fingerprint};

use super::pattern::{PatternPoint, PointPattern};
use super::stand::{Stand, StandWeights};
use crate::wetland::Wetland;

/// The rows of candidates that are held at a time.
const BAND_ROWS: u32 = 64;

#[derive(Clone, Debug)]
pub(super) struct Sampler {
    pub(super) pattern: PointPattern,
    pub(super) stand: Stand,
    /// The wood whose edge it hugs.
    pub(super) wood: Option<Stand>,
    /// The room that each point takes, in metres.
    pub(super) radius: f32,
    pub(super) waters: Arc<Waters>,
    /// Whether its mask says if points may lie in the water. Otherwise none does.
    pub(super) reads_water: bool,
    pub(super) lattice: Lattice,
}

impl Sampler {
    /// How many samples around a window it reads.
    pub(super) fn margin(&self) -> u32 {
        let of_wood = self.wood.as_ref().map_or(0, Stand::margin);
        self.stand.margin().max(of_wood)
    }

    /// Covers all that [`Self::points`] reads, apart from the heights.
    pub(super) fn fingerprint(&self, window: Window) -> Fingerprint {
        let wood = self
            .wood
            .as_ref()
            .map(|wood| wood.fingerprint(window).finish());
        self.stand
            .fingerprint(window)
            .with(&(&self.pattern, wood, self.radius))
            .with(&(self.water_in(window), self.reads_water))
    }

    fn water_in(&self, window: Window) -> NearbyWater {
        self.waters.on(window, self.lattice)
    }

    /// The points in a window, with its far sides left to the next.
    pub(super) fn points(
        &self,
        heights: &Heights,
        window: Window,
        known: &KnownWeights,
        cancel: Cancel,
    ) -> Result<Vec<(Vec2, PatternPoint)>, Cancelled> {
        let Some(stand) = self.stand.on(heights, window, known, cancel)? else {
            return Ok(Vec::new());
        };
        let wood = self
            .wood
            .as_ref()
            .map(|it| it.on(heights, window, known, cancel));
        let wood = match wood.transpose()? {
            Some(None) => return Ok(Vec::new()),
            wood => wood.flatten(),
        };
        let rect = self.lattice.rect(window);
        let is_allowed = |at: Vec2, candidate: &PatternPoint| {
            let is_inside = at.cmpge(rect.min).all() && at.cmplt(rect.max).all();
            is_inside && candidate.chance < stand.of_mask(at)
        };
        let mut points = Vec::new();
        for cells in self.pattern.cells(rect).bands(BAND_ROWS) {
            cancel.check()?;
            let mut survivors = self.pattern.survivors(cells, is_allowed);
            survivors.retain_mut(|(at, candidate)| {
                let vigour = stand.vigour(*at);
                let scrub = wood.as_ref().map_or(1.0, |wood| wood.scrub(*at));
                candidate.size *= vigour.size;
                candidate.chance < vigour.density * scrub
            });
            points.extend(survivors);
        }
        self.drop_flooded(&mut points, &stand, heights, window);
        Ok(points)
    }

    fn drop_flooded(
        &self,
        points: &mut Vec<(Vec2, PatternPoint)>,
        stand: &StandWeights,
        heights: &Heights,
        window: Window,
    ) {
        let Some(wetland) = Wetland::new(&self.water_in(window), heights, window, self.lattice)
        else {
            return;
        };
        // Between samples a mask fades, which would let points past the waterline.
        let weights = stand.weights.as_ref().filter(|_| self.reads_water);
        let in_water = |corner| weights.map_or(0.0, |weights| weights.at(corner));
        points.retain(|&(at, candidate)| {
            let mut corners = wetland.flooding(at, heights);
            corners.all(|corner| candidate.chance < in_water(corner))
        });
    }
}
