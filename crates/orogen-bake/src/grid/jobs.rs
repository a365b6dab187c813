//! One job for each output of each part of a grid, and then one for each far tile.

use std::collections::{BTreeSet, HashMap};
use std::sync::{Arc, Mutex};

use orogen_check::{Basis, Navigable};
use orogen_core::Heights;
use orogen_mask::{Holes, Waters};
use orogen_recipe::Problem;
use orogen_stage::Stack;
use orogen_work::{Cancel, Evaluation, Fingerprint};
use rayon::prelude::*;

use super::batch::{Batch, Batches};
use super::distant::DistantSlot;
use super::ground::Ground;
use super::outline::outline;
use super::output::{Climb, FarTiles, NavmeshTiles, Output, outputs};
use super::part::Part;
use super::quadtree::Quad;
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
    outputs: Arc<[Box<dyn Output>]>,
    /// The tiles if there are any, the whole grid, and then the parts that outputs have of their own.
    parts: Vec<Part>,
    /// The number of parts before those last.
    shared_parts: usize,
    tasks: Vec<Task>,
    /// That of each task's job.
    fingerprints: Vec<String>,
    far: Option<FarTiles>,
    /// For the checks that walk on it.
    navmesh: Option<NavmeshTiles>,
}

/// What all the jobs of one run share.
#[derive(Clone, Copy)]
struct JobRun<'a> {
    sink: &'a dyn Sink,
    cancel: Cancel<'a>,
    done: Done<'a>,
    climb: Option<&'a Climb<'a>>,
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
        let mut jobs = Self {
            grid,
            outputs: outputs.into(),
            parts,
            shared_parts,
            tasks,
            fingerprints: Vec::new(),
            far: None,
            navmesh: None,
        };
        if (jobs.grid.recipe.checks.iter()).any(|check| check.basis() == Basis::Paths) {
            jobs.navmesh = NavmeshTiles::new(&jobs.grid, evaluation)?;
        }
        jobs.fingerprints = jobs.job_fingerprints();
        let whole = &jobs.parts[shared_parts - 1];
        let of_tiles = || jobs.distant_fingerprints();
        jobs.far = FarTiles::new(&jobs.grid, whole, &jobs.outputs, of_tiles, evaluation)?;
        Ok(jobs)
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

    /// That of each task's job.
    fn job_fingerprints(&self) -> Vec<String> {
        let heights = self.height_fingerprints();
        let fingerprint = |task: &Task| {
            let output = &self.outputs[task.output];
            let part = &self.parts[task.part];
            let ground = output.margin().map(|margin| &heights[&(task.part, margin)]);
            Fingerprint::new("grid")
                .with(&(
                    &output.files(part),
                    ground,
                    part.lattice,
                    part.window.start,
                    part.window.end,
                    [part.region.start, part.region.end],
                ))
                .with_part(&output.fingerprint(part))
                .finish()
        };
        self.tasks.par_iter().map(fingerprint).collect()
    }

    /// For each tile, a fingerprint of all that shows of it from afar.
    fn distant_fingerprints(&self) -> Vec<String> {
        let mut shown = vec![Vec::new(); self.shared_parts - 1];
        for (job, task) in self.tasks.iter().enumerate() {
            if self.outputs[task.output].shows_from_afar() {
                shown[task.part].push(job);
            }
        }
        let with_job = |sum: Fingerprint, job: usize| {
            let Task { output, part } = self.tasks[job];
            let own = self.outputs[output].distant_fingerprint(&self.parts[part]);
            sum.with(&self.fingerprints[job]).with_part(&own)
        };
        let of_tile = |jobs: Vec<usize>| jobs.into_iter().fold(Fingerprint::default(), with_job);
        shown
            .into_par_iter()
            .map(|it| of_tile(it).finish())
            .collect()
    }

    /// The parts of which these jobs make anything that far tiles show.
    fn shown_tiles(&self, jobs: &[usize]) -> BTreeSet<usize> {
        let tasks = jobs.iter().map(|&job| self.tasks[job]);
        let shown = tasks.filter(|task| self.outputs[task.output].shows_from_afar());
        shown.map(|task| task.part).collect()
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
        if let Some(far) = &self.far {
            for tile in self.shown_tiles(jobs) {
                let tile = &self.parts[tile];
                batches.add_reader(tile, tile.surroundings(far.margin(tile)));
            }
        }
        batches.into_vec()
    }

    fn run_batch(&self, batch: &Batch, run: JobRun) -> Result<(), Failure> {
        let stack = &self.grid.stack;
        let shared = batch
            .shared()
            .map(|window| stack.heights(window, run.cancel))
            .transpose()?;
        let part_of = |job: &usize| self.tasks[*job].part;
        let mut jobs = batch.jobs.clone();
        jobs.sort_by_key(part_of);
        let of_parts = jobs.par_chunk_by(|a, b| part_of(a) == part_of(b));
        of_parts.try_for_each(|jobs| self.run_part(jobs, shared.as_ref(), run))
    }

    /// Runs some jobs of one part, and then those of the far tiles that waited only for it.
    fn run_part(
        &self,
        jobs: &[usize],
        shared: Option<&Heights>,
        run: JobRun,
    ) -> Result<(), Failure> {
        let part = &self.parts[self.tasks[jobs[0]].part];
        let climb = run.climb.filter(|_| !self.shown_tiles(jobs).is_empty());
        let distant = Mutex::default();
        let ground = Ground {
            stack: &self.grid.stack,
            shared,
            levels: &SharedLevels::default(),
            distant: climb
                .map(|_| DistantSlot::new(&distant))
                .unwrap_or_default(),
            cancel: run.cancel,
        };
        jobs.par_iter().try_for_each(|&job| {
            run.cancel.check()?;
            let entry = self.outputs[self.tasks[job].output].write(part, ground, run.sink);
            // A cancelled sweep leaves its file short.
            run.cancel.check()?;
            (run.done)(job, entry?);
            Ok::<_, Failure>(())
        })?;
        match climb.zip(part.tile) {
            Some((climb, tile)) => climb.finish_tile(tile, ground),
            None => Ok(()),
        }
    }
}

