//! The samples under a triangle, found in exact integer arithmetic.

use glam::{I64Vec2, UVec2};
use orogen_core::{Heights, Window};

/// Twice the area of a triangle that is counter-clockwise from above.
#[inline]
pub(crate) fn doubled_area(corners: [UVec2; 3]) -> i64 {
    let [a, b, c] = corners.map(I64Vec2::from);
    (c - a).perp_dot(b - a)
}

/// Visits each sample of `clip` in or on the triangle, with the corners' weights there.
/// The weights sum to the doubled area.
#[inline]
pub(crate) fn cover(corners: [UVec2; 3], clip: Window, mut visit: impl FnMut(UVec2, [i64; 3])) {
    let low = corners[0].min(corners[1]).min(corners[2]).max(clip.start);
    let high = (corners[0].max(corners[1]).max(corners[2]) + 1).min(clip.end);
    let [a, b, c] = corners.map(I64Vec2::from);
    let edges = [(b, c), (c, a), (a, b)];
    let gains = edges.map(|(from, to)| to.y - from.y);
    for row in low.y..high.y {
        let at_zero =
            edges.map(|(from, to)| (I64Vec2::new(0, row.into()) - from).perp_dot(to - from));
        let (mut first, mut end) = (i64::from(low.x), i64::from(high.x));
        for (gain, weight) in gains.into_iter().zip(at_zero) {
            if gain > 0 {
                first = first.max(-weight.div_euclid(gain));
            } else if gain < 0 {
                end = end.min(weight.div_euclid(-gain) + 1);
            }
        }
        for column in first..end {
            visit(
                UVec2::new(column as u32, row),
                [0, 1, 2].map(|i| at_zero[i] + gains[i] * column),
            );
        }
    }
}

/// The sample of `clip` that lies farthest above or below the triangle, and that distance.
#[inline]
pub(crate) fn farthest(heights: &Heights, corners: [UVec2; 3], clip: Window) -> (UVec2, f32) {
    let (area, mut worst) = (doubled_area(corners) as f64, (UVec2::ZERO, 0.0));
    // By Pick's theorem, the smallest triangle covers no sample but its corners.
    if area > 1.0 {
        let [a, b, c] = corners.map(|corner| f64::from(heights.at(corner)));
        cover(corners, clip, |at, [u, v, w]| {
            let distance = (area * f64::from(heights.at(at))
                - (u as f64 * a + v as f64 * b + w as f64 * c))
                .abs();
            if distance > worst.1 {
                worst = (at, distance);
            }
        });
    }
    (worst.0, rounded_up(worst.1 / area))
}

/// An error in single precision, never understated.
#[inline]
pub(crate) fn rounded_up(error: f64) -> f32 {
    let near = error as f32;
    if f64::from(near) < error {
        near.next_up()
    } else {
        near
    }
}
