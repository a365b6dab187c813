//! Validation of the parameters that several checks have.

use orogen_core::Rect;
use orogen_mask::Area;
use orogen_validate::{Place, Validator};

/// Reports the check `at`, which measures slopes, unless there is a grid.
pub(crate) fn require_grid(validator: &mut Validator, at: &Place, ground: Option<Rect>) {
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
