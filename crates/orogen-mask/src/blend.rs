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

/// The height that the bank of a road or a river eases towards.
///
/// Between the legs of a hairpin the nearest height jumps, so banks follow a weighted mean.
#[derive(Clone, Copy, Debug, Default)]
pub struct BankLevel {
    weighted_levels: f64,
    weights: f64,
}

impl BankLevel {
    /// Counts a segment at `level`, whose edge lies `outside` metres away.
    #[inline]
    pub fn add(&mut self, level: f32, outside: f32, blend: f32) {
        let influence = f64::from(fade(outside, blend));
        if influence > 0.0 {
            let gap = f64::from(outside.max(1e-3));
            self.weighted_levels += f64::from(level) * influence / (gap * gap * gap);
            self.weights += influence / (gap * gap * gap);
        }
    }

    /// `None` if no segment reaches the place.
    #[inline]
    pub fn mean(self) -> Option<f32> {
        (self.weights > 0.0).then(|| (self.weighted_levels / self.weights) as f32)
    }
}
