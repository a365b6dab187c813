//! Some columns and rows of the terrain's samples. A *node* is where two of them cross.

use std::ops::{Add, Mul, RangeInclusive};

use glam::{DVec2, UVec2, Vec2};
use orogen_core::Window;
use serde::{Deserialize, Serialize};

/// A grid over a window of the terrain. It is only about even, since a tile may have any size.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct NodeGrid {
    /// Its columns and its rows among the terrain's. They ascend, and hold the window's ends.
    axes: [Vec<u32>; 2],
}

impl NodeGrid {
    /// With a node at each sample.
    pub(super) fn full(window: Window) -> Self {
        Self {
            axes: [window.columns().collect(), window.rows().collect()],
        }
    }

    /// With the nodes of some grids that together fill a rectangle, and agree where they meet.
    pub(super) fn joined<'a>(parts: impl Iterator<Item = &'a Self> + Clone) -> Self {
        let lines = |axis: usize| {
            let of_parts = parts.clone().flat_map(|part| &part.axes[axis]);
            let mut lines: Vec<u32> = of_parts.copied().collect();
            lines.sort_unstable();
            lines.dedup();
            lines
        };
        Self {
            axes: [0, 1].map(lines),
        }
    }

    /// With those of its nodes that are most nearly `step` samples apart.
    pub(super) fn coarsened(&self, step: f64) -> Self {
        let kept = |lines: &Vec<u32>| {
            let first = f64::from(lines[0]);
            let length = f64::from(lines[lines.len() - 1]) - first;
            let cells = (length / step).ceil();
            let nearest = |number: u32| {
                let (cell, share) = locate(lines, first + f64::from(number) * length / cells);
                lines[cell + usize::from(share > 0.5)]
            };
            let mut kept: Vec<u32> = (0..=cells as u32).map(nearest).collect();
            kept.dedup();
            kept
        };
        Self {
            axes: self.axes.each_ref().map(kept),
        }
    }

    /// Its nodes, by their own columns and rows.
    #[inline]
    pub(super) fn nodes(&self) -> Window {
        Window::new(0..self.axes[0].len() as u32, 0..self.axes[1].len() as u32)
    }

    /// The samples that it covers.
    pub(super) fn window(&self) -> Window {
        Window {
            start: self.sample(UVec2::ZERO),
            end: self.sample(self.nodes().end - 1) + 1,
        }
    }

    /// The terrain's columns, for the `axis` 0, or its rows.
    pub(super) fn lines(&self, axis: usize) -> &[u32] {
        &self.axes[axis]
    }

    #[inline]
    pub(super) fn sample(&self, node: UVec2) -> UVec2 {
        UVec2::new(self.axes[0][node.x as usize], self.axes[1][node.y as usize])
    }

    /// The node at a sample that has one.
    #[inline]
    pub(super) fn node(&self, sample: UVec2) -> UVec2 {
        let before = |axis: usize| self.axes[axis].partition_point(|&it| it < sample[axis]);
        UVec2::new(before(0) as u32, before(1) as u32)
    }

    /// The nodes that a `part` of it has.
    pub(super) fn nodes_of(&self, part: &Self) -> Window {
        part.nodes().moved_to(self.node(part.window().start))
    }

    /// The cell that holds a fractional sample, and the place in that from 0 to 1.
    #[inline]
    pub(super) fn cell(&self, at: DVec2) -> (UVec2, Vec2) {
        let (column, across) = locate(&self.axes[0], at.x);
        let (row, down) = locate(&self.axes[1], at.y);
        let cell = UVec2::new(column as u32, row as u32);
        (cell, Vec2::new(across, down))
    }

    /// The mean samples from one node to the next, along each axis.
    pub(super) fn step(&self) -> Vec2 {
        self.window().cells().size().as_vec2() / self.nodes().cells().size().as_vec2()
    }

    /// Whether all its cells have one size.
    pub(super) fn is_even(&self) -> bool {
        let is_even = |lines: &Vec<u32>| {
            let mut gaps = lines.windows(2).map(|pair| pair[1] - pair[0]);
            gaps.all(|gap| gap == lines[1] - lines[0])
        };
        self.axes.iter().all(is_even)
    }

    /// The width and the depth in samples of the ground that is nearer to a node than to any other.
    pub(super) fn extent(&self, node: UVec2) -> Vec2 {
        let length = |axis: usize| {
            let [from, to] = territory(&self.axes[axis], node[axis] as usize);
            (to - from) as f32
        };
        Vec2::new(length(0), length(1))
    }

    /// A `value` of the nodes, at a fractional sample between them.
    pub(super) fn interpolate<T: Mixable>(&self, at: DVec2, value: impl Fn(usize) -> T) -> T {
        let (cell, place) = self.cell(at);
        bilinear(self.corners(cell).map(value), place)
    }

    /// The indices of a cell's nodes, row by row.
    #[inline]
    pub(super) fn corners(&self, cell: UVec2) -> [usize; 4] {
        let (first, width) = (self.nodes().index(cell), self.axes[0].len());
        [first, first + 1, first + width, first + width + 1]
    }

    /// For each of its nodes, the mean around it of a `value` of a `finer` grid's nodes.
    pub(super) fn means<T: Mixable>(&self, finer: &Self, value: impl Fn(UVec2) -> T) -> Vec<T> {
        let [columns, rows] = [0, 1].map(|axis| box_filter(&finer.axes[axis], &self.axes[axis]));
        let mut sums = vec![T::default(); finer.axes[0].len()];
        let mut means = Vec::with_capacity(self.nodes().area());
        for taps in rows {
            sums.fill(T::default());
            for (row, weight) in taps {
                for (column, sum) in (0..).zip(&mut sums) {
                    *sum = *sum + value(UVec2::new(column, row as u32)) * weight;
                }
            }
            let add = |mean: T, &(column, weight): &(usize, f32)| mean + sums[column] * weight;
            means.extend((columns.iter()).map(|taps| taps.iter().fold(T::default(), add)));
        }
        means
    }

    /// Visits each node in or on a triangle of nodes, with the corners' weights there.
    #[inline]
    pub(super) fn cover(&self, corners: [UVec2; 3], mut visit: impl FnMut(UVec2, [f32; 3])) {
        let [a, b, c] = corners.map(|node| self.sample(node).as_i64vec2());
        let scale = ((c - a).perp_dot(b - a) as f32).recip();
        let bounds = |axis: usize| -> RangeInclusive<u32> {
            let [a, b, c] = corners.map(|node| node[axis]);
            a.min(b).min(c)..=a.max(b).max(c)
        };
        for row in bounds(1) {
            let mut has_entered = false;
            for column in bounds(0) {
                let node = UVec2::new(column, row);
                let at = self.sample(node).as_i64vec2();
                let of_a = (c - at).perp_dot(b - at);
                let of_b = (a - at).perp_dot(c - at);
                let of_c = (b - at).perp_dot(a - at);
                if (of_a | of_b | of_c) >= 0 {
                    has_entered = true;
                    visit(
                        node,
                        [
                            of_a as f32 * scale,
                            of_b as f32 * scale,
                            of_c as f32 * scale,
                        ],
                    );
                } else if has_entered {
                    break;
                }
            }
        }
    }
}

