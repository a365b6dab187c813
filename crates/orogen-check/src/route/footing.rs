//! How hard each cell is to cross.

use glam::UVec2;
use orogen_core::{Heights, Window};
use orogen_stage::Stack;

use crate::check::SLACK;
use crate::slope::grades;

/// No dry cell has a greater grade, and every wet one has.
pub(super) const STEEPEST_DRY: f32 = 1e20;

/// The ground, and the sea on it.
#[derive(Clone, Copy)]
pub(crate) struct Footing<'a> {
    pub(crate) ground: &'a Stack,
    pub(crate) sea_level: Option<f32>,
}

impl Footing<'_> {
    /// The metres of sea above a height, if it is under the sea.
    pub(crate) fn depth(self, height: f32) -> Option<f32> {
        let depth = self.sea_level? - height;
        (depth > SLACK).then_some(depth)
    }

    /// The grade of each cell between `corners`. That of a wet cell grows with its depth.
    pub(super) fn grades(self, corners: &Heights) -> Heights {
        let mut grades = grades(corners, self.ground.lattice().spacing());
        if self.sea_level.is_none() {
            return grades;
        }
        for (row, grades) in grades.rows_mut() {
            let sides = corners
                .row(row)
                .windows(2)
                .zip(corners.row(row + 1).windows(2));
            for (grade, (north, south)) in grades.iter_mut().zip(sides) {
                let lowest = north[0].min(north[1]).min(south[0]).min(south[1]);
                if let Some(depth) = self.depth(lowest) {
                    *grade = STEEPEST_DRY * (1.0 + depth);
                }
            }
        }
        grades
    }
}

/// The first of a cell's lowest corners.
pub(super) fn lowest_corner(heights: &Heights, cell: UVec2) -> UVec2 {
    let mut lowest = cell;
    for corner in Window::square(cell, 2).samples() {
        if heights.at(corner) < heights.at(lowest) {
            lowest = corner;
        }
    }
    lowest
}
