//! What a recipe says of its streams, lakes and waterfalls.

use orogen_mask::{Area, mix};
use orogen_validate::{Label, Place, Validator};
use serde::{Deserialize, Serialize};

/// The square metres that a stream drains where it has the recipe's `width` and `depth`.
const REFERENCE_AREA: f32 = 1e6;
/// Width grows with this power of the area that is drained.
const WIDENING: f32 = 0.4;
/// The samples that a stream is wide at least, so that its bed has no gaps.
pub(super) const THINNEST: f32 = 1.6;
/// The same for one that is a sample wide by its nature, whose edges would look ragged.
const NARROWEST: f32 = 2.5;
/// No stream is shown whose nature gives it less than this share of a sample.
const FINEST_SHOWN: f32 = 0.17;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Rivers {
    /// The square metres that a stream must drain.
    catchment: f32,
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
        let natural = self.width * libm::powf(area / REFERENCE_AREA, WIDENING);
        let samples = natural / spacing;
        let narrowest = spacing * mix(THINNEST, NARROWEST, (samples * samples).min(1.0));
        // A soft maximum, so that a stream widens on a coarse grid too.
        let [narrowest, natural] = [narrowest, natural].map(|width| f64::from(width * width));
        (narrowest * narrowest + natural * natural).sqrt().sqrt() as f32
    }

    /// The square metres that a stream must drain to be shown on samples `spacing` apart.
    pub(super) fn least_area(&self, spacing: f32) -> f32 {
        let shown = libm::powf(FINEST_SHOWN * spacing / self.width, 1.0 / WIDENING);
        self.catchment.max(REFERENCE_AREA * shown)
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

/// A waterfall on the stream that is nearest to a place.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct FallDesign {
    #[serde(default, skip_serializing)]
    name: Label,
    pub(super) at: (f32, f32),
    /// The metres from its lip to its pool.
    pub(super) height: f32,
}

impl FallDesign {
    pub(super) fn validate(&self, validator: &mut Validator, at: &Place) {
        validator.point(&at.field("at"), self.at);
        validator.within(&at.field("height"), self.height, 0.1..=5000.0);
    }
}
