//! Heights at the nodes of a coarse grid, and how far the full-resolution ground strays from them.

use glam::{DVec2, UVec2, Vec2, Vec3};
use orogen_core::{Heights, Window};
use serde::{Deserialize, Serialize};

use super::nodes::{NodeGrid, bilinear};

/// The lowest and the highest of some heights, or of differences between heights, in metres.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct HeightInterval {
    pub(super) low: f32,
    pub(super) high: f32,
}

impl HeightInterval {
    pub(super) const EMPTY: Self = Self {
        low: f32::INFINITY,
        high: f32::NEG_INFINITY,
    };

    #[inline]
    pub(super) fn at(value: f32) -> Self {
        Self {
            low: value,
            high: value,
        }
    }

    #[inline]
    pub(super) fn union(self, other: Self) -> Self {
        Self {
            low: self.low.min(other.low),
            high: self.high.max(other.high),
        }
    }

    /// How far from `value` its farther end is.
    #[inline]
    pub(super) fn farthest_from(self, value: f32) -> f32 {
        (self.high - value).max(value - self.low)
    }
}

/// Ground that is bilinear between the nodes of a grid.
#[derive(Serialize, Deserialize)]
pub(super) struct CoarseGround {
    pub(super) grid: NodeGrid,
    /// Each node's.
    pub(super) heights: Vec<f32>,
    /// For each cell, how far over it the samples in and on that cell lie.
    residuals: Vec<HeightInterval>,
    /// The heights of all samples.
    pub(super) range: HeightInterval,
}

impl CoarseGround {
    /// `full` must hold the grid's window.
    pub(super) fn new(grid: NodeGrid, full: &Heights) -> Self {
        let nodes = grid.nodes().samples();
        let heights: Vec<f32> = nodes.map(|node| full.at(grid.sample(node))).collect();
        let mut range = HeightInterval::EMPTY;
        let mut residuals = Vec::with_capacity(heights.len());
        for cell in grid.nodes().cells().samples() {
            let corners = grid.corners(cell).map(|node| heights[node]);
            let samples = Window {
                start: grid.sample(cell),
                end: grid.sample(cell + 1) + 1,
            };
            let share = samples.cells().size().as_vec2().recip();
            let mut residual = HeightInterval::EMPTY;
            for row in samples.rows() {
                let down = (row - samples.start.y) as f32 * share.y;
                let [west, east] = [0.0, 1.0].map(|x| bilinear(corners, Vec2::new(x, down)));
                let rise = (east - west) * share.x;
                for (column, &height) in (0_u16..).zip(full.row_within(row, samples)) {
                    let coarse = west + rise * f32::from(column);
                    residual = residual.union(HeightInterval::at(height - coarse));
                    range = range.union(HeightInterval::at(height));
                }
            }
            residuals.push(residual);
        }
        Self {
            grid,
            heights,
            residuals,
            range,
        }
    }

