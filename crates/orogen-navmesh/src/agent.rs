//! The size of a character, and what it can cross.

use orogen_schema::Describe;
use orogen_validate::{Place, Validator};
use serde::{Deserialize, Serialize};

/// The widest cell, in metres. A wider one would miss kerbs and posts.
const WIDEST_CELL: f64 = 0.25;
/// The degrees by which rounding may pass `max_slope`.
const SLOPE_SLACK: f64 = 0.01;

/// The character that a navmesh is for.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(default, deny_unknown_fields)]
pub struct Agent {
    /// How far it keeps from walls and edges.
    #[schema(metres(0.1..=5.0))]
    pub radius: f32,
    /// The headroom that it needs.
    #[schema(metres(0.2..=20.0))]
    pub height: f32,
    /// The highest step that it takes, up or down.
    #[schema(distance())]
    pub climb: f32,
    /// The steepest ground that it walks on.
    #[schema(degrees(0.0..=70.0))]
    pub max_slope: f32,
    /// The deepest water that it crosses.
    #[schema(distance())]
    pub wade: f32,
}

impl Default for Agent {
    fn default() -> Self {
        Self {
            radius: 0.4,
            height: 1.8,
            climb: 0.4,
            max_slope: 40.0,
            wade: 0.5,
        }
    }
}

impl Agent {
    /// Reports the values that cannot be used.
    pub fn validate(&self, validator: &mut Validator, at: &Place) {
        if validator.is_clean() {
            // One floor could otherwise lead to two storeys.
            let half = self.height / 2.0;
            validator.require(
                self.climb < half,
                &at.field("climb"),
                format!("a `climb` of {} is half the `height` or more", self.climb),
                format!("write a `climb` under {half}"),
            );
        }
    }

    /// About the metres along a cell's side.
    pub(crate) fn cell(&self) -> f64 {
        (f64::from(self.radius) / 2.0).min(WIDEST_CELL)
    }

    /// The rise of `max_slope` in one metre.
    pub(crate) fn max_grade(&self) -> f64 {
        libm::tan((f64::from(self.max_slope) + SLOPE_SLACK).to_radians())
    }

    /// The most by which two floors that it walks between differ, if they are `distance` apart.
    pub(crate) fn max_rise(&self, distance: f64) -> f32 {
        let of_slope = (distance * self.max_grade()) as f32;
        self.climb.max(of_slope.min(0.49 * self.height))
    }

    /// The metres by which the mesh may lie over or under the floors that it is fitted to.
    pub(crate) fn height_error(&self) -> f32 {
        self.height / 6.0
    }
}
