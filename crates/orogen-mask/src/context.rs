//! What the validation of a mask or a layer knows of the rest of its recipe.

use glam::Vec2;
use orogen_core::Rect;
use orogen_validate::{Place, Validator};

use crate::centreline::CentrelineKind;

/// The recipe around a mask or a layer.
#[derive(Clone, Copy, Debug)]
pub struct Context<'a> {
    /// The terrain's extent.
    pub size: Vec2,
    /// The kind and the name of each road and river.
    pub centrelines: &'a [(CentrelineKind, Option<&'a str>)],
    /// Whether the recipe weathers its ground, and so records maps.
    pub is_weathered: bool,
    /// Whether the recipe has `water`.
    pub has_water: bool,
    /// When the mask is read.
    pub moment: Moment,
    /// Whether it lies in an `Optional`, so that what it reads need not exist.
    pub is_optional: bool,
}

/// How far the ground has come when a mask is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Moment {
    /// New points are being displaced, and have no neighbours yet.
    Displacing,
    /// The design is being drawn, so it has no climate yet.
    Shaping,
    /// Weathering has not recorded its maps yet.
    BeforeWeathering,
    /// Layers are still shaping the ground, so it has no materials yet.
    AfterWeathering,
    /// Everything can be read.
    Finished,
    /// It is only being defined, so it asks nothing of its recipe.
    Never,
}

impl Moment {
    /// Whether the water and what weathering records are known.
    pub(crate) fn follows_weathering(self) -> bool {
        matches!(self, Self::AfterWeathering | Self::Finished)
    }
}

impl Context<'_> {
    /// Warns if `rect` lies wholly outside the terrain.
    pub fn warn_if_outside(self, validator: &mut Validator, at: &Place, rect: Rect) {
        let size = self.size;
        if validator.is_clean() && !rect.meets(Rect::around([Vec2::ZERO, size])) {
            let help = format!("the terrain runs from (0, 0) to ({}, {})", size.x, size.y);
            validator.report(at.warning("this lies outside the terrain", help));
        }
    }

    /// Reports a mask at this place if the ground around its points is not known.
    pub(crate) fn require_neighbours(self, validator: &mut Validator, at: &Place) {
        validator.require(
            self.moment != Moment::Displacing,
            at,
            "the slope is not known while the ground is being displaced",
            "use this mask on a `Noise` layer",
        );
    }
}
