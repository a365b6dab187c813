//! The sample that lies farthest above or below a triangle.
//!
//! Most triangles are a few samples wide, so their bounds are searched in strips of four columns.
//! Each lane of a vector keeps the farthest sample of its column, so no height decides a branch.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f32x4, f64x4};
use glam::UVec2;
use orogen_core::{Heights, Window};
use orogen_work::{Cancel, Cancelled};

use crate::raster::{Barycentric, bounds, clipped, doubled_area, rounded_up};

/// A triangle whose bounds hold more samples than this is searched in bands of about as many.
const BAND_SAMPLES: usize = 1 << 15;
/// The columns of a strip.
const LANES: u32 = 4;
/// Trying up to so many rows of a strip costs less than finding those under the triangle.
const FEW_ROWS: usize = 24;
/// A sample's place is its row times this, and its column. The first sample has the least.
const PITCH: u32 = 1 << 26;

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
    let area = doubled_area(corners);
    if area <= 1 {
        // By Pick's theorem, the smallest triangle covers no sample but its corners.
        return Ok(Farthest::default());
    }
    let worst = if bounds(corners).area() <= BAND_SAMPLES {
        search(heights, corners, clip)
    } else {
        search_in_bands(heights, corners, clip, cancel)?
    };
    let pitch = i64::from(PITCH);
    Ok(Farthest {
        sample: UVec2::new((worst.place % pitch) as u32, (worst.place / pitch) as u32),
        error: rounded_up(worst.scaled_distance / area as f64),
    })
}

#[derive(Clone, Copy, Default)]
struct Candidate {
    place: i64,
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
        let candidate = search(heights, corners, clipped(band, clip));
        if candidate.scaled_distance > worst.scaled_distance {
            worst = candidate;
        }
    }
    Ok(worst)
}

/// The first of the farthest samples in `clip`.
#[inline]
fn search(heights: &Heights, corners: [UVec2; 3], clip: Window) -> Candidate {
    dispatch!(orogen_core::simd::level(), simd => search_strips(simd, heights, corners, clip))
}

#[inline(always)]
fn search_strips<S: Simd>(
    simd: S,
    heights: &Heights,
    corners: [UVec2; 3],
    clip: Window,
) -> Candidate {
    let face = HeightTriangle::new(heights, corners);
    let bounds = clipped(bounds(corners), clip);
    let mut worst = Candidates::none(simd);
    for west in bounds.columns().step_by(LANES as usize) {
        let columns = west..bounds.end.x.min(west + LANES);
        let mut rows = bounds.rows();
        if rows.len() > FEW_ROWS {
            rows = face.weights.rows_across(columns.clone(), rows);
        }
        worst.take_in(face.search(simd, heights, Window::new(columns, rows)));
    }
    worst.farthest()
}

/// A triangle with its heights.
struct HeightTriangle {
    weights: Barycentric,
    doubled_area: f64,
    heights: [f32; 3],
}

impl HeightTriangle {
    #[inline(always)]
    fn new(heights: &Heights, [a, b, c]: [UVec2; 3]) -> Self {
        Self {
            weights: Barycentric::new([a, b, c]),
            doubled_area: doubled_area([a, b, c]) as f64,
            heights: [heights.at(a), heights.at(b), heights.at(c)],
        }
    }

    /// The first of the farthest samples in each column of `strip`.
    #[inline(always)]
    fn search<S: Simd>(&self, simd: S, heights: &Heights, strip: Window) -> Candidates<S> {
        let [a, b, c] = self.heights.map(f64::from);
        let lanes = f64x4::load_array(simd, [0.0, 1.0, 2.0, 3.0]);
        let is_in_strip = lanes.simd_lt(strip.columns().len() as f64);
        // These are whole numbers, so adding to them rounds nothing.
        let first = self.weights.at(strip.start);
        let mut u = lanes * self.weights.per_column[0] as f64 + first[0] as f64;
        let mut v = lanes * self.weights.per_column[1] as f64 + first[1] as f64;
        let mut w = lanes * self.weights.per_column[2] as f64 + first[2] as f64;
        let mut places = lanes + place_of(strip.start);

        let mut worst = Candidates::none(simd);
        for row in strip.rows() {
            let ground = run_from(simd, heights, strip.start.with_y(row));
            let distances = (ground * self.doubled_area - (u * a + v * b + w * c)).abs();
            let is_under = is_in_strip & u.min(v).min(w).simd_ge(0.0);
            let is_farther = is_under & distances.simd_gt(worst.scaled_distances);
            worst.scaled_distances = is_farther.select(distances, worst.scaled_distances);
            worst.places = is_farther.select(places, worst.places);
            u += self.weights.per_row[0] as f64;
            v += self.weights.per_row[1] as f64;
            w += self.weights.per_row[2] as f64;
            places += f64::from(PITCH);
        }
        worst
    }
}

