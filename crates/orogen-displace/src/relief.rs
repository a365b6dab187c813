//! From a thin pattern to a range of mountains.

use glam::Vec2;
use orogen_core::Heights;
use orogen_core::blur::blur;

/// Sums ever wider blurs of `pattern`, which gives its lines flanks, and scales the top to `height`.
pub(crate) fn raise(pattern: &Heights, height: f32) -> Heights {
    let whole = pattern.window();
    let mut sum = Heights::filled(whole, 0.0);
    for (share, weight) in [
        (0.016, 0.25),
        (0.035, 0.7),
        (0.07, 1.5),
        (0.14, 2.5),
        (0.25, 3.0),
    ] {
        let blurred = blur(
            pattern,
            whole,
            Vec2::splat(share * whole.size().max_element() as f32),
        );
        sum.values_mut()
            .iter_mut()
            .zip(blurred.values())
            .for_each(|(sum, value)| *sum += weight * value);
    }
    let scale = height / sum.range().1.max(f32::MIN_POSITIVE.sqrt());
    sum.values_mut()
        .iter_mut()
        .for_each(|value| *value *= scale);
    sum
}
