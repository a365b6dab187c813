//! About what it costs to reach a goal from anywhere, bends aside, by Dijkstra's method.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::{IVec2, UVec2, Vec2};
use orogen_core::{Heights, Rect, Window};
use orogen_work::{Cancel, Cancelled};

use super::cost_grid::CostGrid;

/// The share of a slope's excess that counts as a detour. Earthworks take up the rest.
const DETOUR: f32 = 0.6;
/// The most that a metre is taken to cost, however steep.
const DEAREST: f32 = 5.0;
/// With knights' moves, a straight line in any direction is overrated by less than 3%.
const MOVES: [[i32; 2]; 4] = [[1, 0], [1, 1], [2, 1], [1, 2]];
/// The cost from where there is no way.
const CUT_OFF: f32 = 1e12;

/// A cost for each point of a grid.
pub(super) struct Heuristic {
    corner: Vec2,
    spacing: f32,
    costs: Heights,
}

impl Heuristic {
    pub(super) fn new(
        grid: &CostGrid,
        area: Rect,
        spacing: f32,
        goal: Vec2,
        max_grade: f32,
        cancel: Cancel,
    ) -> Result<Self, Cancelled> {
        let points = Window::whole(((area.max - area.min) / spacing).as_uvec2() + 2);
        let position = |point: UVec2| area.min + point.as_vec2() * spacing;
        let heights = Heights::from_fn(points, |point| grid.height(position(point)));
        let tolls = Heights::from_fn(points, |point| toll(grid, position(point)));
        let moves = moves();

        let mut costs = Heights::filled(points, CUT_OFF);
        let mut queue = BinaryHeap::new();
        let first = ((goal - area.min) / spacing).as_uvec2().min(points.end - 2);
        for point in Window::square(first, 2).samples() {
            let cost = position(point).distance(goal);
            costs.values_mut()[points.index(point)] = cost;
            queue.push(Reverse((cost.to_bits(), point.to_array())));
        }
        while let Some(Reverse((bits, from))) = queue.pop() {
            let from = UVec2::from(from);
            let cost = f32::from_bits(bits);
            if cost > costs.at(from) {
                continue;
            }
            cancel.check()?;
            for &offset in &moves {
                let to = from.wrapping_add_signed(offset);
                if !points.contains(to) {
                    continue;
                }
                let length = offset.as_vec2().length() * spacing;
                let ramp = (heights.at(to) - heights.at(from)).abs() / max_grade;
                let climb = (length + DETOUR * (ramp - length).max(0.0)).min(DEAREST * length);
                let toll = tolls.at(to).midpoint(tolls.at((from + to) / 2));
                let total = cost + climb + length * toll;
                if total < costs.at(to) {
                    costs.values_mut()[points.index(to)] = total;
                    queue.push(Reverse((total.to_bits(), to.to_array())));
                }
            }
        }
        Ok(Self {
            corner: area.min,
            spacing,
            costs,
        })
    }

    /// The cost from a point, unless a lake or a pad cuts it off from the goal.
    #[inline]
    pub(super) fn cost(&self, at: Vec2) -> Option<f32> {
        let at = (at - self.corner) / self.spacing;
        let cell = Window::square(at.as_uvec2().min(self.costs.window().end - 2), 2);
        let corners =
            [[0, 0], [1, 0], [0, 1], [1, 1]].map(|corner| cell.start + UVec2::from(corner));
        let costs = corners.map(|corner| self.costs.at(corner));
        let least = costs.into_iter().fold(CUT_OFF, f32::min);
        if least == CUT_OFF {
            return None;
        }
        if costs.contains(&CUT_OFF) {
            return Some(least + self.spacing);
        }
        Some(self.costs.interpolate(at))
    }
}

fn toll(grid: &CostGrid, at: Vec2) -> f32 {
    if grid.clearance(at) < 0.0 {
        f32::INFINITY
    } else {
        grid.toll(at)
    }
}

fn moves() -> Vec<IVec2> {
    let mut moves = Vec::new();
    for offset in MOVES.map(IVec2::from) {
        moves.extend([offset, offset.perp(), -offset, -offset.perp()]);
    }
    moves
}
