//! What messages say of where a layer lies.

use glam::Vec2;
use orogen_core::Rect;
use orogen_validate::{Place, Validator};

/// Warns if `rect` lies wholly outside a terrain of this size.
pub(crate) fn warn_if_outside(validator: &mut Validator, at: &Place, rect: Rect, size: Vec2) {
    let terrain = Rect {
        min: Vec2::ZERO,
        max: size,
    };
    if validator.is_clean() && !rect.meets(terrain) {
        let help = format!("the terrain runs from (0, 0) to ({}, {})", size.x, size.y);
        validator.report(at.warning("this lies outside the terrain", help));
    }
}

/// A place as a message gives it, in whole metres.
pub(crate) fn coordinates(at: Vec2) -> String {
    format!("({:.0}, {:.0})", at.x, at.y)
}
