//! The line that a recipe gives for a road or a river.

use glam::Vec2;
use orogen_core::Rect;
use orogen_mask::Context;
use orogen_stage::Site;
use orogen_validate::{Place, Problem, SHORTEST, Validator};

use crate::placement::warn_if_outside;

/// The samples that a way must be wide, so that its bed has no gaps.
const NARROWEST: f32 = 1.5;

#[derive(Clone, Copy)]
pub(crate) struct Line<'a> {
    pub(crate) points: &'a [(f32, f32)],
    pub(crate) width: f32,
    /// The width of each bank.
    pub(crate) blend: f32,
}

pub(crate) fn default_blend() -> f32 {
    10.0
}

impl Line<'_> {
    pub(crate) fn validate(self, validator: &mut Validator, at: &Place, context: Context) {
        let list = at.field("points");
        validator.line(&list, self.points, 2);
        validator.length(&at.field("width"), self.width);
        let widest_bank = (100.0 * self.width).max(100.0);
        validator.within(&at.field("blend"), self.blend, 0.0..=widest_bank);

        let points: Vec<Vec2> = self.points.iter().map(|&point| point.into()).collect();
        let is_repeated = |ends: &[Vec2]| ends[0].distance(ends[1]) < SHORTEST;
        if let Some(before) = points.windows(2).position(is_repeated) {
            let message = "this point is the same as the one before it";
            validator.report(list.item(before + 1).error(message, "remove one of them"));
        }
        warn_if_outside(validator, &list, Rect::around(points), context.size);
    }

    /// A warning if it is too narrow for the grid.
    pub(crate) fn gaps(self, site: Site) -> Option<Problem> {
        let spacing = site.ground.lattice().spacing().max_element();
        if self.width >= NARROWEST * spacing {
            return None;
        }
        let message =
            format!("samples lie {spacing:.1} m apart, so a way this narrow will have gaps");
        Some(
            site.at
                .field("width")
                .warning(message, "widen it, or raise `levels`"),
        )
    }
}