impl Kind for GridJobs {
    fn jobs(&self) -> Vec<Job> {
        let job = |(task, fingerprint): (&Task, &String)| {
            let part = &self.parts[task.part];
            let tile = part.tile.filter(|_| task.part < self.shared_parts);
            let in_quadtree = self.far.as_ref().zip(tile.map(Quad::of_tile));
            Job {
                files: self.outputs[task.output].files(part),
                fingerprint: fingerprint.clone(),
                is_whole: part.tile.is_none() && self.shared_parts > 1,
                group: in_quadtree.map_or(task.part, |(far, tile)| far.group(tile)),
            }
        };
        let mut jobs: Vec<Job> = self
            .tasks
            .par_iter()
            .zip(&self.fingerprints)
            .map(job)
            .collect();
        jobs.extend(
            self.far
                .iter()
                .flat_map(|far| far.jobs(self.shared_parts - 1)),
        );
        jobs
    }

    fn run(
        &self,
        jobs: &[usize],
        sink: &dyn Sink,
        cancel: Cancel,
        done: Done,
    ) -> Result<(), Failure> {
        let first_far = self.tasks.len();
        let (near, far_jobs): (Vec<usize>, Vec<usize>) =
            jobs.iter().partition(|&&it| it < first_far);
        let far_done = |job, entry| done(first_far + job, entry);
        let climb = self.far.as_ref().map(|far| {
            let jobs = far_jobs.iter().map(|job| job - first_far);
            let tiles = self.shown_tiles(&near).into_iter();
            let tiles = tiles.filter_map(|part| self.parts[part].tile);
            Climb::new(far, jobs, tiles, sink, cancel, &far_done)
        });
        let run = JobRun {
            sink,
            cancel,
            done,
            climb: climb.as_ref(),
        };
        let batches = self.batches(&near);
        let run = |batch: &Batch| self.run_batch(batch, run);
        if self.grid.stack.margin() > WIDEST_PARALLEL_MARGIN {
            batches.iter().try_for_each(run)?;
        } else {
            // One batch a thread bounds memory.
            batches.iter().par_bridge().try_for_each(run)?;
        }
        climb.as_ref().map_or(Ok(()), Climb::run_rest)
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

    fn navmesh(&self) -> Option<&dyn Navigable> {
        self.navmesh.as_ref().map(|it| it as _)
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
