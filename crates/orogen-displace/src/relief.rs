//! From a thin pattern to a range of mountains.

use glam::Vec2;
use orogen_core::Heights;
use orogen_core::blur::blur;

/// Each blur's radius, as a share of the grid's longer side, and its weight in the sum.
const BLURS: [(f32, f32); 5] = [
    (0.016, 0.25),
    (0.035, 0.7),
    (0.07, 1.5),
    (0.14, 2.5),
    (0.25, 3.0),
];

/// Sums ever wider blurs of `pattern`, which gives its lines flanks, and scales the top to
/// `height`.
pub(crate) fn raise(pattern: &Heights, height: f32) -> Heights {
    let whole = pattern.window();
    let longer_side = whole.size().max_element() as f32;
    let mut relief = Heights::filled(whole, 0.0);
    for (share, weight) in BLURS {
        let blurred = blur(pattern, whole, Vec2::splat(share * longer_side));
        for (sum, value) in relief.values_mut().iter_mut().zip(blurred.values()) {
            *sum += weight * value;
        }
    }
    let (_, top) = relief.range();
    // The floor keeps the scale of an empty pattern finite.
    let scale = height / top.max(f32::MIN_POSITIVE.sqrt());
    for value in relief.values_mut() {
        *value *= scale;
    }
    relief
}
