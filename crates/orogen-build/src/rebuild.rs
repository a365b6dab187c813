//! The rebuild of one terrain: stage the files of its stale jobs, then commit.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::time::Instant;

use orogen_bake::description::Description;
use orogen_bake::{Failure, Prepared, Sink};
use orogen_work::Cancelled;
use rayon::prelude::*;

use crate::event::{Event, RoadFigures};
use crate::jobs::{JobRecord, JobRecords, Jobs};
use crate::lock::Lock;
use crate::manifest::Manifest;
use crate::ownership::{self, Ownership};
use crate::record::FileRecord;
use crate::staging::{Commit, Staging};
use crate::stat_cache::Condition;
use crate::status::BuildStatus;
use crate::stream::{self, StreamFile};
use crate::terrain_context::TerrainContext;
use crate::upgrade;

/// What shards have made, by the terrain's name and the job's index.
pub(crate) type Deliveries = HashMap<(String, usize), Delivery>;

/// The files that a shard made for one job.
pub(crate) struct Delivery {
    pub(crate) folder: PathBuf,
    pub(crate) record: JobRecord,
}

/// Brings a terrain up to date, and says so.
pub(crate) fn rebuild(
    terrain: &TerrainContext,
    status: &BuildStatus,
    lock: &Lock,
    deliveries: &Deliveries,
) -> Result<(), Failure> {
    let start = Instant::now();
    terrain.folder.check_links()?;
    let evaluation = terrain.evaluation();
    let jobs = Jobs::prepare(terrain, status, &evaluation, &|_| true)?;
    let staging = Staging::new(lock, terrain.cancel())?;
    let (staged, computed) = stage(terrain, &jobs, &staging, deliveries)?;
    let staged_files = staged.values().flat_map(|record| &record.files);
    let mut changed = changed_files(terrain, status, staged_files.collect())?;

    let mut records = jobs.current;
    records.extend(staged);
    let mut manifest = assemble(terrain, &jobs.prepared, records, status)?;
    changed.extend(add_stream(terrain, status, &staging, &mut manifest)?);
    if status.has_unknown_author {
        upgrade::guard_without_manifest(&terrain.folder, &jobs.prepared, &manifest.description)?;
    }
    let removed = install(terrain, status, staging, &manifest, &changed)?;

    let source = &status.loaded.source;
    let written: Vec<String> = changed.into_iter().map(|file| file.name).collect();
    terrain.report(manifest.warnings(source));
    terrain.report_checks(source, &manifest.description.failed_checks);
    report_roads(terrain, &manifest.description);
    advise_on_imports(terrain, &manifest.description, &written);
    terrain.announce(Event::Built {
        terrain: terrain.name.into(),
        written,
        removed,
        computed,
        files: manifest.files.len(),
        bytes: manifest.files.iter().map(|file| file.bytes).sum(),
        triangles: manifest.description.triangles(),
        seconds: start.elapsed().as_secs_f64(),
    });
    Ok(())
}

/// Takes each stale job's files from a shard, or else runs it.
/// Returns the records of all, and the number of files that were computed here.
fn stage(
    terrain: &TerrainContext,
    jobs: &Jobs,
    staging: &Staging,
    deliveries: &Deliveries,
) -> Result<(JobRecords, usize), Failure> {
    let mut staged = JobRecords::new();
    let mut undelivered = Vec::new();
    for (index, job) in jobs.stale() {
        match deliveries.get(&(terrain.name.into(), index)) {
            Some(delivery) if delivery.record.is_result_of(job) => {
                for name in &job.files {
                    staging.adopt(&delivery.folder, name)?;
                }
                staged.insert(index, delivery.record.clone());
            }
            _ => undelivered.push(index),
        }
    }
    let made = jobs.run(&undelivered, staging)?;
    let computed = made.values().map(|record| record.files.len()).sum();
    staged.extend(made);
    Ok((staged, computed))
}

/// Adds the stream manifest and its pages to a manifest. Stages and returns those that change.
fn add_stream(
    terrain: &TerrainContext,
    status: &BuildStatus,
    staging: &Staging,
    manifest: &mut Manifest,
) -> Result<Vec<FileRecord>, Failure> {
    let files = stream::files(terrain.folder.stem, &manifest.description, &manifest.files)?;
    let records = files.iter().map(|file| &file.record);
    let changed = changed_files(terrain, status, records.collect())?;
    let names: HashSet<&String> = changed.iter().map(|file| &file.name).collect();
    for StreamFile { record, text } in files {
        if names.contains(&record.name) {
            staging.file(&record.name, &mut |out| out.write_all(text.as_bytes()))?;
        }
        manifest.files.push(record);
    }
    Ok(changed)
}

