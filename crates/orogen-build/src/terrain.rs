//! The rebuild of one terrain: run the jobs whose files are not current, then commit.

use std::collections::{HashMap, HashSet};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Instant;

use orogen_bake::description::{Description, Entry};
use orogen_bake::{Failure, Job, Plan, Sink};
use rayon::prelude::*;

use crate::cache::FolderCache;
use crate::ledger::Condition;
use crate::lock::Lock;
use crate::manifest::{FileRecord, Home, Manifest};
use crate::session::Session;
use crate::staging::Staging;
use crate::survey::Survey;
use crate::{Event, Reason};

/// What a job leaves in the manifest.
struct Product {
    entry: Entry,
    files: Vec<FileRecord>,
}

struct Rebuild<'a> {
    session: &'a Session<'a>,
    name: &'a str,
    home: Home<'a>,
    /// The files of the manifest that is in place.
    records: HashMap<&'a String, &'a FileRecord>,
}

/// Brings a terrain up to date and returns the event that says so.
pub(crate) fn rebuild(
    session: &Session,
    lock: &Lock,
    name: &str,
    survey: &Survey,
) -> Result<Event, Failure> {
    let start = Instant::now();
    let old = survey.manifest.as_deref();
    let records = old.iter().flat_map(|old| &old.files).map(|file| (&file.name, file)).collect();
    let rebuild = Rebuild { session, name, home: Home::new(&session.project.out, name), records };
    rebuild.home.check_links()?;
    rebuild.progress(0, 1);
    let staging = Staging::new(lock, session.observer)?;
    let is_forced = survey.reasons.contains(&Reason::Forced);
    let cache =
        FolderCache { folder: &session.project.cache, observer: session.observer, is_forced };
    let plan = Plan::new(rebuild.home.stem, &survey.loaded.recipe, &survey.loaded.inputs, &cache)?;

    let reusable = old.filter(|_| !is_forced);
    let mut products = rebuild.reusable(&plan, reusable);
    let due: Vec<usize> = (0..products.len()).filter(|&job| products[job].is_none()).collect();
    let made = rebuild.run(&plan, &due, &staging)?;
    let computed: Vec<FileRecord> = due.iter().flat_map(|job| made[job].files.clone()).collect();
    made.into_iter().for_each(|(job, product)| products[job] = Some(product));

    let (entries, files): (Vec<_>, Vec<_>) =
        products.into_iter().flatten().map(|made| (made.entry, made.files)).unzip();
    let files: Vec<FileRecord> = files.concat();
    let lengths: HashMap<&str, u64> = files.iter().map(|file| (&*file.name, file.bytes)).collect();
    let description =
        plan.describe(entries, &|name| lengths.get(name).copied().unwrap_or(0), &staging)?;
    let manifest = Manifest::new(description, survey.sources.clone(), files);
    let changed: Vec<&FileRecord> =
        computed.par_iter().filter(|file| !rebuild.is_in_place(file)).collect();
    let written: Vec<String> = changed.iter().map(|file| file.name.clone()).collect();
    let kept: HashSet<&String> = manifest.files.iter().map(|file| &file.name).collect();
    let old_names = old.iter().flat_map(|old| &old.files).map(|file| &file.name);
    let removed: Vec<String> = old_names.filter(|name| !kept.contains(name)).cloned().collect();

    staging.checkpoint()?;
    staging.commit(
        &session.project.out,
        name,
        Some(&manifest).filter(|&new| old != Some(new)),
        &written,
        &removed,
    )?;
    changed.iter().for_each(|file| session.ledger.vouch(name, &rebuild.home, file));
    session.report_checks(name, &survey.loaded.source, &manifest.description.failed_checks);
    session.report(
        name,
        plan.warnings(&manifest.description)
            .iter()
            .map(|problem| survey.loaded.source.locate(problem)),
    );
    rebuild.advise(&manifest.description, &written);
    Ok(Event::Built {
        terrain: name.into(),
        written,
        removed,
        computed: computed.len(),
        files: manifest.files.len(),
        bytes: manifest.files.iter().map(|file| file.bytes).sum(),
        triangles: manifest.description.triangles(),
        seconds: start.elapsed().as_secs_f64(),
    })
}

impl Rebuild<'_> {
    /// For each job, what it made last time, if that is still right and still there.
    fn reusable(&self, plan: &Plan, old: Option<&Manifest>) -> Vec<Option<Product>> {
        let mut entries = old.map(|old| old.description.clone().into_entries()).unwrap_or_default();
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
            Some(Product { entry: job.files.iter().find_map(|name| entries.remove(name))?, files })
        };
        plan.jobs().iter().map(reuse).collect()
    }

    fn run(
        &self,
        plan: &Plan,
        jobs: &[usize],
        staging: &Staging,
    ) -> Result<HashMap<usize, Product>, Failure> {
        let done = AtomicUsize::new(0);
        let run = |&index: &usize| {
            let (entry, job) = (plan.run(index, staging)?, &plan.jobs()[index]);
            let record = |name: &String| {
                let (bytes, hash) = staging.summary(name);
                FileRecord { name: name.clone(), bytes, hash, fingerprint: job.fingerprint.clone() }
            };
            self.progress(done.fetch_add(1, Ordering::Relaxed) + 1, jobs.len());
            Ok(Product { entry, files: job.files.iter().map(record).collect() })
        };
        // One job a thread bounds memory. The last jobs cover the whole terrain, so they start first.
        let made =
            jobs.iter().rev().par_bridge().map(|index| run(index).map(|product| (*index, product)));
        made.collect()
    }

    /// Whether the asset folder already holds these very bytes.
    fn is_in_place(&self, new: &FileRecord) -> bool {
        // A file that is known to hold other bytes need not be read.
        let holds_others = self
            .records
            .get(&new.name)
            .is_some_and(|old| old.hash != new.hash && self.is_intact(old));
        !holds_others && self.is_intact(new)
    }

    fn is_intact(&self, file: &FileRecord) -> bool {
        self.session.ledger.examine(self.name, &self.home, file) == Condition::Intact
    }

    /// Says how to import each kind of engine heightmap that was written, once for all tiles.
    fn advise(&self, description: &Description, written: &[String]) {
        let first = description.heightmaps.iter().filter(|map| {
            map.tile.is_none_or(|tile| tile == [0, 0]) && written.contains(&map.file)
        });
        for (file, settings) in
            first.filter_map(|map| Some((map.file.clone(), map.import.clone()?)))
        {
            self.session.observer.event(Event::Import {
                terrain: self.name.into(),
                file,
                settings,
            });
        }
    }

    fn progress(&self, done: usize, total: usize) {
        self.session.observer.event(Event::Progress { terrain: self.name.into(), done, total });
    }
}
