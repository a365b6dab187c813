//! A quick look for the sample that lies farthest from a triangle, in single precision.
//!
//! Each distance carries its sample's place in its low bits, so one maximum finds both. That and
//! rounding blur the distance, by no more than a stated doubt. Where the doubt matters,
//! [`crate::farthest`] settles it.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8};
use glam::{IVec2, UVec2, Vec2};
use orogen_core::{Heights, Window};

use crate::raster::{Barycentric, bounds, clipped};

/// The columns of a strip.
const LANES: u32 = 8;
/// The most columns and rows around a triangle. A place then takes at most 16 bits.
const LONGEST_SIDE: u32 = 256;
/// Trying up to so many rows of a strip costs less than finding those under the triangle.
const FEW_ROWS: usize = 32;
/// All the roundings on the way to a distance, as a share of the largest term in it.
const ROUNDING: f32 = 16.0 * f32::EPSILON;

/// A sample that is about as far from a triangle as any.
#[derive(Clone, Copy, Default)]
pub(crate) struct Estimate {
    pub(crate) sample: UVec2,
    /// It lies at least so many metres away.
    pub(crate) least: f32,
    /// No sample lies farther.
    pub(crate) most: f32,
}

/// Searches the samples of `clip` under a triangle, unless it is too large, or lies so near the end
/// of `heights` that a vector would read past it.
#[inline(always)]
pub(crate) fn estimate<S: Simd>(
    simd: S,
    heights: &Heights,
    corners: [UVec2; 3],
    clip: Window,
) -> Option<Estimate> {
    let around = bounds(corners);
    if around.size().max_element() > LONGEST_SIDE {
        return None;
    }
    let searched = clipped(around, clip);
    let face = LocalTriangle::new(heights, corners);
    if face.doubled_area <= 1 || searched.start.cmpge(searched.end).any() {
        // By Pick's theorem, the smallest triangle covers no sample but its corners.
        return Some(Estimate::default());
    }
    let places = SampleIndices::new(searched);
    let mut worst = i32x8::splat(simd, 0);
    for west in (searched.start.x..searched.end.x).step_by(LANES as usize) {
        let columns = west..searched.end.x.min(west + LANES);
        let mut rows = searched.rows();
        if rows.len() > FEW_ROWS {
            rows = Barycentric::new(corners).rows_across(columns.clone(), rows);
        }
        worst = worst.max(face.search(simd, heights, Window::new(columns, rows), places)?);
    }
    let worst = worst.reduce_max();
    let least = f32::from_bits((worst & !places.mask) as u32);
    let most = f32::from_bits((worst | places.mask) as u32);
    let doubt = ROUNDING * (most + face.steepness.dot(around.size().as_vec2()));
    Some(Estimate {
        sample: places.sample(worst),
        least: least - doubt,
        most: most + doubt,
    })
}

/// Numbers for the samples of a window, in as few bits as will do.
#[derive(Clone, Copy)]
struct SampleIndices {
    first: UVec2,
    column_bits: u32,
    mask: i32,
}

impl SampleIndices {
    #[inline(always)]
    fn new(window: Window) -> Self {
        let bits = |count: u32| u32::BITS - (count - 1).leading_zeros();
        let column_bits = bits(window.size().x);
        Self {
            first: window.start,
            column_bits,
            mask: (1 << (column_bits + bits(window.size().y))) - 1,
        }
    }

    #[inline(always)]
    fn of(self, sample: UVec2) -> i32 {
        let within = sample - self.first;
        (within.y << self.column_bits | within.x) as i32
    }

    #[inline(always)]
    fn sample(self, bits: i32) -> UVec2 {
        let place = (bits & self.mask) as u32;
        let column = place & ((1 << self.column_bits) - 1);
        self.first + UVec2::new(column, place >> self.column_bits)
    }
}

/// A triangle, measured from its first corner.
struct LocalTriangle {
    corner: UVec2,
    height: f32,
    /// The steps to the other two corners.
    sides: [IVec2; 2],
    doubled_area: i32,
    /// The metres that it rises for each column and each row.
    rise: Vec2,
    /// The same if nothing cancelled, which is what rounding grows with.
    steepness: Vec2,
}

