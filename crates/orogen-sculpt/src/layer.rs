//! Changes to the ground, applied in order after subdivision.

mod grade;
mod placed;
mod stack;
mod way;

use glam::Vec2;
use orogen_core::blur;
use orogen_displace::mask::{Area, Course, CourseKind, Mask};
use orogen_displace::{Hills, Noise};
use serde::{Deserialize, Serialize};

pub use placed::Placed;
pub use stack::Stack;

/// One change to the ground.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[allow(missing_docs, reason = "each variant's comment covers its fields")]
pub enum Layer {
    /// Adds noise.
    Noise(Noise),
    /// Adds hills.
    Hills(Hills),
    /// Adds `height` metres.
    Raise { height: f32, mask: Option<Mask> },
    /// Adds an image, with white at `height` metres, over a rectangle whose outer `blend` metres fade.
    Stamp {
        path: String,
        center: (f32, f32),
        size: (f32, f32),
        height: f32,
        #[serde(default)]
        turn: f32,
        #[serde(default)]
        blend: f32,
        mask: Option<Mask>,
    },
    /// Makes steps of `height` metres, with the share `flatness` of each nearly level.
    Terraces {
        height: f32,
        #[serde(default = "default_flatness")]
        flatness: f32,
        mask: Option<Mask>,
    },
    /// Maps each height through a curve of (old, new) `points`.
    Curve {
        points: Vec<(f32, f32)>,
        mask: Option<Mask>,
    },
    /// Averages the ground within `radius` metres.
    Smooth { radius: f32, mask: Option<Mask> },
    /// Levels an `area` at `height`, by default the ground's at its middle, and eases out over `blend` metres.
    Flatten {
        area: Area,
        height: Option<f32>,
        #[serde(default)]
        blend: f32,
        mask: Option<Mask>,
    },
    /// A road through `points`, cut and filled to `max_slope` degrees, with banks `blend` metres wide.
    Road {
        name: Option<String>,
        points: Vec<(f32, f32)>,
        width: f32,
        #[serde(default = "default_blend")]
        blend: f32,
        #[serde(default = "default_max_slope")]
        max_slope: f32,
        mask: Option<Mask>,
    },
    /// A bed through `points` that never runs uphill, `depth` metres below its banks.
    River {
        name: Option<String>,
        points: Vec<(f32, f32)>,
        width: f32,
        depth: f32,
        #[serde(default = "default_blend")]
        blend: f32,
        mask: Option<Mask>,
    },
}

fn default_flatness() -> f32 {
    0.6
}

fn default_blend() -> f32 {
    10.0
}

fn default_max_slope() -> f32 {
    10.0
}

impl Layer {
    /// How many samples around a point its new height reads.
    pub fn margin(&self, spacing: Vec2) -> u32 {
        let own = if let Self::Smooth { radius, .. } = *self {
            blur::margin(radius / spacing)
        } else {
            0
        };
        own.max(self.mask().map_or(0, |mask| mask.margin(spacing)))
    }

    /// Where it applies.
    pub fn mask(&self) -> Option<&Mask> {
        match self {
            Self::Noise(Noise { mask, .. })
            | Self::Hills(Hills { mask, .. })
            | Self::Raise { mask, .. }
            | Self::Stamp { mask, .. }
            | Self::Terraces { mask, .. }
            | Self::Curve { mask, .. }
            | Self::Smooth { mask, .. }
            | Self::Flatten { mask, .. }
            | Self::Road { mask, .. }
            | Self::River { mask, .. } => mask.as_ref(),
        }
    }

    /// The line of a road or a river.
    pub fn course(&self) -> Option<Course> {
        match self {
            Self::Road {
                name,
                points,
                width,
                ..
            } => Some(Course::new(CourseKind::Road, name.clone(), *width, points)),
            Self::River {
                name,
                points,
                width,
                ..
            } => Some(Course::new(CourseKind::River, name.clone(), *width, points)),
            _ => None,
        }
    }
}
