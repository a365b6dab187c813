//! The heights of a stack at points that need not be samples.

use glam::Vec2;
use orogen_core::{Lattice, Rect, Window};
use orogen_work::{Bulk, Cancel, Cancelled, Evaluation, Query};
use rayon::prelude::*;
use serde::Serialize;

use crate::stack::Stack;
use crate::view::GroundView;

/// Points are computed in one window for as long as they lie within so many samples of each other.
const SPREAD: f32 = 48.0;

/// Points along a line, to be measured on the full-resolution surface. A point outside the terrain
/// takes the height of the nearest edge.
#[derive(Debug, Serialize)]
pub struct Transect<'a> {
    /// It has a window for each run.
    ground: GroundView<'a>,
    /// Consecutive points.
    runs: Vec<Bulk<Vec2>>,
}

impl<'a> Transect<'a> {
    /// The `points` on a stack.
    pub fn new(stack: &'a Stack, points: &[Vec2]) -> Self {
        Self::within(&stack.whole_view(), points)
    }

    /// The `points` on a view, which must hold the samples around them.
    pub fn within(ground: &GroundView<'a>, points: &[Vec2]) -> Self {
        let lattice = ground.lattice();
        let runs = runs(points, lattice);
        let window = |run: &Bulk<Vec2>| lattice.window(Rect::around(run.iter().copied()));
        Self {
            ground: ground.narrowed(runs.iter().map(window).collect()),
            runs,
        }
    }

    /// The height at each point.
    pub fn heights(&self, cancel: Cancel) -> Result<Vec<f32>, Cancelled> {
        let spacing = self.ground.lattice().spacing();
        let measure = |(run, &window): (&Bulk<Vec2>, &Window)| {
            let ground = self.ground.heights(window, cancel)?;
            let height = |&at: &Vec2| ground.on_surface(at / spacing);
            Ok(run.iter().map(height).collect())
        };
        let runs = self.runs.par_iter().zip(self.ground.windows());
        let heights: Result<Vec<Vec<f32>>, _> = runs.map(measure).collect();
        Ok(heights?.concat())
    }

    /// As [`Self::heights`], through the store.
    pub fn cached_heights(&self, evaluation: &Evaluation) -> Result<Vec<f32>, Cancelled> {
        Ok(evaluation.query(self)?.to_vec())
    }
}

impl Query for Transect<'_> {
    type Output = Vec<f32>;

    fn run(&self, evaluation: &Evaluation) -> Result<Vec<f32>, Cancelled> {
        self.heights(evaluation.cancel())
    }
}

fn runs(mut points: &[Vec2], lattice: Lattice) -> Vec<Bulk<Vec2>> {
    let spread = SPREAD * lattice.spacing();
    let mut runs = Vec::new();
    while let Some(&first) = points.first() {
        let is_near = |&&at: &&Vec2| (at - first).abs().cmple(spread).all();
        let count = points.iter().take_while(is_near).count();
        let (run, later) = points.split_at(count.max(1));
        runs.push(run.to_vec().into());
        points = later;
    }
    runs
}
