//! The jobs of one terrain: which need not run again, and the running of the rest.

use std::collections::HashMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use orogen_bake::description::Entry;
use orogen_bake::{Failure, Host, Job, Plan, Prepared};
use serde::{Deserialize, Serialize};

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
    pub(crate) plan: Prepared<'a>,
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
        host: &'a dyn Host,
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
        let plan =
            Plan::new(home.stem, &survey.loaded.recipe, &survey.loaded.inputs)?.prepare(host)?;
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
        let made = Mutex::new(HashMap::new());
        let finish = |index: usize, entry| {
            let job = &self.plan.jobs()[index];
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
            let files = job.files.iter().map(record).collect();
            made.lock().unwrap().insert(index, Product { entry, files });
        };
        self.plan.run(indices, staging, &finish)?;
        Ok(made.into_inner().unwrap())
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
