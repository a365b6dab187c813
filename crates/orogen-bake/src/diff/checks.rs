//! The checks that begin or cease to fail.

use std::collections::{HashMap, HashSet};
use std::io::{self, Cursor};
use std::mem::discriminant;
use std::sync::Mutex;

use glam::Vec3;
use orogen_check::Subject;
use orogen_recipe::Check;
use orogen_work::Cancel;

use super::report::Diff;
use super::version::{Shape, Version, is_budget};
use crate::description::FailedCheck;
use crate::job::{Failure, Sink, Stream};
use crate::plan::Prepared;

const UNPOISONED: &str = "nothing panics while it holds the lock";

pub(super) fn compare(
    old: &Version,
    new: &Version,
    diff: &mut Diff,
    cancel: Cancel,
) -> Result<(), Failure> {
    let mut old_failures = failures_of_ground(old, cancel)?;
    let mut new_failures = failures_of_ground(new, cancel)?;
    if !are_budgets_settled(old, new)? {
        old_failures.extend(failures_of_outputs(old, &HashSet::new())?);
        new_failures.extend(failures_of_outputs(new, &HashSet::new())?);
    }
    for (old_index, new_index) in pairs(old.checks, new.checks) {
        let in_old = old_failures.iter().position(|it| it.index == old_index);
        let in_new = new_failures.iter().position(|it| it.index == new_index);
        if let (Some(in_old), Some(in_new)) = (in_old, in_new) {
            old_failures.remove(in_old);
            new_failures.remove(in_new);
        }
    }
    old_failures.sort_by_key(|failure| failure.index);
    new_failures.sort_by_key(|failure| failure.index);
    diff.no_longer_failing = old_failures.into_iter().map(Into::into).collect();
    diff.newly_failing = new_failures.into_iter().map(Into::into).collect();
    Ok(())
}

/// The two indices of each check that both versions have. Equal checks pair first, and the rest in
/// order with their own kind, as a check whose limit was edited.
fn pairs(old: &[Check], new: &[Check]) -> Vec<(usize, usize)> {
    let likenesses: [fn(&Check, &Check) -> bool; 2] = [
        |one, other| one == other,
        |one, other| discriminant(one) == discriminant(other),
    ];
    let mut pairs = Vec::new();
    let mut single_old: Vec<usize> = (0..old.len()).collect();
    let mut single_new: Vec<usize> = (0..new.len()).collect();
    for is_like in likenesses {
        for new_index in std::mem::take(&mut single_new) {
            let is_partner = |&old_index: &usize| is_like(&old[old_index], &new[new_index]);
            match single_old.iter().position(is_partner) {
                Some(found) => pairs.push((single_old.remove(found), new_index)),
                None => single_new.push(new_index),
            }
        }
    }
    pairs
}

/// The failed checks among those that read only a grid's heights.
fn failures_of_ground(version: &Version, cancel: Cancel) -> Result<Vec<FailedCheck>, Failure> {
    let Shape::Grid(grid) = &version.shape else {
        return Ok(Vec::new());
    };
    let subject = Subject {
        ground: Some(&grid.stack),
        holes: Some(&grid.holes),
        sea_level: grid.recipe.sea_level(),
        waters: grid.scene.water.as_deref(),
        polyline: None,
        bounds: [Vec3::ZERO; 2],
        tiles: &[],
    };
    let mut failures = Vec::new();
    for (index, check) in version.checks.iter().enumerate() {
        if !is_budget(check)
            && let Some(breach) = check.measure(&subject, cancel)?
        {
            failures.push(FailedCheck {
                index,
                message: breach.message,
                at: breach.at.into(),
            });
        }
    }
    Ok(failures)
}

/// Whether two grids have the same budgets and all their changed tiles meet them. Then each budget
/// has one verdict in both, and the other tiles need not be made.
fn are_budgets_settled(old: &Version, new: &Version) -> Result<bool, Failure> {
    let (Some(old_prepared), Some(new_prepared)) = (&old.prepared, &new.prepared) else {
        return Ok(false);
    };
    let old_budgets = old.checks.iter().filter(|check| is_budget(check));
    let new_budgets = new.checks.iter().filter(|check| is_budget(check));
    if !matches!(new.shape, Shape::Grid(_)) || !old_budgets.eq(new_budgets) {
        return Ok(false);
    }
    Ok(
        failures_of_outputs(old, &fingerprints(new_prepared))?.is_empty()
            && failures_of_outputs(new, &fingerprints(old_prepared))?.is_empty(),
    )
}

fn fingerprints<'a>(prepared: &'a Prepared) -> HashSet<&'a str> {
    let jobs = prepared.jobs().iter();
    jobs.map(|job| job.fingerprint.as_str()).collect()
}

/// The failed checks among those that read outputs, without the jobs of `skipped` fingerprints.
fn failures_of_outputs(
    version: &Version,
    skipped: &HashSet<&str>,
) -> Result<Vec<FailedCheck>, Failure> {
    let Some(prepared) = &version.prepared else {
        return Ok(Vec::new());
    };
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

    let mut indices = Vec::new();
    let mut checks = Vec::new();
    for (index, check) in version.checks.iter().enumerate() {
        if version.shape.needs_outputs(check) {
            indices.push(index);
            checks.push(check.clone());
        }
    }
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
        content: &mut dyn FnMut(&mut dyn Stream) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut file = Cursor::new(Vec::new());
        content(&mut file)?;
        let length = file.get_ref().len() as u64;
        self.0.lock().expect(UNPOISONED).insert(name.into(), length);
        Ok(())
    }
}
