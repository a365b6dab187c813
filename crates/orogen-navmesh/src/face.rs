//! Scan conversion of one triangle.

use std::ops::Range;

use glam::{DVec2, DVec3, IVec2, Vec3Swizzles};

use crate::grid::CellRect;

/// A triangle whose X and Z are in cells, with their centres at whole numbers.
pub(crate) struct Face {
    /// In order of Z.
    corners: [DVec3; 3],
    /// Its rise for each cell along X and Z.
    gradient: DVec2,
    heights: Range<f64>,
    pub(crate) is_facing_up: bool,
}

impl Face {
    pub(crate) fn new(mut corners: [DVec3; 3]) -> Self {
        let [a, b, c] = corners;
        let normal = (b - a).cross(c - a);
        corners.sort_unstable_by(|a, b| a.z.total_cmp(&b.z));
        Self {
            corners,
            gradient: -normal.xz() / normal.y,
            heights: a.y.min(b.y).min(c.y)..a.y.max(b.y).max(c.y),
            is_facing_up: normal.y > 0.0,
        }
    }

    /// Whether it rises by at most `grade` in a metre, on cells of this size.
    pub(crate) fn is_gentle(&self, grade: f64, cell: DVec2) -> bool {
        (self.gradient / cell).length_squared() <= grade * grade
    }

    /// Each row of `rect`, with the columns whose centres it covers. Faces that share an edge leave
    /// no centre out, and cover none twice.
    pub(crate) fn spans(&self, rect: CellRect, mut visit: impl FnMut(i32, Range<i32>)) {
        if !self.gradient.is_finite() {
            return;
        }
        let [first, middle, last] = self.corners;
        let row = |z: f64| ceil(z).clamp(rect.min.y, rect.max.y);
        let column = |x: f64| ceil(x).clamp(rect.min.x, rect.max.x);
        let edge = |from: DVec3, to: DVec3| {
            let slope = (to.x - from.x) / (to.z - from.z);
            move |z: i32| column(from.x + (f64::from(z) - from.z) * slope)
        };
        let long = edge(first, last);
        for (from, to) in [(first, middle), (middle, last)] {
            let short = edge(from, to);
            for z in row(from.z)..row(to.z) {
                let (a, b) = (long(z), short(z));
                if a != b {
                    visit(z, a.min(b)..a.max(b));
                }
            }
        }
    }

    /// Its height at each column of a row. That does not depend on which cells are asked for.
    pub(crate) fn heights_in_row(&self, z: i32) -> impl Fn(i32) -> f32 {
        let [origin, ..] = self.corners;
        let at_origin = origin.y + self.gradient.y * (f64::from(z) - origin.z);
        let grade = self.gradient.x;
        let (low, high) = (self.heights.start as f32, self.heights.end as f32);
        move |x| {
            let height = (at_origin + grade * (f64::from(x) - origin.x)) as f32;
            let height = if height > low { height } else { low };
            if height < high { height } else { high }
        }
    }

    /// Each cell of `rect` that it touches at all, with its lowest and highest point in that cell.
    pub(crate) fn touched_cells(&self, rect: CellRect, mut visit: impl FnMut(IVec2, [f32; 2])) {
        let cells = |low: f64, high: f64, min: i32, max: i32| {
            ceil(low - 0.5).max(min)..(ceil(high - 0.5).saturating_add(1)).min(max)
        };
        let [first, _, last] = self.corners;
        for z in cells(first.z, last.z, rect.min.y, rect.max.y) {
            let mut strip = [DVec3::ZERO; 9];
            let mut count = 0;
            let (mut west, mut east) = (f64::INFINITY, f64::NEG_INFINITY);
            clip(&self.corners, 2, z, |point| {
                strip[count] = point;
                count += 1;
                (west, east) = (west.min(point.x), east.max(point.x));
            });
            for x in cells(west, east, rect.min.x, rect.max.x) {
                let (mut low, mut high) = (f64::INFINITY, f64::NEG_INFINITY);
                clip(&strip[..count], 0, x, |point| {
                    (low, high) = (low.min(point.y), high.max(point.y));
                });
                if low <= high {
                    visit(IVec2::new(x, z), [low as f32, high as f32]);
                }
            }
        }
    }
}

/// Visits, in order, the corners of the part of a convex polygon in one row or column of cells.
fn clip(polygon: &[DVec3], axis: usize, number: i32, mut visit: impl FnMut(DVec3)) {
    let (low, high) = (f64::from(number) - 0.5, f64::from(number) + 0.5);
    let Some(&(mut from)) = polygon.last() else {
        return;
    };
    for &to in polygon {
        let (start, end) = (from[axis], to[axis]);
        for side in if start < end {
            [low, high]
        } else {
            [high, low]
        } {
            if start.min(end) < side && side < start.max(end) {
                visit(from + (to - from) * ((side - start) / (end - start)));
            }
        }
        if (low..=high).contains(&end) {
            visit(to);
        }
        from = to;
    }
}

/// `f64::ceil` is a call into the system's library on the oldest x86-64.
pub(crate) fn ceil(value: f64) -> i32 {
    let whole = value as i32;
    whole.saturating_add(i32::from(f64::from(whole) < value))
}
