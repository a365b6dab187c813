//! What a recipe says of its streams and lakes.

use orogen_mask::Area;
use orogen_validate::{Place, Validator};
use serde::{Deserialize, Serialize};

/// The square metres that a stream drains where it has the recipe's `width` and `depth`.
const REFERENCE_AREA: f32 = 1e6;
/// Width grows with this power of the area that is drained.
const WIDENING: f32 = 0.4;
/// The samples that a stream is wide at least, so that its bed has no gaps.
const NARROWEST: f32 = 2.5;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Rivers {
    /// The square metres that a stream must drain.
    pub(super) catchment: f32,
    /// Metres, where a stream drains a square kilometre.
    width: f32,
    /// Likewise.
    depth: f32,
}

impl Default for Rivers {
    fn default() -> Self {
        Self {
            catchment: 250_000.0,
            width: 6.0,
            depth: 1.0,
        }
    }
}

impl Rivers {
    pub(super) fn validate(&self, validator: &mut Validator, at: &Place) {
        validator.within(&at.field("catchment"), self.catchment, 1.0..=1e14);
        validator.within(&at.field("width"), self.width, 0.1..=1000.0);
        validator.within(&at.field("depth"), self.depth, 0.1..=100.0);
    }

    /// The width of a stream that drains so many square metres, on samples `spacing` apart.
    pub(super) fn width_at(&self, area: f32, spacing: f32) -> f32 {
        let narrowest = NARROWEST * spacing;
        let natural = self.width * libm::powf(area / REFERENCE_AREA, WIDENING);
        // A soft maximum, so that a stream widens on a coarse grid too.
        let [narrowest, natural] = [narrowest, natural].map(|width| f64::from(width * width));
        (narrowest * narrowest + natural * natural).sqrt().sqrt() as f32
    }

    /// The depth of a stream of this width.
    pub(super) fn depth_at(&self, width: f32) -> f32 {
        self.depth * (width / self.width).sqrt()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct LakeDesign {
    pub(super) name: Option<String>,
    /// About where its shore runs.
    pub(super) area: Area,
    /// The metres of water in its middle.
    #[serde(default = "default_depth")]
    pub(super) depth: f32,
    /// The height of its surface. Without this, it stands as high as the ground holds it.
    pub(super) level: Option<f32>,
}

fn default_depth() -> f32 {
    5.0
}

impl LakeDesign {
    pub(super) fn validate(&self, validator: &mut Validator, at: &Place) {
        self.area.validate(validator, &at.field("area"));
        validator.length(&at.field("depth"), self.depth);
        if let Some(height) = self.level {
            validator.metres(&at.field("level"), height);
        }
    }
}