/// A [`Candidate`] for each lane.
struct Candidates<S: Simd> {
    places: f64x4<S>,
    scaled_distances: f64x4<S>,
}

impl<S: Simd> Candidates<S> {
    #[inline(always)]
    fn none(simd: S) -> Self {
        Self {
            places: f64x4::splat(simd, 0.0),
            scaled_distances: f64x4::splat(simd, 0.0),
        }
    }

    /// Keeps the farther in each lane, or else the first.
    #[inline(always)]
    fn take_in(&mut self, other: Self) {
        let is_farther = other.scaled_distances.simd_gt(self.scaled_distances);
        let is_as_far = other.scaled_distances.simd_eq(self.scaled_distances);
        let wins = is_farther | (is_as_far & other.places.simd_lt(self.places));
        self.places = wins.select(other.places, self.places);
        self.scaled_distances = wins.select(other.scaled_distances, self.scaled_distances);
    }

    #[inline(always)]
    fn farthest(self) -> Candidate {
        let scaled_distance = self.scaled_distances.reduce_max();
        let is_as_far = self.scaled_distances.simd_eq(scaled_distance);
        let places = is_as_far.select(self.places, self.places + f64::INFINITY);
        Candidate {
            place: places.reduce_min() as i64,
            scaled_distance,
        }
    }
}

#[inline(always)]
fn place_of(sample: UVec2) -> f64 {
    f64::from(sample.y) * f64::from(PITCH) + f64::from(sample.x)
}

/// The heights from `first` eastwards. Those beyond the end of its row mean nothing.
#[inline(always)]
fn run_from<S: Simd>(simd: S, heights: &Heights, first: UVec2) -> f64x4<S> {
    let rest = &heights.values()[heights.window().index(first)..];
    let run = match rest.get(..LANES as usize) {
        Some(run) => f32x4::from_slice(simd, run),
        None => f32x4::from_fn(simd, |lane| rest.get(lane).copied().unwrap_or(0.0)),
    };
    let (west, east) = run.widen();
    west.combine(east)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::raster::cover;

    /// The farthest sample by trying each in turn.
    fn one_by_one(heights: &Heights, corners: [UVec2; 3], clip: Window) -> (UVec2, f32) {
        let area = doubled_area(corners) as f64;
        let [a, b, c] = corners.map(|corner| f64::from(heights.at(corner)));
        let mut worst = (UVec2::ZERO, 0.0);
        cover(corners, clip, |sample, [u, v, w]| {
            let on_face = u as f64 * a + v as f64 * b + w as f64 * c;
            let distance = (area * f64::from(heights.at(sample)) - on_face).abs();
            if distance > worst.1 {
                worst = (sample, distance);
            }
        });
        (worst.0, rounded_up(worst.1 / area))
    }

    #[test]
    fn strips_find_the_first_of_the_farthest_samples() {
        let window = Window::whole(UVec2::new(231, 203));
        // So few heights make many samples equally far.
        let heights = Heights::from_fn(window, |at| ((at.x * at.x + 7 * at.x * at.y) % 3) as f32);
        let points = [
            [0, 0],
            [3, 1],
            [1, 5],
            [6, 6],
            [9, 40],
            [230, 2],
            [2, 202],
            [230, 202],
        ];
        let points = points.map(UVec2::from);
        for clip in [window, Window::new(1..230, 1..202)] {
            for choice in 0..points.len().pow(3) {
                let corners = [1, 8, 64].map(|digit| points[choice / digit % 8]);
                if doubled_area(corners) > 0 {
                    let found = farthest(&heights, corners, clip, Cancel::NEVER).unwrap();
                    let expected = one_by_one(&heights, corners, clip);
                    assert_eq!((found.sample, found.error), expected, "{corners:?}");
                }
            }
        }
    }
}
