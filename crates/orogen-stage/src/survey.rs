//! The heights of a stack at points that need not be samples.

use glam::Vec2;
use orogen_core::{Rect, Window};
use orogen_work::{Cancel, Cancelled, Fingerprint, Host};
use rayon::prelude::*;

use crate::stack::Stack;

/// Points are computed in one window for as long as they lie within so many samples of each other.
const SPREAD: f32 = 48.0;

/// Points along a line, to be measured on a stack's full-resolution surface.
#[derive(Debug)]
pub struct Survey<'a> {
    stack: &'a Stack,
    /// Consecutive points, and the window that holds them.
    runs: Vec<(&'a [Vec2], Window)>,
}

impl<'a> Survey<'a> {
    /// Plans the survey. A point outside the terrain takes the height of the nearest edge.
    pub fn new(stack: &'a Stack, points: &'a [Vec2]) -> Self {
        let lattice = stack.lattice();
        let spread = SPREAD * lattice.spacing();
        let mut runs = Vec::new();
        let mut rest = points;
        while let Some(&first) = rest.first() {
            let count = rest
                .iter()
                .take_while(|&&at| (at - first).abs().cmple(spread).all())
                .count();
            let (run, later) = rest.split_at(count.max(1));
            runs.push((run, lattice.window(Rect::around(run.iter().copied()))));
            rest = later;
        }
        Self { stack, runs }
    }

    /// The height at each point.
    pub fn heights(&self, cancel: Cancel) -> Result<Vec<f32>, Cancelled> {
        let spacing = self.stack.lattice().spacing();
        let measure = |&(points, window): &(&[Vec2], Window)| {
            let ground = self.stack.heights(window, cancel)?;
            Ok(points
                .iter()
                .map(|&at| ground.on_surface(at / spacing))
                .collect())
        };
        let runs: Result<Vec<Vec<f32>>, _> = self.runs.par_iter().map(measure).collect();
        Ok(runs?.concat())
    }

    /// As [`Self::heights`], which the host remembers for as long as the ground stays the same.
    pub fn remembered_heights(&self, host: &dyn Host) -> Result<Vec<f32>, Cancelled> {
        let measure = || Ok(bytemuck::cast_slice(&self.heights(host.cancel())?).to_vec());
        let bytes = host.remember(&self.fingerprint(), &measure)?;
        Ok(bytemuck::pod_collect_to_vec(&bytes))
    }

    /// Covers all that can reach those heights.
    pub fn fingerprint(&self) -> Fingerprint {
        let of_run = |&(points, window): &(&[Vec2], Window)| {
            self.stack
                .fingerprint(window)
                .with_bytes(bytemuck::cast_slice(points))
        };
        let runs: Vec<Fingerprint> = self.runs.par_iter().map(of_run).collect();
        runs.iter()
            .fold(Fingerprint::new("survey"), Fingerprint::with_part)
    }
}
