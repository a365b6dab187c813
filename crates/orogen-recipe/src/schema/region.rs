//! The part of a world that a recipe builds.

use glam::{DVec2, Vec2};
use orogen_core::{Lattice, Window};
use orogen_schema::Describe;
use orogen_validate::{Place, Validator};
use serde::{Deserialize, Serialize};

/// The share of a coordinate by which single precision may miss what was written.
const ROUNDING: f64 = f32::EPSILON as f64;

/// A rectangle of the world, in metres along X and Z.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Describe)]
#[serde(deny_unknown_fields)]
pub struct Region {
    /// Its north-west corner.
    #[schema(position())]
    pub from: (f32, f32),
    /// Its extent.
    #[schema(length(), sides())]
    pub size: (f32, f32),
}

impl Region {
    /// The fewest samples that cover it, and at least one cell.
    pub fn window(self, world: Lattice) -> Window {
        let cells_a_metre = world.cells().as_dvec2() / world.size.as_dvec2();
        let first = (self.near_corner() * cells_a_metre).floor().as_uvec2();
        let last = (self.far_corner() * cells_a_metre).ceil().as_uvec2();
        let start = first.min(world.cells() - 1);
        Window {
            start,
            end: last.clamp(start + 1, world.cells()) + 1,
        }
    }

    /// Requires that all of it lies in a world of this size.
    pub(crate) fn validate(self, validator: &mut Validator, at: &Place, world: (f32, f32)) {
        if !validator.is_clean() {
            return;
        }
        let from = Vec2::from(self.from);
        let edge = Vec2::from(world);
        let extent = format!("the world runs from (0, 0) to {}", pair(edge));
        if from.min_element() < 0.0 || from.cmpge(edge).any() {
            let message = format!("this region starts outside the world, at {}", pair(from));
            let help = format!("write its north-west corner in metres: {extent}");
            validator.report(at.field("from").error(message, help));
        } else if self.far_corner().cmpgt(edge.as_dvec2()).any() {
            let end = from + Vec2::from(self.size);
            let message = format!("this region ends outside the world, at {}", pair(end));
            let help = format!("write at most {}: {extent}", pair(edge - from));
            validator.report(at.field("size").error(message, help));
        }
    }

    /// Both corners are drawn in by their rounding, so that one meant for a sample stays on it.
    fn near_corner(self) -> DVec2 {
        Vec2::from(self.from).as_dvec2() * (1.0 + ROUNDING)
    }

    fn far_corner(self) -> DVec2 {
        let corner = Vec2::from(self.from).as_dvec2() + Vec2::from(self.size).as_dvec2();
        corner * (1.0 - ROUNDING)
    }
}

fn pair(metres: Vec2) -> String {
    format!("({}, {})", metres.x, metres.y)
}
