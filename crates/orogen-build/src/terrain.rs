//! The rebuild of one terrain: run the jobs whose files are not current, then commit.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::time::Instant;

use orogen_bake::description::Description;
use orogen_bake::{Failure, Host};
use rayon::prelude::*;

use crate::Event;
use crate::jobs::{Jobs, Product};
use crate::lock::Lock;
use crate::manifest::{FileRecord, Home, Manifest};
use crate::session::Session;
use crate::staging::Staging;
use crate::survey::Survey;

/// What shards have made, by terrain and job, with the folder that holds it.
pub(crate) type Supplies = HashMap<(String, usize), (PathBuf, Product)>;

/// Brings a terrain up to date and returns the event that says so.
pub(crate) fn rebuild(
    session: &Session,
    lock: &Lock,
    name: &str,
    survey: &Survey,
    supplies: &Supplies,
) -> Result<Event, Failure> {
    let start = Instant::now();
    Home::new(&session.project.out, name).check_links()?;
    let cache = survey.cache(session);
    let (jobs, staging) = (
        Jobs::new(session, name, survey, &cache)?,
        Staging::new(lock, session.observer)?,
    );
    let mut products = jobs.reusable();
    let stale: Vec<usize> = (0..products.len())
        .filter(|&job| products[job].is_none())
        .collect();
    for &job in &stale {
        let is_right = |(_, product): &&(_, Product)| {
            product
                .files
                .iter()
                .all(|file| file.fingerprint == jobs.plan.jobs()[job].fingerprint)
        };
        if let Some((folder, product)) = supplies.get(&(name.into(), job)).filter(is_right) {
            product
                .files
                .iter()
                .try_for_each(|file| staging.adopt(folder, &file.name))?;
            products[job] = Some(product.clone());
        }
    }
    let due: Vec<usize> = stale
        .iter()
        .copied()
        .filter(|&job| products[job].is_none())
        .collect();
    let made = jobs.run(&due, &staging)?;
    let computed = made.values().map(|product| product.files.len()).sum();
    made.into_iter()
        .for_each(|(job, product)| products[job] = Some(product));
    let staged: Vec<FileRecord> = stale
        .iter()
        .flat_map(|&job| &products[job])
        .flat_map(|product| product.files.clone())
        .collect();

    let (manifest, old) = (
        assemble(&jobs, products, survey)?,
        survey.manifest.as_deref(),
    );
    let changed: Vec<&FileRecord> = staged
        .par_iter()
        .filter(|file| !jobs.is_in_place(file))
        .collect();
    let written: Vec<String> = changed.iter().map(|file| file.name.clone()).collect();
    let kept: HashSet<&String> = manifest.files.iter().map(|file| &file.name).collect();
    let old_names = old.iter().flat_map(|old| &old.files).map(|file| &file.name);
    let removed: Vec<String> = old_names
        .filter(|name| !kept.contains(name))
        .cloned()
        .collect();
    let warnings = jobs.plan.warnings(&manifest.description)?;
    cache.cancel().check()?;
    staging.commit(
        &session.project.out,
        name,
        Some(&manifest).filter(|&new| old != Some(new)),
        &written,
        &removed,
    )?;
    changed
        .iter()
        .for_each(|file| session.ledger.vouch(name, &jobs.home, file));

    let (source, description) = (&survey.loaded.source, &manifest.description);
    session.report(name, warnings.iter().map(|problem| source.locate(problem)));
    session.report_checks(name, source, &description.failed_checks);
    advise(session, name, description, &written);
    Ok(Event::Built {
        terrain: name.into(),
        written,
        removed,
        computed,
        files: manifest.files.len(),
        bytes: manifest.files.iter().map(|file| file.bytes).sum(),
        triangles: description.triangles(),
        seconds: start.elapsed().as_secs_f64(),
    })
}

fn assemble(
    jobs: &Jobs,
    products: Vec<Option<Product>>,
    survey: &Survey,
) -> Result<Manifest, Failure> {
    let (entries, files): (Vec<_>, Vec<_>) = products
        .into_iter()
        .flatten()
        .map(|product| (product.entry, product.files))
        .unzip();
    let files: Vec<FileRecord> = files.into_iter().flatten().collect();
    let lengths: HashMap<&str, u64> = files.iter().map(|file| (&*file.name, file.bytes)).collect();
    let description = jobs
        .plan
        .describe(entries, &|name| lengths.get(name).copied().unwrap_or(0))?;
    Ok(Manifest::new(description, survey.sources.clone(), files))
}

/// Says how to import each kind of engine heightmap that was written, once for all tiles.
fn advise(session: &Session, terrain: &str, description: &Description, written: &[String]) {
    let first = description
        .heightmaps
        .iter()
        .filter(|map| map.tile.is_none_or(|tile| tile == [0, 0]) && written.contains(&map.file));
    for (file, settings) in first.filter_map(|map| Some((map.file.clone(), map.import.clone()?))) {
        session.observer.event(Event::Import {
            terrain: terrain.into(),
            file,
            settings,
        });
    }
}
