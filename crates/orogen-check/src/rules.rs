//! Validation of the parameters that several checks have.

use orogen_core::Rect;
use orogen_mask::Area;
use orogen_validate::{Place, Validator};

/// Validates the `max_slope` of the check `at`.
pub(crate) fn validate_max_slope(
    validator: &mut Validator,
    at: &Place,
    max_slope: f32,
    ground: Option<Rect>,
) {
    validator.within(&at.field("max_slope"), max_slope, 0.0..=90.0);
    validator.require(
        ground.is_some(),
        at,
        "only a `Grid` has its slopes checked",
        "leave this check out",
    );
}

/// Validates the `area` of the check `at`, if it has one.
pub(crate) fn validate_area(
    validator: &mut Validator,
    at: &Place,
    area: Option<&Area>,
    ground: Option<Rect>,
) {
    let Some(area) = area else { return };
    let at = at.field("area");
    area.validate(validator, &at);
    validate_on_ground(validator, &at, Rect::around(area.outline()), ground);
}

/// Requires that some of `rect` lies on the ground.
pub(crate) fn validate_on_ground(
    validator: &mut Validator,
    at: &Place,
    rect: Rect,
    ground: Option<Rect>,
) {
    validator.require(
        rect.min.is_finite() && ground.is_some_and(|ground| ground.meets(rect)),
        at,
        "this is not on the ground of a `Grid`",
        "write points from (0, 0) to the grid's `size`",
    );
}
