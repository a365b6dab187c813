//! The checks that read what jobs make: a grid's budgets, and all those of a mesh or a profile.

use std::collections::{HashMap, HashSet};
use std::io::{self, Cursor};
use std::sync::Mutex;

use orogen_recipe::{Check, Recipe};
use orogen_work::Evaluation;

use super::version::{Shape, Version};
use crate::description::FailedCheck;
use crate::job::{Failure, Sink, WriteSeek};
use crate::plan::{Plan, Prepared};

const UNPOISONED: &str = "nothing panics while it holds the lock";

/// The failures of each version. Those that both certainly share may be left out.
pub(super) fn failures(
    old: &Version,
    new: &Version,
    evaluation: &Evaluation,
) -> Result<[Vec<FailedCheck>; 2], Failure> {
    let (_, old_checks) = checks(old);
    let (_, new_checks) = checks(new);
    if old_checks.is_empty() && new_checks.is_empty() {
        return Ok(Default::default());
    }
    let old_recipe = without_heightmaps(old.recipe);
    let new_recipe = without_heightmaps(new.recipe);
    let old_jobs = Plan::new(old.stem, &old_recipe, old.inputs)?.prepare(evaluation)?;
    let new_jobs = Plan::new(new.stem, &new_recipe, new.inputs)?.prepare(evaluation)?;

    // If the changed tiles meet the same budgets in both, the others give both one verdict.
    let is_settled = matches!(new.shape, Shape::Grid(_))
        && old_checks == new_checks
        && measure(old, &old_jobs, &fingerprints(&new_jobs))?.is_empty()
        && measure(new, &new_jobs, &fingerprints(&old_jobs))?.is_empty();
    if is_settled {
        return Ok(Default::default());
    }
    Ok([
        measure(old, &old_jobs, &HashSet::new())?,
        measure(new, &new_jobs, &HashSet::new())?,
    ])
}

/// The checks that read outputs, after their indices among all of the version's.
fn checks(version: &Version) -> (Vec<usize>, Vec<Check>) {
    let all = version.recipe.checks().iter().cloned().enumerate();
    all.filter(|(_, check)| version.shape.needs_outputs(check))
        .unzip()
}

/// No check reads a heightmap, and a 16-bit one would need the range of the whole ground.
fn without_heightmaps(recipe: &Recipe) -> Recipe {
    let mut recipe = recipe.clone();
    if let Recipe::Grid(grid) = &mut recipe {
        grid.output.heightmaps.clear();
        grid.output.tile_heightmaps.clear();
    }
    recipe
}

fn fingerprints<'a>(prepared: &'a Prepared) -> HashSet<&'a str> {
    let jobs = prepared.jobs().iter();
    jobs.map(|job| job.fingerprint.as_str()).collect()
}

/// The failed checks, without the jobs of `skipped` fingerprints.
fn measure(
    version: &Version,
    prepared: &Prepared,
    skipped: &HashSet<&str>,
) -> Result<Vec<FailedCheck>, Failure> {
    let (indices, checks) = checks(version);
    if checks.is_empty() {
        return Ok(Vec::new());
    }
    let mut jobs = Vec::new();
    for (index, job) in prepared.jobs().iter().enumerate() {
        let has_no_mesh = job.is_whole && matches!(version.shape, Shape::Grid(_));
        if !has_no_mesh && !skipped.contains(job.fingerprint.as_str()) {
            jobs.push(index);
        }
    }
    let scales = Scales::default();
    let entries = Mutex::new(Vec::new());
    prepared.run(&jobs, &scales, &|job, entry| {
        entries.lock().expect(UNPOISONED).push((job, entry));
    })?;
    let mut entries = entries.into_inner().expect(UNPOISONED);
    entries.sort_by_key(|&(job, _)| job);
    let entries = entries.into_iter().map(|(_, entry)| entry).collect();

    let lengths = scales.0.into_inner().expect(UNPOISONED);
    let bytes = |file: &str| lengths.get(file).copied().unwrap_or(0);
    let mut failures = prepared.measure(&checks, entries, &bytes)?;
    for failure in &mut failures {
        failure.index = indices[failure.index];
    }
    Ok(failures)
}

/// A sink that keeps only the length of each file.
#[derive(Default)]
struct Scales(Mutex<HashMap<String, u64>>);

impl Sink for Scales {
    fn file(
        &self,
        name: &str,
        content: &mut dyn FnMut(&mut dyn WriteSeek) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut file = Cursor::new(Vec::new());
        content(&mut file)?;
        let length = file.get_ref().len() as u64;
        self.0.lock().expect(UNPOISONED).insert(name.into(), length);
        Ok(())
    }
}