/// Those of some new files whose bytes the asset folder does not hold already.
fn changed_files(
    terrain: &TerrainContext,
    status: &BuildStatus,
    files: Vec<&FileRecord>,
) -> Result<Vec<FileRecord>, Cancelled> {
    let old_files: HashMap<&String, &FileRecord> = status
        .old_files()
        .iter()
        .map(|file| (&file.name, file))
        .collect();
    let is_in_place = |file: &FileRecord| Ok(terrain.examine(file)? == Condition::Intact);
    let if_changed = |new: &FileRecord| {
        // A file that is known to hold other bytes need not be read.
        let holds_other_bytes = match old_files.get(&new.name) {
            Some(old) => old.hash != new.hash && is_in_place(old)?,
            None => false,
        };
        let has_changed = holds_other_bytes || !is_in_place(new)?;
        Ok(has_changed.then(|| new.clone()))
    };
    let changed: Result<Vec<_>, Cancelled> = files.into_par_iter().map(if_changed).collect();
    Ok(changed?.into_iter().flatten().collect())
}

fn assemble(
    terrain: &TerrainContext,
    prepared: &Prepared,
    records: JobRecords,
    status: &BuildStatus,
) -> Result<Manifest, Failure> {
    let mut entries = Vec::new();
    let mut files = Vec::new();
    for record in records.into_values() {
        entries.push(record.entry);
        files.extend(record.files);
    }
    let lengths: HashMap<&str, u64> = files.iter().map(|file| (&*file.name, file.bytes)).collect();
    let length_of = |name: &str| lengths.get(name).copied().unwrap_or(0);
    let description = prepared.describe(entries, &length_of)?;
    let warnings = prepared.warnings(&description)?;
    let sources = status.sources.clone();
    Ok(Manifest::new(
        terrain.name,
        description,
        warnings,
        sources,
        files,
    ))
}

/// Puts the changed files and the manifest in place, and returns the names of those it removed.
fn install(
    terrain: &TerrainContext,
    status: &BuildStatus,
    staging: Staging,
    manifest: &Manifest,
    changed: &[FileRecord],
) -> Result<Vec<String>, Failure> {
    let folder = &terrain.folder;
    let mut retired = retired_files(terrain, status, manifest)?;
    let mut obstacles = ownership::obstacles(terrain, changed, status.old_files())?;
    // The manifest may have been edited during the build.
    let is_manifest_own = status.manifest.is_some() && folder.listed_files().is_some();
    if !is_manifest_own && ownership::holds_anything(&folder.manifest_path()) {
        obstacles.push(folder.manifest_path());
    }
    let is_manifest_current = is_manifest_own && status.manifest.as_deref() == Some(manifest);
    let commit = Commit {
        manifest: (!is_manifest_current).then_some(manifest),
        written: changed,
        removed: &retired.own,
    };
    terrain.change_files(|| {
        ownership::rescue_all(terrain, &obstacles)?;
        staging.commit(folder, &commit)?;
        for file in changed {
            terrain.session.stat_cache.vouch(folder, file);
        }
        terrain.session.stat_cache.note_author(folder);
        std::io::Result::Ok(())
    })??;

    if status.manifest.is_none() {
        let strays = ownership::strays(terrain, &manifest.files);
        retired.edited.extend(strays);
    }
    ownership::report_kept(terrain, retired.edited);
    Ok(retired.own.into_iter().map(|file| file.name).collect())
}

/// The files that the old manifest lists and the new one does not.
fn retired_files(
    terrain: &TerrainContext,
    status: &BuildStatus,
    new: &Manifest,
) -> Result<Ownership, Cancelled> {
    let kept: HashSet<&String> = new.files.iter().map(|file| &file.name).collect();
    let old_files = status.old_files().iter();
    Ownership::of(terrain, old_files.filter(|file| !kept.contains(&file.name)))
}

fn report_roads(terrain: &TerrainContext, description: &Description) {
    let mut roads = Vec::new();
    for way in &description.ways {
        if let Some(report) = way.report {
            roads.push(RoadFigures {
                name: way.name.clone(),
                length: report.length,
                steepest_grade: report.steepest_grade,
                tightest_bend: report.tightest_bend,
                cut: report.cut,
                fill: report.fill,
            });
        }
    }
    if !roads.is_empty() {
        terrain.announce(Event::Roads {
            terrain: terrain.name.into(),
            roads,
        });
    }
}

/// Says how to import each kind of engine heightmap that was written, once for all tiles.
fn advise_on_imports(terrain: &TerrainContext, description: &Description, written: &[String]) {
    for map in &description.heightmaps {
        let is_first = map.tile.is_none_or(|tile| tile == [0, 0]);
        if is_first
            && written.contains(&map.file)
            && let Some(settings) = &map.import
        {
            terrain.announce(Event::Import {
                terrain: terrain.name.into(),
                file: map.file.clone(),
                settings: settings.clone(),
            });
        }
    }
}
