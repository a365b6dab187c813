//! What a recipe says of its streams, lakes and waterfalls.

use orogen_mask::{Area, mix};
use orogen_schema::Describe;
use orogen_validate::Label;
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

/// Streams that are found from the drainage.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Rivers {
    /// The area that a stream must drain. Less gives more streams.
    #[schema(measured("m²", 1.0..=1e14))]
    catchment: f32,
    /// That of a stream which drains a square kilometre.
    #[schema(metres(0.1..=1000.0))]
    width: f32,
    /// That of the same stream.
    #[schema(metres(0.1..=100.0))]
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

/// A lake.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields)]
pub(super) struct LakeDesign {
    /// The manifest's name for it.
    pub(super) name: Option<String>,
    /// About where its shore runs.
    pub(super) area: Area,
    /// The water in its middle.
    #[serde(default = "default_depth")]
    #[schema(length())]
    pub(super) depth: f32,
    /// The height of its surface.
    #[schema(elevation(), unset("as high as the ground holds it"))]
    pub(super) level: Option<f32>,
}

fn default_depth() -> f32 {
    5.0
}

/// A waterfall on the stream that is nearest to a place.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields)]
pub(super) struct FallDesign {
    /// What the editor calls it.
    #[serde(default, skip_serializing)]
    name: Label,
    /// About where it is.
    #[schema(position())]
    pub(super) at: (f32, f32),
    /// The metres from its lip to its pool.
    #[schema(metres(0.1..=5000.0), example(&[5.0]))]
    pub(super) height: f32,
}