/// A value of which weighted means can be taken.
pub(super) trait Mixable:
    Copy + Default + Add<Output = Self> + Mul<f32, Output = Self>
{
}

impl<T: Copy + Default + Add<Output = T> + Mul<f32, Output = T>> Mixable for T {}

/// The value at a `place` in a cell, from those at its `corners`, row by row.
#[inline]
pub(super) fn bilinear<T: Mixable>(corners: [T; 4], place: Vec2) -> T {
    let mix = |from: T, to: T, share: f32| from * (1.0 - share) + to * share;
    let north = mix(corners[0], corners[1], place.x);
    let south = mix(corners[2], corners[3], place.x);
    mix(north, south, place.y)
}

/// The number of the gap between `lines` that is nearest to a place, and the share of the way across.
#[inline]
fn locate(lines: &[u32], at: f64) -> (usize, f32) {
    let next = lines.partition_point(|&line| f64::from(line) <= at);
    let gap = next.clamp(1, lines.len() - 1) - 1;
    let share = (at - f64::from(lines[gap])) / f64::from(lines[gap + 1] - lines[gap]);
    (gap, share.clamp(0.0, 1.0) as f32)
}

/// The ends of the stretch that is nearer to one of `lines` than to any other.
fn territory(lines: &[u32], number: usize) -> [f64; 2] {
    let neighbours = [number.saturating_sub(1), (number + 1).min(lines.len() - 1)];
    neighbours.map(|other| f64::from(lines[number] + lines[other]) / 2.0)
}

/// For each `coarse` line, the `fine` ones whose territory overlaps its own, with their weights.
fn box_filter(fine: &[u32], coarse: &[u32]) -> Vec<Vec<(usize, f32)>> {
    let taps = |number: usize| {
        let [from, to] = territory(coarse, number);
        let tap = |line: usize| {
            let [start, end] = territory(fine, line);
            (line, ((end.min(to) - start.max(from)) / (to - from)) as f32)
        };
        let near = locate(fine, from).0..=locate(fine, to).0 + 1;
        near.map(tap).filter(|&(_, weight)| weight > 0.0).collect()
    };
    (0..coarse.len()).map(taps).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_coarser_grid_keeps_the_ends_and_spreads_the_rest() {
        let grid = NodeGrid::full(Window::new(10..21, 0..2)).coarsened(3.0);
        assert_eq!(grid.axes, [vec![10, 12, 15, 17, 20], vec![0, 1]]);
    }

    #[test]
    fn means_keep_the_sum_over_the_ground() {
        let fine = NodeGrid::full(Window::new(0..12, 0..8));
        let coarse = fine.coarsened(2.6);
        let value = |index: usize| (index * index % 17) as f32;
        let means = coarse.means(&fine, |node| value(fine.nodes().index(node)));

        let sum = |grid: &NodeGrid, value: &dyn Fn(usize) -> f32| -> f32 {
            let areas = grid.nodes().samples().map(|node| grid.extent(node));
            let areas = areas.map(Vec2::element_product).enumerate();
            areas.map(|(index, area)| area * value(index)).sum()
        };
        assert!((sum(&coarse, &|index| means[index]) - sum(&fine, &value)).abs() < 1e-3);
    }
}
