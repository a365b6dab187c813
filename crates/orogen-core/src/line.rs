//! The four-point rule on a line, with cubic ends.

/// The point between `p1` and `p2`: (1/2 + ω)(p1 + p2) − ω(p0 + p3), exact on level ground.
#[inline(always)]
pub(crate) fn between([p0, p1, p2, p3]: [f32; 4], omega: f32) -> f32 {
    let inner = p1 + p2;
    0.5 * inner + omega * (inner - (p0 + p3))
}

/// The point before the first of `count` points, on the polynomial through the nearest four.
///
/// A straight continuation would bring back the creases that the scheme exists to remove.
#[inline(always)]
fn beyond(count: usize, p: impl Fn(usize) -> f32) -> f32 {
    match count {
        2 => p(0) + (p(0) - p(1)),
        3 => 3.0 * (p(0) - p(1)) + p(2),
        _ => 4.0 * ((p(0) - p(1)) + (p(2) - p(1))) + (2.0 * p(1) - p(3)),
    }
}

/// The new point in one gap of a line of `count` points, whether or not the gap is at an end.
#[inline(always)]
pub(crate) fn in_gap(gap: usize, count: usize, omega: f32, p: impl Fn(usize) -> f32) -> f32 {
    let before = if gap == 0 {
        beyond(count, &p)
    } else {
        p(gap - 1)
    };
    let after = if gap + 2 == count {
        beyond(count, |i| p(count - 1 - i))
    } else {
        p(gap + 2)
    };
    between([before, p(gap), p(gap + 1), after], omega)
}

/// Writes the new point in each gap of `points` to `gaps`, which is one shorter.
#[inline(always)]
pub fn fill_gaps(points: &[f32], omega: f32, gaps: &mut [f32]) {
    let count = points.len();
    if count < 2 {
        return;
    }
    for (gap, four) in gaps[1..].iter_mut().zip(points.windows(4)) {
        *gap = between([four[0], four[1], four[2], four[3]], omega);
    }
    for end in [0, count - 2] {
        gaps[end] = in_gap(end, count, omega, |i| points[i]);
    }
}
