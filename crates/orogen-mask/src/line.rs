//! The line that a recipe gives for a road, a river or a landform.

use glam::Vec2;
use orogen_core::{Lattice, Rect};
use orogen_validate::{Place, Problem, SHORTEST, Validator};

use crate::context::Context;

/// The samples that a way must be wide, so that its bed has no gaps.
const NARROWEST: f32 = 1.5;

/// The fields that every layer along a line has.
#[derive(Clone, Copy, Debug)]
pub struct LineParams<'a> {
    /// The places that it passes.
    pub points: &'a [(f32, f32)],
    /// From edge to edge.
    pub width: f32,
    /// The width of each bank.
    pub blend: f32,
}

impl LineParams<'_> {
    /// The `blend` of a layer that gives none.
    pub fn default_blend() -> f32 {
        10.0
    }

    /// Reports the values that cannot be used.
    pub fn validate(self, validator: &mut Validator, at: &Place, context: Context) {
        let list = at.field("points");
        validator.line(&list, self.points, 2);
        let widest_bank = (100.0 * self.width).max(100.0);
        validator.within(&at.field("blend"), self.blend, 0.0..=widest_bank);

        let points: Vec<Vec2> = self.points.iter().map(|&point| point.into()).collect();
        let is_repeated = |ends: &[Vec2]| ends[0].distance(ends[1]) < SHORTEST;
        if let Some(before) = points.windows(2).position(is_repeated) {
            let message = "this point is the same as the one before it";
            validator.report(list.item(before + 1).error(message, "remove one of them"));
        }
        context.warn_if_outside(validator, &list, Rect::around(points));
    }

    /// A warning if it is too narrow for the grid.
    pub fn gaps(self, at: &Place, lattice: Lattice) -> Option<Problem> {
        let spacing = lattice.spacing().max_element();
        if self.width >= NARROWEST * spacing {
            return None;
        }
        let message =
            format!("samples lie {spacing:.1} m apart, so a way this narrow will have gaps");
        Some(
            at.field("width")
                .warning(message, "widen it, or raise `levels`"),
        )
    }
}
