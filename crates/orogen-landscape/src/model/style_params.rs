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
    /// From 0 to 1, how far slopes, roughness and the spacing of valleys differ from place to
    /// place.
    pub(crate) variety: f32,
    /// The width of the floor of a valley that drains a square kilometre.
    pub(crate) floors: f32,
    /// Sediment buries the foot of higher land where the design slopes less than this.
    pub(crate) plains: f32,
    /// From 0 to 1, how far the design's own surface is left uncut between the valleys.
    pub(crate) plateau: f32,
    /// How deep rivers cut into a plateau.
    pub(crate) canyons: f32,
    /// From 0 to 1, how deeply slopes are rilled below the size of a hillslope.
    pub(crate) gullies: f32,
    /// From 0 to 1, how far ice has widened the valleys and left rock faces.
    pub(crate) ice: f32,
    /// From 0 to 1, how far beds of rock stand out.
    pub(crate) strata: f32,
    /// The slope of those beds.
    pub(crate) dip: f32,
}

impl StyleParams {
    pub(crate) const MOUNTAINS: Self = Self {
        landform: 1000.0,
        steepness: 0.445,
        hillslope: 140.0,
        concavity: 0.41,
        follow: 0.25,
        soil: 1.5,
        roughness: 0.2,
        variety: 0.3,
        floors: 30.0,
        plains: 0.035,
        plateau: 0.0,
        canyons: 200.0,
        gullies: 0.4,
        ice: 0.0,
        strata: 0.0,
        dip: 0.0,
    };

    pub(crate) const ALPINE: Self = Self {
        landform: 800.0,
        steepness: 0.7,
        hillslope: 110.0,
        concavity: 0.42,
        follow: 0.4,
        soil: 0.0,
        roughness: 0.27,
        variety: 0.5,
        gullies: 0.3,
        ice: 1.0,
        strata: 0.16,
        dip: 0.577,
        ..Self::MOUNTAINS
    };

    pub(crate) const HILLS: Self = Self {
        landform: 600.0,
        steepness: 0.46,
        hillslope: 65.0,
        concavity: 0.42,
        follow: 0.3,
        soil: 24.0,
        roughness: 0.3,
        variety: 0.5,
        floors: 90.0,
        gullies: 0.1,
        ..Self::MOUNTAINS
    };

    pub(crate) const MESAS: Self = Self {
        landform: 700.0,
        steepness: 0.9,
        hillslope: 140.0,
        concavity: 0.42,
        follow: 0.1,
        soil: 0.0,
        roughness: 0.15,
        variety: 0.6,
        gullies: 0.5,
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
        soil: 0.0,
        roughness: 0.12,
        variety: 0.5,
        gullies: 0.9,
        ..Self::MOUNTAINS
    };

    /// With another largest landform, and no other length that is too large for it.
    pub(crate) fn with_landform(self, landform: f32) -> Self {
        Self {
            landform,
            hillslope: self.hillslope.min(0.6 * landform),
            soil: self.soil.min(0.12 * landform),
            canyons: self.canyons.min(0.3 * landform),
            ..self
        }
    }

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
