//! The jobs of one terrain: which need not run again, and the running of the rest.

use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering};

use orogen_bake::description::Entry;
use orogen_bake::{Failure, Job, Plan};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::cache::FolderCache;
use crate::ledger::Condition;
use crate::manifest::{FileRecord, Home, Manifest};
use crate::session::Session;
use crate::staging::Staging;
use crate::survey::Survey;
use crate::{Event, Reason};

/// What a job leaves in the manifest.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Product {
    pub(crate) entry: Entry,
    pub(crate) files: Vec<FileRecord>,
}

pub(crate) struct Jobs<'a> {
    session: &'a Session<'a>,
    terrain: &'a str,
    pub(crate) home: Home<'a>,
    pub(crate) plan: Plan<'a>,
    /// The manifest that is in place, unless the build is forced.
    trusted: Option<&'a Manifest>,
    /// The files of the manifest that is in place.
    records: HashMap<&'a String, &'a FileRecord>,
}

impl<'a> Jobs<'a> {
    /// Plans a terrain, which erodes it unless the cache has that.
    pub(crate) fn new(
        session: &'a Session,
        terrain: &'a str,
        survey: &'a Survey,
    ) -> Result<Self, Failure> {
        session.observer.event(Event::Progress {
            terrain: terrain.into(),
            done: 0,
            total: 1,
        });
        let (home, old) = (
            Home::new(&session.project.out, terrain),
            survey.manifest.as_deref(),
        );
        let is_forced = survey.reasons.contains(&Reason::Forced);
        let cache = FolderCache {
            folder: &session.project.cache,
            observer: session.observer,
            is_forced,
        };
        let plan = Plan::new(
            home.stem,
            &survey.loaded.recipe,
            &survey.loaded.inputs,
            &cache,
        )?;
        let records = old
            .iter()
            .flat_map(|old| &old.files)
            .map(|file| (&file.name, file))
            .collect();
        Ok(Self {
            session,
            terrain,
            home,
            plan,
            trusted: old.filter(|_| !is_forced),
            records,
        })
    }

    /// For each job, what it made last time, if that is still right and still there.
    pub(crate) fn reusable(&self) -> Vec<Option<Product>> {
        let mut entries = self
            .trusted
            .map(|old| old.description.clone().into_entries())
            .unwrap_or_default();
        let reuse = |job: &Job| {
            let current = |name| {
                self.records
                    .get(name)
                    .filter(|file| file.fingerprint == job.fingerprint && self.is_intact(file))
            };
            let files = job
                .files
                .iter()
                .map(|name| current(name).map(|&file| file.clone()))
                .collect::<Option<_>>()?;
            Some(Product {
                entry: job.files.iter().find_map(|name| entries.remove(name))?,
                files,
            })
        };
        self.plan.jobs().iter().map(reuse).collect()
    }

    /// Stages the files of the jobs with these indices.
    pub(crate) fn run(
        &self,
        indices: &[usize],
        staging: &Staging,
    ) -> Result<HashMap<usize, Product>, Failure> {
        let done = AtomicUsize::new(0);
        let run = |&index: &usize| {
            let (entry, job) = (self.plan.run(index, staging)?, &self.plan.jobs()[index]);
            let record = |name: &String| {
                let (bytes, hash) = staging.summary(name);
                FileRecord {
                    name: name.clone(),
                    bytes,
                    hash,
                    fingerprint: job.fingerprint.clone(),
                }
            };
            let done = done.fetch_add(1, Ordering::Relaxed) + 1;
            self.session.observer.event(Event::Progress {
                terrain: self.terrain.into(),
                done,
                total: indices.len(),
            });
            Ok((
                index,
                Product {
                    entry,
                    files: job.files.iter().map(record).collect(),
                },
            ))
        };
        // One job a thread bounds memory. The last jobs cover the whole terrain, so they start first.
        indices.iter().rev().par_bridge().map(run).collect()
    }

    /// Whether the asset folder already holds these very bytes.
    pub(crate) fn is_in_place(&self, new: &FileRecord) -> bool {
        // A file that is known to hold other bytes need not be read.
        let holds_others = self
            .records
            .get(&new.name)
            .is_some_and(|old| old.hash != new.hash && self.is_intact(old));
        !holds_others && self.is_intact(new)
    }

    fn is_intact(&self, file: &FileRecord) -> bool {
        self.session.ledger.examine(self.terrain, &self.home, file) == Condition::Intact
    }
}