impl LocalTriangle {
    #[inline(always)]
    fn new(heights: &Heights, [a, b, c]: [UVec2; 3]) -> Self {
        let to_b = b.as_ivec2() - a.as_ivec2();
        let to_c = c.as_ivec2() - a.as_ivec2();
        let doubled_area = to_c.perp_dot(to_b);
        let height = heights.at(a);
        let per_area = 1.0 / doubled_area as f32;
        let by_b = (heights.at(b) - height) * per_area * to_c.perp().as_vec2();
        let by_c = (height - heights.at(c)) * per_area * to_b.perp().as_vec2();
        Self {
            corner: a,
            height,
            sides: [to_b, to_c],
            doubled_area,
            rise: by_b + by_c,
            steepness: by_b.abs() + by_c.abs(),
        }
    }

    /// The bits of the greatest distance in each column of `strip`, with its place in them.
    #[inline(always)]
    fn search<S: Simd>(
        &self,
        simd: S,
        heights: &Heights,
        strip: Window,
        places: SampleIndices,
    ) -> Option<i32x8<S>> {
        let lanes = i32x8::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7]);
        let first = strip.start.as_ivec2() - self.corner.as_ivec2();
        let [to_b, to_c] = self.sides;
        let east = lanes + first.x;
        // The weights of the corners. A sample is outside if the sign of any is set.
        let mut of_b = east * -to_c.y + to_c.x * first.y;
        let mut of_c = east * to_b.y - to_b.x * first.y;
        let of_all = i32x8::splat(simd, self.doubled_area);
        let past_the_strip = i32x8::splat(simd, strip.width() as i32 - 1) - lanes;
        let along_the_row = east.to_float::<f32x8<S>>() * self.rise.x;
        let mut place = lanes + places.of(strip.start);

        let mut worst = i32x8::splat(simd, 0);
        let mut index = heights.window().index(strip.start);
        for south in first.y..first.y + strip.rows().len() as i32 {
            let run = heights.values().get(index..index + LANES as usize)?;
            let ground = f32x8::from_slice(simd, run) - self.height;
            let distances = ground - (along_the_row + south as f32 * self.rise.y);
            let bits = distances.bitcast::<i32x8<S>>() & (i32::MAX & !places.mask);
            let signs = (of_b | of_c | (of_all - of_b - of_c) | past_the_strip) & i32::MIN;
            worst = worst.max(bits | place | signs);
            of_b += to_c.x;
            of_c -= to_b.x;
            place += 1 << places.column_bits;
            index += heights.window().width();
        }
        Some(worst)
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::dispatch;
    use orogen_core::simd::level;
    use orogen_work::Cancel;

    use super::*;
    use crate::farthest::farthest;
    use crate::raster::doubled_area;

    #[test]
    fn the_exact_distance_lies_within_the_doubt_which_is_small() {
        let window = Window::whole(UVec2::new(231, 203));
        let bumps = |at: UVec2| ((at.x * at.x + 7 * at.x * at.y) % 101) as f32 / 97.0;
        let heights = Heights::from_fn(window, |at| 3000.0 + 1.7 * at.x as f32 + bumps(at));
        let clip = Window::new(1..230, 1..202);
        let columns = [0, 3, 1, 6, 9, 230, 2, 230];
        let rows = [0, 1, 5, 6, 40, 2, 202, 202];
        for choice in 0..8_usize.pow(3) {
            let points = [1, 8, 64].map(|digit| choice / digit % 8);
            let corners = points.map(|point| UVec2::new(columns[point], rows[point]));
            if doubled_area(corners) <= 0 {
                continue;
            }
            let found = dispatch!(level(), simd => estimate(simd, &heights, corners, clip));
            let found = found.unwrap();
            let error = |clip| {
                farthest(&heights, corners, clip, Cancel::NEVER)
                    .unwrap()
                    .error
            };
            assert!(error(clip) <= found.most, "{corners:?}");
            assert!(error(Window::square(found.sample, 1)) >= found.least);
            let is_a_sliver = doubled_area(corners) < bounds(corners).area() as i64 / 2;
            assert!(
                is_a_sliver || found.most - found.least < 0.02,
                "{corners:?}"
            );
        }
    }
}