    /// Pieces that together fill a rectangle, as one.
    pub(super) fn joined<'a>(parts: impl Iterator<Item = &'a Self> + Clone) -> Self {
        let grid = NodeGrid::joined(parts.clone().map(|part| &part.grid));
        let nodes = grid.nodes();
        let mut whole = Self {
            heights: vec![0.0; nodes.area()],
            residuals: vec![HeightInterval::EMPTY; nodes.cells().area()],
            range: HeightInterval::EMPTY,
            grid,
        };
        for part in parts {
            let own = whole.grid.nodes_of(&part.grid);
            paste(&mut whole.heights, nodes, &part.heights, own);
            paste(
                &mut whole.residuals,
                nodes.cells(),
                &part.residuals,
                own.cells(),
            );
            whole.range = whole.range.union(part.range);
        }
        whole
    }

    /// The same ground on a `grid` that has some of its nodes.
    pub(super) fn coarsened(&self, grid: NodeGrid) -> Self {
        let nodes = grid.nodes().samples();
        let own_nodes: Vec<UVec2> = nodes.map(|it| self.grid.node(grid.sample(it))).collect();
        let residual = |cell: UVec2| {
            let [first, .., last] = grid.corners(cell).map(|node| own_nodes[node]);
            let corners = grid.corners(cell).map(|node| self.height(own_nodes[node]));
            self.residual_over(first, last, corners)
        };
        Self {
            heights: own_nodes.iter().map(|&node| self.height(node)).collect(),
            residuals: grid.nodes().cells().samples().map(residual).collect(),
            range: self.range,
            grid,
        }
    }

    /// That of one cell from the node `first` to `last`, with these heights at its `corners`. Two
    /// bilinear surfaces differ most at a corner of the smaller cell.
    fn residual_over(&self, first: UVec2, last: UVec2, corners: [f32; 4]) -> HeightInterval {
        let start = self.grid.sample(first);
        let size = (self.grid.sample(last) - start).as_vec2();
        let difference = |node: UVec2| {
            let place = (self.grid.sample(node) - start).as_vec2() / size;
            HeightInterval::at(self.height(node) - bilinear(corners, place))
        };
        let of_cell = |cell: UVec2| {
            let north = difference(cell).union(difference(cell + UVec2::X));
            let south = difference(cell + UVec2::Y).union(difference(cell + 1));
            let (between, own) = (north.union(south), self.residual(cell));
            HeightInterval {
                low: between.low + own.low,
                high: between.high + own.high,
            }
        };
        let cells = Window::new(first.x..last.x, first.y..last.y).samples();
        cells
            .map(of_cell)
            .fold(HeightInterval::EMPTY, HeightInterval::union)
    }

    #[inline]
    pub(super) fn height(&self, node: UVec2) -> f32 {
        self.heights[self.grid.nodes().index(node)]
    }

    #[inline]
    fn residual(&self, cell: UVec2) -> HeightInterval {
        self.residuals[self.grid.nodes().cells().index(cell)]
    }

    /// That of all the cells around a node.
    pub(super) fn residual_around(&self, node: UVec2) -> HeightInterval {
        let before = node.saturating_sub(UVec2::ONE);
        let after = node.min(self.grid.nodes().end - 2);
        let north = self
            .residual(before)
            .union(self.residual(before.with_x(after.x)));
        let south = self
            .residual(after)
            .union(self.residual(after.with_x(before.x)));
        north.union(south)
    }

    /// The metres that it rises for each sample along X and along Z.
    pub(super) fn gradient(&self, node: UVec2) -> Vec2 {
        let rise = |axis: usize| {
            let before = node.saturating_sub(UVec2::AXES[axis]);
            let after = (node + UVec2::AXES[axis]).min(self.grid.nodes().end - 1);
            let run = (self.grid.sample(after) - self.grid.sample(before))[axis];
            (self.height(after) - self.height(before)) / run as f32
        };
        Vec2::new(rise(0), rise(1))
    }

    /// No sample under a triangle of nodes, with these `heights`, is farther from it.
    ///
    /// A plane and a bilinear surface differ by a saddle, which has its extremes on the outline of
    /// the part of a cell that the triangle covers: at a node, or along a side of the triangle.
    pub(super) fn error_under(&self, corners: [UVec2; 3], heights: Vec3) -> f32 {
        let mut error = 0_f32;
        self.grid.cover(corners, |node, weights| {
            let over = heights.dot(weights.into()) - self.height(node);
            error = error.max(self.residual_around(node).farthest_from(over));
        });
        for [from, to] in [[0, 1], [1, 2], [2, 0]] {
            let ends = [corners[from], corners[to]];
            error = error.max(self.error_along(ends, [heights[from], heights[to]]));
        }
        error
    }

    /// The same for a line between two nodes, apart from its nodes.
    fn error_along(&self, ends: [UVec2; 2], heights: [f32; 2]) -> f32 {
        let has_every_sample = self.grid.nodes().size() == self.grid.window().size();
        if has_every_sample || ends[0].cmpeq(ends[1]).any() {
            return 0.0;
        }
        let [from, to] = ends.map(|node| self.grid.sample(node).as_dvec2());
        let mut crossings = vec![0.0, 1.0];
        for axis in 0..2 {
            let [one, other] = ends.map(|node| node[axis] as usize);
            let crossed = &self.grid.lines(axis)[one.min(other) + 1..one.max(other)];
            let share = |&line: &u32| (f64::from(line) - from[axis]) / (to - from)[axis];
            crossings.extend(crossed.iter().map(share));
        }
        crossings.sort_unstable_by(f64::total_cmp);

        let in_cell = |shares: &[f64]| {
            let middle = shares[0].midpoint(shares[1]);
            let (cell, _) = self.grid.cell(from.lerp(to, middle));
            let over = |share: f64| {
                let line = heights[0] + share as f32 * (heights[1] - heights[0]);
                line - self.height_in(cell, from.lerp(to, share))
            };
            let extremes = parabola_extremes([shares[0], middle, shares[1]].map(over));
            let errors = extremes.map(|it| self.residual(cell).farthest_from(it));
            Vec3::from(errors).max_element()
        };
        crossings.windows(2).map(in_cell).fold(0.0, f32::max)
    }

    /// The height of one cell's surface at a fractional sample.
    fn height_in(&self, cell: UVec2, at: DVec2) -> f32 {
        let [start, end] = [cell, cell + 1].map(|node| self.grid.sample(node).as_dvec2());
        let corners = self.grid.corners(cell).map(|node| self.heights[node]);
        bilinear(corners, ((at - start) / (end - start)).as_vec2())
    }
}

/// Among these are the least and the greatest value of a stretch of a parabola, which has the given
/// values at its start, in its middle and at its end.
fn parabola_extremes([start, middle, end]: [f32; 3]) -> [f32; 3] {
    let (slope, bend) = (end - start, 2.0 * (start + end) - 4.0 * middle);
    if slope.abs() >= bend.abs() {
        return [start, middle, end];
    }
    [start, middle - slope * slope / (4.0 * bend), end]
}

/// Copies the values of a `part` into those of a `window` that holds it.
pub(super) fn paste<T: Copy>(values: &mut [T], window: Window, own: &[T], part: Window) {
    for (row, own) in part.rows().zip(own.chunks(part.width())) {
        let first = window.index(part.start.with_y(row));
        values[first..][..own.len()].copy_from_slice(own);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_parabola_has_its_vertex_among_its_extremes_if_it_passes_that() {
        let extremes = |vertex: f32| {
            let value = |at: f32| 3.0 - 8.0 * (at - vertex) * (at - vertex);
            parabola_extremes([0.0, 0.5, 1.0].map(value))
        };
        assert_eq!(extremes(0.25), [2.5, 3.0, -1.5]);
        assert_eq!(extremes(1.5), [-15.0, -5.0, 1.0]);
    }
}
