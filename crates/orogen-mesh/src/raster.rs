//! The samples under a triangle, found in exact integer arithmetic.

use glam::{I64Vec2, UVec2};
use orogen_core::{Heights, Window};
use orogen_work::{Cancel, Cancelled};

/// A triangle whose bounds hold more samples than this is searched in bands of about as many.
const BAND_SAMPLES: usize = 1 << 15;

/// The sample that lies farthest above or below a triangle.
#[derive(Clone, Copy, Default)]
pub(crate) struct Farthest {
    pub(crate) sample: UVec2,
    /// Its vertical distance, in metres.
    pub(crate) error: f32,
}

/// Searches the samples of `clip` under a triangle. Only a large triangle asks `cancel`.
#[inline]
pub(crate) fn farthest(
    heights: &Heights,
    corners: [UVec2; 3],
    clip: Window,
    cancel: Cancel,
) -> Result<Farthest, Cancelled> {
    let area = doubled_area(corners) as f64;
    let worst = if area <= 1.0 {
        // By Pick's theorem, the smallest triangle covers no sample but its corners.
        Candidate::default()
    } else if bounds(corners).area() <= BAND_SAMPLES {
        search(heights, corners, clip, Candidate::default())
    } else {
        search_in_bands(heights, corners, clip, cancel)?
    };
    Ok(Farthest {
        sample: worst.sample,
        error: rounded_up(worst.scaled_distance / area),
    })
}

#[derive(Clone, Copy, Default)]
struct Candidate {
    sample: UVec2,
    /// Its distance, times the triangle's doubled area.
    scaled_distance: f64,
}

#[cold]
fn search_in_bands(
    heights: &Heights,
    corners: [UVec2; 3],
    clip: Window,
    cancel: Cancel,
) -> Result<Candidate, Cancelled> {
    let bounds = bounds(corners);
    let rows = BAND_SAMPLES.div_ceil(bounds.width()) as u32;
    let mut worst = Candidate::default();
    for band in bounds.bands(rows) {
        cancel.check()?;
        worst = search(heights, corners, clipped(band, clip), worst);
    }
    Ok(worst)
}

/// The first of the farthest samples in `clip`, or `worst` if none is farther than that.
#[inline]
fn search(heights: &Heights, corners: [UVec2; 3], clip: Window, mut worst: Candidate) -> Candidate {
    let area = doubled_area(corners) as f64;
    let [a, b, c] = corners.map(|corner| f64::from(heights.at(corner)));
    cover(corners, clip, |sample, [u, v, w]| {
        let on_triangle = u as f64 * a + v as f64 * b + w as f64 * c;
        let scaled_distance = (area * f64::from(heights.at(sample)) - on_triangle).abs();
        if scaled_distance > worst.scaled_distance {
            worst = Candidate {
                sample,
                scaled_distance,
            };
        }
    });
    worst
}

/// Visits each sample of `clip` in or on the triangle, with the corners' weights there.
/// The weights sum to the doubled area.
#[inline]
pub(crate) fn cover(corners: [UVec2; 3], clip: Window, mut visit: impl FnMut(UVec2, [i64; 3])) {
    let bounds = clipped(bounds(corners), clip);
    let [a, b, c] = corners.map(I64Vec2::from);
    let edges = [(b, c), (c, a), (a, b)];
    // What each weight gains from one column to the next.
    let gains = edges.map(|(from, to)| to.y - from.y);
    for row in bounds.rows() {
        let row_start = I64Vec2::new(0, row.into());
        let at_start = edges.map(|(from, to)| (row_start - from).perp_dot(to - from));
        // The columns where no weight is negative.
        let mut first = i64::from(bounds.start.x);
        let mut end = i64::from(bounds.end.x);
        for (gain, weight) in gains.into_iter().zip(at_start) {
            if gain > 0 {
                first = first.max(-weight.div_euclid(gain));
            } else if gain < 0 {
                end = end.min(weight.div_euclid(-gain) + 1);
            }
        }
        for column in first..end {
            let weights = [0, 1, 2].map(|i| at_start[i] + gains[i] * column);
            visit(UVec2::new(column as u32, row), weights);
        }
    }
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

/// Twice the area of a triangle that is counter-clockwise from above.
#[inline]
fn doubled_area(corners: [UVec2; 3]) -> i64 {
    let [a, b, c] = corners.map(I64Vec2::from);
    (c - a).perp_dot(b - a)
}

#[inline]
pub(crate) fn bounds([a, b, c]: [UVec2; 3]) -> Window {
    Window {
        start: a.min(b).min(c),
        end: a.max(b).max(c) + 1,
    }
}

/// If the two do not meet, this ends before it starts, and has no rows or no columns.
#[inline]
fn clipped(window: Window, clip: Window) -> Window {
    Window {
        start: window.start.max(clip.start),
        end: window.end.min(clip.end),
    }
}
