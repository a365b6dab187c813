//! How hard each cell is to cross.

use glam::UVec2;
use orogen_core::{Heights, Window};
use orogen_mask::{Holes, WaterSample, Waters};
use orogen_stage::Stack;
use orogen_work::{Cancel, Cancelled};

use super::passage::{LowCells, OffMeshLink};
use crate::check::SLACK;
use crate::slope::grades;

/// No cell that can be walked or waded has a greater grade, and every other has.
pub(super) const STEEPEST_DRY: f32 = 1e20;

/// The grade of a cell in a hole, which is greater than that of any flooded one.
const IN_HOLE: f32 = f32::MAX;

/// That of one under a low deck lies between the two.
const UNDER_DECK: f32 = f32::MAX / 2.0;

/// The ground, the holes in it, the water on it, and the ways over and under it.
#[derive(Clone, Copy)]
pub(crate) struct Walkable<'a> {
    pub(crate) ground: &'a Stack,
    pub(crate) holes: Option<&'a Holes>,
    pub(crate) waters: &'a Waters,
    /// The metres of water that can be crossed.
    pub(crate) wade: f32,
    pub(crate) passages: &'a [OffMeshLink],
    pub(crate) low_cells: &'a LowCells,
}

/// Water that is too deep to wade.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct DeepWater {
    pub(crate) sample: UVec2,
    pub(crate) depth: f32,
    pub(crate) is_sea: bool,
}

impl Walkable<'_> {
    /// The first of a cell's deepest `corners`, if that is too deep.
    pub(crate) fn flood(self, corners: &Heights) -> Option<DeepWater> {
        let levels = self.water_levels(corners)?;
        let mut deepest: Option<DeepWater> = None;
        for sample in corners.window().samples() {
            let depth = levels.at(sample) - corners.at(sample);
            if self.is_too_deep(depth) && deepest.is_none_or(|flood| depth > flood.depth) {
                deepest = Some(DeepWater {
                    sample,
                    depth,
                    is_sea: Some(levels.at(sample)) == self.waters.sea_level(),
                });
            }
        }
        deepest
    }

    pub(crate) fn is_too_deep(self, depth: f32) -> bool {
        depth > self.wade + SLACK
    }

    /// Whether a cell lies in a hole.
    pub(crate) fn is_in_hole(self, cell: UVec2, cancel: Cancel) -> Result<bool, Cancelled> {
        Ok(self.survey(Window::square(cell, 2), cancel)?.at(cell) == IN_HOLE)
    }

    /// Whether a deck leaves no room to walk on a cell.
    pub(super) fn is_under_deck(self, cell: UVec2) -> bool {
        self.low_cells
            .among(Window::square(cell, 1))
            .next()
            .is_some()
    }

    /// How hard each cell between `corners` is to cross.
    pub(super) fn survey(self, corners: Window, cancel: Cancel) -> Result<Heights, Cancelled> {
        let mut grades = self.survey_ground(corners, cancel)?;
        for cell in self.low_cells.among(corners.cells()) {
            let grade = &mut grades.values_mut()[corners.cells().index(cell)];
            *grade = grade.max(UNDER_DECK);
        }
        Ok(grades)
    }

    fn survey_ground(self, corners: Window, cancel: Cancel) -> Result<Heights, Cancelled> {
        let Some(holes) = self.holes.filter(|holes| holes.near(corners).is_some()) else {
            return Ok(self.grades(&self.ground.heights(corners, cancel)?));
        };
        let read = corners.grown(holes.margin(), self.ground.lattice().samples);
        let heights = self.ground.heights(read, cancel)?;
        let mut grades = self.grades(&heights.crop(corners));
        if let Some(openings) = holes.gaps(&heights, corners, cancel)? {
            for (cell, grade) in corners.cells().samples().zip(grades.values_mut()) {
                if openings.is_open(cell) {
                    *grade = IN_HOLE;
                }
            }
        }
        Ok(grades)
    }

    /// The grade of each cell between `corners`. That of a flooded cell grows with its depth.
    pub(super) fn grades(self, corners: &Heights) -> Heights {
        let mut grades = grades(corners, self.ground.lattice().spacing());
        let Some(mut depths) = self.water_levels(corners) else {
            return grades;
        };
        for (depth, height) in depths.values_mut().iter_mut().zip(corners.values()) {
            *depth -= height;
        }
        for (row, grades) in grades.rows_mut() {
            let sides = depths
                .row(row)
                .windows(2)
                .zip(depths.row(row + 1).windows(2));
            for (grade, (north, south)) in grades.iter_mut().zip(sides) {
                let depth = north[0].max(north[1]).max(south[0]).max(south[1]);
                if self.is_too_deep(depth) {
                    *grade = STEEPEST_DRY * (1.0 + depth);
                }
            }
        }
        grades
    }

    /// The level of the water at each sample, which is far below those that are dry.
    fn water_levels(self, ground: &Heights) -> Option<Heights> {
        let lattice = self.ground.lattice();
        let window = ground.window();
        let water = self.waters.on(window, lattice);
        if water.leaves_dry(ground, window) {
            return None;
        }
        let level = |sample: WaterSample| {
            let is_wet = sample.wetness > 0.0;
            if is_wet {
                sample.surface.level
            } else {
                f32::MIN
            }
        };
        let levels = water.map_samples(ground, window, lattice, level);
        Some(Heights::new(window, levels))
    }
}
