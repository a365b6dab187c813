//! One job for each output of each part of a grid.

use std::collections::HashMap;

use orogen_mask::{Holes, Waters};
use orogen_recipe::Problem;
use orogen_stage::Stack;
use orogen_work::{Cancel, Evaluation, Fingerprint};
use rayon::prelude::*;

use super::batch::{Batch, Batches};
use super::ground::Ground;
use super::outline::outline;
use super::output::{Output, outputs};
use super::part::Part;
use super::shared_levels::SharedLevels;
use super::terrain::Terrain;
use crate::description::Description;
use crate::job::{Failure, Job, Sink};
use crate::kind::{Done, Kind};
use crate::name::Name;

/// Past this margin a batch holds so much that batches take turns, each on all threads.
const WIDEST_PARALLEL_MARGIN: u32 = 128;

pub(crate) struct GridJobs {
    grid: Terrain,
    outputs: Vec<Box<dyn Output>>,
    /// The tiles if there are any, the whole grid, and then the parts that outputs have of their own.
    parts: Vec<Part>,
    /// The number of parts before those last.
    shared_parts: usize,
    tasks: Vec<Task>,
}

/// The indices of one job's output and part.
#[derive(Clone, Copy)]
struct Task {
    output: usize,
    part: usize,
}

impl GridJobs {
    pub(crate) fn new(name: Name, grid: Terrain, evaluation: &Evaluation) -> Result<Self, Failure> {
        let outputs = outputs(&grid, evaluation)?;
        let mut parts = Part::all(&name, &grid.recipe, grid.lattice());
        let shared_parts = parts.len();
        let mut tasks = Vec::new();
        for (output, kind) in outputs.iter().enumerate() {
            let mut covered = kind.scope().indices(&parts[..shared_parts]);
            if let Some(own) = kind.own_parts(&parts[..shared_parts]) {
                covered = parts.len()..parts.len() + own.len();
                parts.extend(own);
            }
            let has_files = |&part: &usize| !kind.files(&parts[part]).is_empty();
            let wanted = covered.into_par_iter().filter(has_files);
            tasks.par_extend(wanted.map(|part| Task { output, part }));
        }
        Ok(Self {
            grid,
            outputs,
            parts,
            shared_parts,
            tasks,
        })
    }

    /// The fingerprint of the heights that each job reads, by its part and its margin.
    fn height_fingerprints(&self) -> HashMap<(usize, u32), String> {
        let read = |task: &Task| Some((task.part, self.outputs[task.output].margin()?));
        let mut reads: Vec<(usize, u32)> = self.tasks.iter().filter_map(read).collect();
        reads.sort_unstable();
        reads.dedup();
        let fingerprint = |(part, margin): (usize, u32)| {
            let window = self.parts[part].surroundings(margin);
            ((part, margin), self.grid.stack.fingerprint(window).finish())
        };
        reads.into_par_iter().map(fingerprint).collect()
    }

    fn batches(&self, jobs: &[usize]) -> Vec<Batch> {
        let tile_cells = self.grid.recipe.output.tile.unwrap_or(u32::MAX);
        let mut batches = Batches::new(tile_cells, self.grid.stack.margin());
        for &job in jobs {
            let Task { output, part } = self.tasks[job];
            if part >= self.shared_parts {
                batches.add_alone(job);
                continue;
            }
            let part = &self.parts[part];
            batches.add(
                job,
                part,
                self.outputs[output]
                    .margin()
                    .map(|margin| part.surroundings(margin)),
            );
        }
        batches.into_vec()
    }

    fn run_batch(
        &self,
        batch: &Batch,
        sink: &dyn Sink,
        cancel: Cancel,
        done: Done,
    ) -> Result<(), Failure> {
        let stack = &self.grid.stack;
        let shared = batch
            .shared()
            .map(|window| stack.heights(window, cancel))
            .transpose()?;
        let ground = Ground {
            stack,
            shared: shared.as_ref(),
            levels: &SharedLevels::default(),
            cancel,
        };
        batch.jobs.par_iter().try_for_each(|&job| {
            cancel.check()?;
            let Task { output, part } = self.tasks[job];
            let entry = self.outputs[output].write(&self.parts[part], ground, sink);
            // A cancelled sweep leaves its file short.
            cancel.check()?;
            done(job, entry?);
            Ok(())
        })
    }
}

impl Kind for GridJobs {
    fn jobs(&self) -> Vec<Job> {
        let heights = self.height_fingerprints();
        let job = |task: &Task| {
            let output = &self.outputs[task.output];
            let part = &self.parts[task.part];
            let files = output.files(part);
            let ground = output.margin().map(|margin| &heights[&(task.part, margin)]);
            let fingerprint = Fingerprint::new("grid")
                .with(&(
                    &files,
                    ground,
                    part.lattice,
                    part.window.start,
                    part.window.end,
                    [part.region.start, part.region.end],
                ))
                .with_part(&output.fingerprint(part));
            Job {
                files,
                fingerprint: fingerprint.finish(),
                is_whole: part.tile.is_none() && self.shared_parts > 1,
                group: task.part,
            }
        };
        self.tasks.par_iter().map(job).collect()
    }

    fn run(
        &self,
        jobs: &[usize],
        sink: &dyn Sink,
        cancel: Cancel,
        done: Done,
    ) -> Result<(), Failure> {
        let batches = self.batches(jobs);
        let run = |batch: &Batch| self.run_batch(batch, sink, cancel, done);
        if self.grid.stack.margin() > WIDEST_PARALLEL_MARGIN {
            batches.iter().try_for_each(run)
        } else {
            // One batch a thread bounds memory.
            batches.iter().par_bridge().try_for_each(run)
        }
    }

    fn outline(&self) -> Description {
        outline(&self.grid)
    }

    fn ground(&self) -> Option<&Stack> {
        Some(&self.grid.stack)
    }

    fn holes(&self) -> Option<&Holes> {
        Some(&self.grid.holes)
    }

    fn waters(&self) -> Option<&Waters> {
        self.grid.scene.water.as_deref()
    }

    fn warnings(
        &self,
        description: &Description,
        evaluation: &Evaluation,
    ) -> Result<Vec<Problem>, Failure> {
        let mut warnings = self.grid.warnings(evaluation)?;
        for warning in self
            .outputs
            .iter()
            .filter_map(|output| output.warning(description))
        {
            if !warnings.contains(&warning) {
                warnings.push(warning);
            }
        }
        Ok(warnings)
    }
}
