//! From verified shards to the bytes of a single build.

use std::collections::{BTreeSet, HashSet};
use std::fs;

use orogen_bake::{GENERATOR, Sources};
use orogen_recipe::Diagnostic;
use rayon::prelude::*;

use super::receipt::Receipt;
use super::{Shard, depot, discard};
use crate::build::update_all;
use crate::manifest::{FileRecord, Home};
use crate::project::Project;
use crate::session::{Fate, Session};
use crate::survey::survey;
use crate::terrain::Supplies;
use crate::{Error, Mode, Observer, Options, Summary, files, pipeline};

/// The faults that one refusal lists.
const MOST_FAULTS: usize = 16;

/// Verifies the shards, moves their files into place, and writes the manifests and whole-terrain
/// files. If any shard is missing, damaged or out of date, nothing changes.
pub fn merge(options: &Options, observer: &dyn Observer) -> Result<Summary, Error> {
    Session::run(options, observer, |session| {
        let (project, recipes) = (&session.project, pipeline::recipes(&session.project)?);
        let (mut terrains, mut is_current) = (Vec::new(), true);
        for (_, file) in pipeline::choose(project, &recipes, &options.names)? {
            match survey(session, file, Mode::Update) {
                Ok(survey) => {
                    is_current &= survey.reasons.is_empty();
                    terrains.push((&*file.name, survey.sources));
                }
                Err(diagnostics) => return Ok(vec![session.fail(&file.name, diagnostics)]),
            }
        }
        let supplies = match counts(project)[..] {
            [] if is_current => Supplies::new(),
            [] => {
                return Err(refusal(
                    &[format!(
                        "there are none in `{}`",
                        project.show(&project.out)
                    )],
                    "run `orogen build --shard I/N` with the same `--out`",
                ));
            }
            [count] => gather(project, count, &terrains)?,
            ref several => {
                return Err(refusal(
                    &[format!("they come from runs of {several:?} shards")],
                    "discard them with `orogen farm prepare`, and run the shards again",
                ));
            }
        };
        let fates = update_all(session, options, &HashSet::new(), &supplies)?;
        if !fates.contains(&Fate::Failed) && !observer.is_cancelled() {
            discard(project)?;
        }
        Ok(fates)
    })
}

/// Each N that a shard's folder names.
fn counts(project: &Project) -> Vec<u16> {
    let names = fs::read_dir(depot(project))
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.file_name().to_string_lossy().replace("-of-", "/"));
    Vec::from_iter(
        names
            .filter_map(|name| name.parse().ok())
            .map(|shard: Shard| shard.count)
            .collect::<BTreeSet<_>>(),
    )
}

fn gather(project: &Project, count: u16, terrains: &[(&str, Sources)]) -> Result<Supplies, Error> {
    let shards = (1..=count)
        .into_par_iter()
        .map(|index| Shard { index, count });
    let verified: Vec<_> = shards
        .map(|shard| {
            verify(project, shard, terrains).map_err(|fault| format!("shard {shard} {fault}"))
        })
        .collect();
    let faults: Vec<String> = verified
        .iter()
        .filter_map(|shard| shard.as_ref().err().cloned())
        .collect();
    if faults.is_empty() {
        Ok(verified.into_iter().flatten().flatten().collect())
    } else {
        Err(refusal(&faults, "run those shards again, then merge"))
    }
}

fn verify(
    project: &Project,
    shard: Shard,
    terrains: &[(&str, Sources)],
) -> Result<Supplies, String> {
    let folder = shard.folder(project);
    let mut receipt = Receipt::read(&folder).ok_or("is missing or unfinished")?;
    if receipt.generator != GENERATOR {
        return Err(format!("was built by {}", receipt.generator));
    }
    let mut supplies = Supplies::new();
    for (name, sources) in terrains {
        let share = receipt
            .terrains
            .remove(*name)
            .ok_or_else(|| format!("did not build `{name}`"))?;
        if share.sources != *sources {
            return Err(format!(
                "was built from another recipe or input of `{name}`"
            ));
        }
        let home = Home::new(&folder, name);
        let is_damaged = |file: &&FileRecord| {
            !home.may_hold(&file.name)
                || !files::hash(&home.folder.join(&file.name)).is_ok_and(|hash| hash == file.hash)
        };
        if let Some(file) = share
            .products
            .values()
            .flat_map(|product| &product.files)
            .find(is_damaged)
        {
            return Err(format!("has lost or damaged `{}`", file.name));
        }
        supplies.extend(
            share
                .products
                .into_iter()
                .map(|(job, product)| (((*name).into(), job), (home.folder.clone(), product))),
        );
    }
    Ok(supplies)
}

fn refusal(faults: &[String], help: &str) -> Error {
    let more = if faults.len() > MOST_FAULTS {
        format!("; and {} more", faults.len() - MOST_FAULTS)
    } else {
        String::new()
    };
    let listed = faults[..faults.len().min(MOST_FAULTS)].join("; ");
    Error::Failed(
        Diagnostic::error(format!("cannot merge the shards: {listed}{more}")).with_help(help),
    )
}
