//! The numbers that make one kind of land differ from another.

use serde::{Deserialize, Serialize};

/// Lengths are metres, and slopes are grades: the rise for each metre.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct StyleParams {
    /// The size of the largest landform that it invents.
    pub(crate) landform: f32,
    /// The slope of a hillside, where the design slopes as a mountain range does.
    pub(crate) steepness: f32,
    /// The side of the square that a channel must drain before its slope eases.
    pub(crate) hillslope: f32,
    /// How fast a channel's slope falls with the area that it drains.
    pub(crate) concavity: f32,
    /// How closely steepness follows the design's own slope: 0 is not at all, 1 in proportion.
    pub(crate) follow: f32,
    /// Soil smooths away what is smaller than this.
    pub(crate) soil: f32,
    /// The unevenness at each scale, as a share of the slope.
    pub(crate) roughness: f32,
    /// The width of the floor of a valley that drains a square kilometre.
    pub(crate) floors: f32,
    /// From 0 to 1, how far tops are cut off at the design's own surface.
    pub(crate) plateau: f32,
    /// From 0 to 1, how deeply slopes are rilled below the size of a hillslope.
    pub(crate) gullies: f32,
    /// From 0 to 1, how far ice has widened the valleys and left rock faces.
    pub(crate) ice: f32,
    /// From 0 to 1, how far level beds of rock stand out.
    pub(crate) strata: f32,
}

impl StyleParams {
    pub(crate) const MOUNTAINS: Self = Self {
        landform: 1000.0,
        steepness: 0.465,
        hillslope: 140.0,
        concavity: 0.39,
        follow: 0.35,
        soil: 0.0,
        roughness: 0.25,
        floors: 30.0,
        plateau: 0.0,
        gullies: 0.4,
        ice: 0.0,
        strata: 0.0,
    };

    pub(crate) const ALPINE: Self = Self {
        steepness: 0.7,
        hillslope: 260.0,
        concavity: 0.6,
        follow: 0.4,
        roughness: 0.25,
        floors: 30.0,
        ice: 1.0,
        ..Self::MOUNTAINS
    };

    pub(crate) const HILLS: Self = Self {
        landform: 600.0,
        steepness: 0.36,
        hillslope: 65.0,
        concavity: 0.42,
        follow: 0.3,
        soil: 24.0,
        roughness: 0.3,
        floors: 90.0,
        gullies: 0.1,
        ..Self::MOUNTAINS
    };

    pub(crate) const MESAS: Self = Self {
        landform: 700.0,
        steepness: 0.75,
        hillslope: 50.0,
        concavity: 0.42,
        follow: 0.75,
        roughness: 0.2,
        gullies: 0.6,
        plateau: 1.0,
        strata: 1.0,
        ..Self::MOUNTAINS
    };

    pub(crate) const BADLANDS: Self = Self {
        landform: 250.0,
        steepness: 0.85,
        hillslope: 12.0,
        concavity: 0.36,
        follow: 0.25,
        roughness: 0.12,
        floors: 30.0,
        gullies: 0.9,
        ..Self::MOUNTAINS
    };

    /// One over the area at which a channel begins.
    pub(crate) fn per_hillslope(&self) -> f32 {
        1.0 / (self.hillslope * self.hillslope)
    }

    /// From 0 to 1, how freely water shapes what is `cell` metres across.
    pub(crate) fn vigour(&self, cell: f32) -> f32 {
        let soil = self.soil / cell;
        let too_large = (cell / self.landform - 0.5).clamp(0.0, 0.5);
        (1.0 - 2.0 * too_large) / (1.0 + soil * soil)
    }
}
