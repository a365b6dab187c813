//! Runs each far tile's job as soon as those below it are done, while their summaries are in memory.

use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering};

use glam::UVec2;
use orogen_work::Cancel;
use rayon::prelude::*;

use super::FarTiles;
use crate::description::Entry;
use crate::grid::ground::Ground;
use crate::grid::quadtree::{Quad, z_order};
use crate::job::{Failure, Sink};
use crate::kind::Done;

/// One run of some far tiles' jobs.
pub(in crate::grid) struct Climb<'a> {
    far: &'a FarTiles,
    jobs: HashMap<Quad, WaitingJob>,
    /// Those that wait for nothing.
    ready: Vec<Quad>,
    sink: &'a dyn Sink,
    cancel: Cancel<'a>,
    done: Done<'a>,
}

struct WaitingJob {
    /// Among the far tiles' jobs.
    index: usize,
    /// How many of its children are still to be done in this run.
    children: AtomicUsize,
}

impl<'a> Climb<'a> {
    /// For the far tiles' `jobs` with these indices, which `done` hears of. Each of `tiles` must
    /// be [finished](Self::finish_tile) once.
    pub(in crate::grid) fn new(
        far: &'a FarTiles,
        jobs: impl Iterator<Item = usize>,
        tiles: impl Iterator<Item = UVec2>,
        sink: &'a dyn Sink,
        cancel: Cancel<'a>,
        done: Done<'a>,
    ) -> Self {
        let waiting = |index| WaitingJob {
            index,
            children: AtomicUsize::new(0),
        };
        let mut jobs: HashMap<_, _> = jobs.map(|job| (far.quads[job], waiting(job))).collect();
        let mut ready: Vec<Quad> = jobs.keys().copied().collect();
        for child in tiles.map(Quad::of_tile).chain(ready.iter().copied()) {
            if let Some(parent) = far.tree.parent(child).and_then(|it| jobs.get_mut(&it)) {
                *parent.children.get_mut() += 1;
            }
        }
        ready.retain(|quad| jobs[quad].children.load(Ordering::Relaxed) == 0);
        ready.sort_by_key(|quad| (z_order(quad.at << quad.level), quad.level));
        Self {
            far,
            jobs,
            ready,
            sink,
            cancel,
            done,
        }
    }

    /// Summarises a tile from the `ground` that its jobs have left, and runs what waited for it.
    pub(in crate::grid) fn finish_tile(&self, tile: UVec2, ground: Ground) -> Result<(), Failure> {
        let quad = Quad::of_tile(tile);
        self.far.summary(quad, Some(ground), self.cancel)?;
        self.release_parent(quad)
    }

    /// Runs the jobs that wait for no tile, and those above them.
    pub(in crate::grid) fn run_rest(&self) -> Result<(), Failure> {
        let ready = self.ready.iter().par_bridge();
        ready.try_for_each(|&quad| self.run(quad))
    }

    fn release_parent(&self, child: Quad) -> Result<(), Failure> {
        let was_last = |parent: &Quad| {
            let job = self.jobs.get(parent);
            job.is_some_and(|job| job.children.fetch_sub(1, Ordering::AcqRel) == 1)
        };
        match self.far.tree.parent(child).filter(was_last) {
            Some(parent) => self.run(parent),
            None => Ok(()),
        }
    }

    fn run(&self, quad: Quad) -> Result<(), Failure> {
        let (written, climbed) = rayon::join(|| self.write(quad), || self.climb_from(quad));
        written.and(climbed)
    }

    fn write(&self, quad: Quad) -> Result<(), Failure> {
        let far = self.far;
        let mosaic = far.mosaic(quad, self.cancel)?;
        let entry = (far.files).write(quad, &far.part(quad), &mosaic, self.sink, self.cancel)?;
        (self.done)(self.jobs[&quad].index, Entry::FarTile(entry));
        Ok(())
    }

    fn climb_from(&self, quad: Quad) -> Result<(), Failure> {
        if self.far.tree.parent(quad).is_some() {
            self.far.summary(quad, None, self.cancel)?;
        }
        self.release_parent(quad)
    }
}
