//! Whether a layer lies where it can have an effect.

use glam::Vec2;
use orogen_core::Rect;
use orogen_validate::{Place, Validator};

/// Warns if `rect` lies wholly outside a terrain of this size.
pub(crate) fn warn_if_outside(validator: &mut Validator, at: &Place, rect: Rect, size: Vec2) {
    if validator.is_clean()
        && !rect.meets(Rect {
            min: Vec2::ZERO,
            max: size,
        })
    {
        let help = format!("the terrain runs from (0, 0) to ({}, {})", size.x, size.y);
        validator.report(at.warning("this lies outside the terrain", help));
    }
}
