//! Easing from one value to another.

/// 1 where `outside` is at most 0, easing to 0 where it is `blend`.
#[inline]
pub fn fade(outside: f32, blend: f32) -> f32 {
    let inside = (1.0 - outside / blend.abs()).max(0.0);
    let eased = inside * inside * (3.0 - 2.0 * inside);
    if outside <= 0.0 { 1.0 } else { eased }
}

/// From `from` to `to`, exactly at both ends.
#[inline]
pub fn mix(from: f32, to: f32, weight: f32) -> f32 {
    // Unlike a `match`, two choices vectorise.
    let between = from + weight * (to - from);
    let past_the_start = if weight == 1.0 { to } else { between };
    if weight == 0.0 { from } else { past_the_start }
}
