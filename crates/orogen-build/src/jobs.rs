//! The jobs of one terrain: which are stale, and the running of those.
//!
//! Builds, shards and merges all start from [`Jobs::stale`].

use std::collections::{BTreeMap, HashMap};
use std::sync::Mutex;

use orogen_bake::description::Entry;
use orogen_bake::{Failure, Job, Plan, Prepared};
use orogen_work::sync::locked;
use orogen_work::{Cancelled, Evaluation};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::event::Reason;
use crate::identity;
use crate::manifest::Manifest;
use crate::record::FileRecord;
use crate::staging::Staging;
use crate::stat_cache::Condition;
use crate::status::BuildStatus;
use crate::terrain_context::TerrainContext;

pub(crate) struct Jobs<'a> {
    terrain: &'a TerrainContext<'a>,
    pub(crate) prepared: Prepared<'a>,
    /// The records of the jobs whose files in the asset folder are still right.
    pub(crate) current: JobRecords,
}

/// What a job leaves in the manifest.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct JobRecord {
    pub(crate) entry: Entry,
    pub(crate) files: Vec<FileRecord>,
}

/// Records by the index of their job.
pub(crate) type JobRecords = BTreeMap<usize, JobRecord>;

impl JobRecord {
    /// Whether running `job` would give the files of this record.
    pub(crate) fn is_result_of(&self, job: &Job) -> bool {
        let names = self.files.iter().map(|file| &file.name);
        let fingerprint = identity::fingerprint(job);
        let is_current = |file: &FileRecord| file.fingerprint == fingerprint;
        names.eq(&job.files) && self.files.iter().all(is_current)
    }
}

impl<'a> Jobs<'a> {
    /// Does a terrain's whole-terrain work, unless the cache has that, and lists its jobs.
    ///
    /// It fails if an upgrade would move the ground of a tile whose number `is_guarded`.
    pub(crate) fn prepare(
        terrain: &'a TerrainContext,
        status: &'a BuildStatus,
        evaluation: &'a Evaluation<'a>,
        is_guarded: &(dyn Fn(usize) -> bool + Sync),
    ) -> Result<Self, Failure> {
        terrain.report_progress(0, 1);
        let loaded = &status.loaded;
        loaded.decode_inputs(evaluation)?;
        let plan = Plan::new(terrain.folder.stem, &loaded.recipe, &loaded.inputs)?;
        let prepared = plan.prepare(evaluation)?;
        if let Some(upgrade) = status.upgrade(terrain) {
            upgrade.guard(&prepared, is_guarded)?;
        }
        let current = current_records(terrain, status, prepared.jobs())?;
        Ok(Self {
            terrain,
            prepared,
            current,
        })
    }

    /// The jobs whose files in the asset folder are missing, damaged or out of date, by index.
    pub(crate) fn stale(&self) -> impl Iterator<Item = (usize, &Job)> {
        let jobs = self.prepared.jobs().iter().enumerate();
        jobs.filter(|(index, _)| !self.current.contains_key(index))
    }

    /// Stages the files of the jobs with these indices.
    pub(crate) fn run(&self, indices: &[usize], staging: &Staging) -> Result<JobRecords, Failure> {
        let finished = Mutex::new(Vec::new());
        self.prepared.run(indices, staging, &|index, entry| {
            let mut finished = locked(&finished);
            finished.push((index, entry));
            self.terrain.report_progress(finished.len(), indices.len());
        })?;

        let finished = std::mem::take(&mut *locked(&finished));
        let jobs = self.prepared.jobs();
        let record = |(index, entry): (usize, Entry)| {
            let files = staging.records(&jobs[index])?;
            Ok((index, JobRecord { entry, files }))
        };
        finished.into_par_iter().map(record).collect()
    }
}

fn current_records(
    terrain: &TerrainContext,
    status: &BuildStatus,
    jobs: &[Job],
) -> Result<JobRecords, Cancelled> {
    let is_forced = status.reasons.contains(&Reason::Forced);
    let Some(manifest) = status.manifest.as_ref().filter(|_| !is_forced) else {
        return Ok(JobRecords::new());
    };
    if status.are_files_intact {
        return Ok(listed_results(manifest, jobs));
    }
    let if_intact = |(index, record): (usize, JobRecord)| {
        Ok(are_intact(terrain, &record.files)?.then_some((index, record)))
    };
    let listed = listed_results(manifest, jobs).into_par_iter();
    listed
        .map(if_intact)
        .filter_map(Result::transpose)
        .collect()
}

/// The records of the jobs whose results a manifest lists.
fn listed_results(manifest: &Manifest, jobs: &[Job]) -> JobRecords {
    let mut results = JobRecords::new();
    let mut entries = manifest.description.clone().into_entries(jobs);
    let mut files: HashMap<&String, &FileRecord> = manifest
        .files
        .iter()
        .map(|file| (&file.name, file))
        .collect();
    for (index, job) in jobs.iter().enumerate() {
        let Some(entry) = entries.remove(&index) else {
            continue;
        };
        let listed = job.files.iter().filter_map(|name| files.remove(name));
        let record = JobRecord {
            entry,
            files: listed.cloned().collect(),
        };
        if record.is_result_of(job) {
            results.insert(index, record);
        }
    }
    results
}

fn are_intact(terrain: &TerrainContext, files: &[FileRecord]) -> Result<bool, Cancelled> {
    for file in files {
        if terrain.examine(file)? != Condition::Intact {
            return Ok(false);
        }
    }
    Ok(true)
}
