//! Validation of a recipe's `checks`.

use glam::Vec2;
use orogen_core::Rect;

use orogen_validate::Validator;

use super::mask::validate_area;
use crate::limits::LAYERS;
use crate::{Check, Place, Recipe};

pub(super) fn validate_checks(validator: &mut Validator, recipe: &Recipe) {
    let ground = if let Recipe::Grid(grid) = recipe {
        Some(Rect {
            min: Vec2::ZERO,
            max: grid.size.into(),
        })
    } else {
        None
    };
    validator.at_most(
        &Place::root().field("checks"),
        recipe.checks().len(),
        LAYERS,
    );
    validator.each(
        &Place::root().field("checks"),
        recipe.checks(),
        |validator, at, check| {
            let mut places = Vec::new();
            if let Check::Gentle { max_slope, .. } | Check::Reachable { max_slope, .. } = *check {
                validator.within(&at.field("max_slope"), max_slope, 0.0..=90.0);
                validator.require(
                    ground.is_some(),
                    at,
                    "only a `Grid` has its slopes checked",
                    "leave this check out",
                );
            }
            if let Check::Gentle {
                area: Some(area), ..
            }
            | Check::Heights {
                area: Some(area), ..
            } = check
            {
                validate_area(validator, &at.field("area"), area);
                places.push(("area", Rect::around(area.outline())));
            }
            match *check {
                Check::Reachable { from, to, .. } => places.extend(
                    [("from", from), ("to", to)]
                        .map(|(name, point)| (name, Rect::around([point.into()]))),
                ),
                Check::Heights { range, .. } => validator.range(&at.field("range"), range),
                _ => {}
            }
            for (name, rect) in places {
                let is_inside =
                    rect.min.is_finite() && ground.is_some_and(|ground| ground.meets(rect));
                validator.require(
                    is_inside,
                    &at.field(name),
                    "this is not on the ground of a `Grid`",
                    "write points from (0, 0) to the grid's `size`",
                );
            }
        },
    );
}
