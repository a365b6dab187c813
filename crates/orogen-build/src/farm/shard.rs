//! A fixed share of all jobs.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Instant;
use std::{fmt, fs};

use orogen_bake::{Failure, GENERATOR};
use rayon::prelude::*;

use super::receipt::{Receipt, Share};
use super::{depot, discard};
use crate::jobs::{Jobs, Product};
use crate::lock::Lock;
use crate::manifest::Home;
use crate::pipeline::{self, RecipeFile};
use crate::project::Project;
use crate::session::{Fate, Session};
use crate::staging::Staging;
use crate::survey::{Survey, survey};
use crate::{Error, Event, Observer, Options, Summary, files};

/// One of so many shards, counted from 1. It is written `2/8`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shard {
    pub(super) index: u16,
    pub(super) count: u16,
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let shard = text.split_once('/').and_then(|(index, count)| {
            Some(Self {
                index: index.parse().ok()?,
                count: count.parse().ok()?,
            })
        });
        shard
            .filter(|shard| (1..=shard.count).contains(&shard.index))
            .ok_or("write I/N, with I from 1 to N, such as `2/8`")
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}/{}", self.index, self.count)
    }
}

impl Shard {
    pub(super) fn folder(self, project: &Project) -> PathBuf {
        depot(project).join(self.to_string().replace('/', "-of-"))
    }

    /// Jobs are dealt out in turn, and each terrain starts one shard further on.
    fn owns(self, terrain: usize, job: usize) -> bool {
        (terrain + job) % usize::from(self.count) + 1 == usize::from(self.index)
    }
}

/// Discards old shards, validates the recipes and puts their erosion in the cache.
pub fn prepare(options: &Options, observer: &dyn Observer) -> Result<Summary, Error> {
    Session::run(options, observer, |session| {
        discard(&session.project)?;
        let plan = |_, name: &str, survey: &Survey| {
            Jobs::new(session, name, survey, &survey.cache(session)).map(|_| {
                (
                    Event::Prepared {
                        terrain: name.into(),
                    },
                    BTreeMap::new(),
                )
            })
        };
        let fates = each_terrain(session, options, plan)?
            .into_iter()
            .map(|(fate, _)| fate);
        Ok(fates
            .map(|fate| {
                if fate == Fate::Built {
                    Fate::Stale
                } else {
                    fate
                }
            })
            .collect())
    })
}

/// Makes one shard's share of what is stale.
pub fn build_shard(
    options: &Options,
    shard: Shard,
    observer: &dyn Observer,
) -> Result<Summary, Error> {
    Session::run(options, observer, |session| {
        let (project, folder) = (&session.project, shard.folder(&session.project));
        let cannot = |error| Error::Failed(project.cannot("write to", &folder, error));
        Home::new(&project.out, &pipeline::name(&folder, &project.out))
            .check_links()
            .map_err(cannot)?;
        let lock = session.lock(&folder)?;
        files::remove(&Receipt::path(&folder)).map_err(cannot)?;
        let make = |place, name: &str, survey: &Survey| {
            make_share(session, &lock, &folder, name, survey, |job| {
                shard.owns(place, job)
            })
        };
        let (fates, shares): (Vec<_>, Vec<_>) =
            each_terrain(session, options, make)?.into_iter().unzip();
        if !observer.is_cancelled() {
            Receipt {
                generator: GENERATOR.into(),
                terrains: shares.into_iter().flatten().collect(),
            }
            .write(&folder)
            .map_err(cannot)?;
        }
        Ok(fates)
    })
}

type Made = Result<(Event, BTreeMap<usize, Product>), Failure>;
type Outcome = (Fate, Option<(String, Share)>);

/// Calls `work` with the place, the name and the survey of each chosen terrain that is stale.
fn each_terrain(
    session: &Session,
    options: &Options,
    work: impl Fn(usize, &str, &Survey) -> Made + Sync,
) -> Result<Vec<Outcome>, Error> {
    let visit = |(place, file): (usize, &RecipeFile)| {
        let survey = match survey(session, file, options.mode) {
            Ok(survey) => survey,
            Err(diagnostics) => return (session.fail(&file.name, diagnostics), None),
        };
        let mut share = Share {
            sources: survey.sources.clone(),
            products: BTreeMap::new(),
        };
        let mut fate = Fate::Fresh;
        if !survey.reasons.is_empty() {
            let made = work(place, &file.name, &survey).map(|(event, products)| {
                share.products = products;
                event
            });
            fate = session.conclude(&file.name, &survey.loaded.source, made);
        }
        (
            fate,
            (fate != Fate::Failed).then(|| (file.name.clone(), share)),
        )
    };
    let recipes = pipeline::recipes(&session.project)?;
    Ok(
        pipeline::choose(&session.project, &recipes, &options.names)?
            .into_iter()
            .par_bridge()
            .map(visit)
            .collect(),
    )
}

fn make_share(
    session: &Session,
    lock: &Lock,
    shard: &Path,
    name: &str,
    survey: &Survey,
    owns: impl Fn(usize) -> bool,
) -> Made {
    let (start, home) = (Instant::now(), Home::new(shard, name));
    let cache = survey.cache(session);
    let (jobs, staging) = (
        Jobs::new(session, name, survey, &cache)?,
        Staging::new(lock, session.observer)?,
    );
    let stale = jobs
        .reusable()
        .into_iter()
        .enumerate()
        .filter(|(_, product)| product.is_none())
        .map(|(job, _)| job);
    let due: Vec<usize> = stale
        .filter(|&job| owns(jobs.plan.jobs()[job].group) && !jobs.plan.jobs()[job].is_whole)
        .collect();
    let products: BTreeMap<_, _> = jobs.run(&due, &staging)?.into_iter().collect();
    let files: Vec<_> = products
        .values()
        .flat_map(|product| &product.files)
        .collect();
    home.check_links()?;
    fs::create_dir_all(&home.folder)?;
    files
        .iter()
        .try_for_each(|file| staging.deliver(&file.name, &home.folder))?;
    let (files, bytes) = (files.len(), files.iter().map(|file| file.bytes).sum());
    Ok((
        Event::Sharded {
            terrain: name.into(),
            files,
            bytes,
            seconds: start.elapsed().as_secs_f64(),
        },
        products,
    ))
}
