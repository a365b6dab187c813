//! A build of the whole pipeline.

use std::collections::HashSet;
use std::num::NonZeroUsize;

use orogen_bake::Failure;
use orogen_recipe::Diagnostic;
use rayon::prelude::*;

use crate::lock::Lock;
use crate::pipeline::{self, RecipeFile};
use crate::session::{Fate, Session};
use crate::survey::{Survey, survey};
use crate::{Error, Event, Folders, Observer, Reason, Summary, clean, terrain};

/// What to build, and how.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// Where the recipes, the assets and the cache are.
    pub folders: Folders,
    /// The terrains to build. Without any, all are built and those with no recipe are removed.
    pub names: Vec<String>,
    /// Whether to write.
    pub mode: Mode,
    /// The number of threads. The default is one for each core.
    pub jobs: Option<NonZeroUsize>,
}

/// What a build does about each terrain.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mode {
    /// Builds it if it is stale.
    #[default]
    Update,
    /// Computes it again even if it is current. Files whose bytes come out the same stay untouched.
    Force,
    /// Reports whether it is stale, and writes nothing.
    Check,
}

/// Brings the asset folder up to date with the recipes. A terrain that fails does not stop the others.
pub fn build(options: &Options, observer: &dyn Observer) -> Result<Summary, Error> {
    build_sparing(options, observer, &HashSet::new())
}

/// As [`build`], but the `spared` terrains keep their outputs even if they have no recipe.
pub(crate) fn build_sparing(
    options: &Options,
    observer: &dyn Observer,
    spared: &HashSet<String>,
) -> Result<Summary, Error> {
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(options.jobs.map_or(0, NonZeroUsize::get))
        .build();
    let pool = pool.map_err(|error| {
        Error::Failed(Diagnostic::error(format!("cannot start threads: {error}")))
    })?;
    pool.install(|| run(&Session::open(&options.folders, observer)?, options, spared))
}

fn run(session: &Session, options: &Options, spared: &HashSet<String>) -> Result<Summary, Error> {
    let project = &session.project;
    let recipes = pipeline::recipes(project)?;
    let names: Vec<&str> = recipes.iter().map(|recipe| &*recipe.name).collect();
    let chosen = pipeline::select(project, &names, &options.names)?;
    let orphans =
        if options.names.is_empty() { clean::orphans(session, &names, spared) } else { Vec::new() };
    if recipes.is_empty() && orphans.is_empty() && !project.is_paired {
        let error = Diagnostic::error(format!(
            "there are no recipes in `{}`",
            project.show(&project.pipeline)
        ));
        return Err(Error::Usage(
            error.with_help("name the folder that holds the `.ron` files with `--pipeline`"),
        ));
    }

    // Looking needs no lock, so a build with nothing to do writes nothing to the asset folder.
    let chosen = recipes.par_iter().filter(|recipe| chosen.binary_search(&&*recipe.name).is_ok());
    let (mut fates, due): (Vec<Fate>, Vec<&RecipeFile>) =
        chosen.partition_map(|file| match visit(session, None, file, options.mode) {
            Some(fate) => rayon::iter::Either::Left(fate),
            None => rayon::iter::Either::Right(file),
        });

    if options.mode == Mode::Check {
        for terrain in orphans {
            session.observer.event(Event::Stale { terrain, reasons: vec![Reason::NoRecipe] });
            fates.push(Fate::Stale);
        }
        return session.finish(&fates);
    }
    if !due.is_empty() || !orphans.is_empty() || Lock::has_traces(&project.out) {
        let lock = session.lock()?;
        // First, since a recipe renamed only in letter case may share its folder with its old self.
        fates.extend(orphans.iter().map(|terrain| clean::remove(session, terrain)));
        fates.par_extend(
            due.par_iter()
                .with_max_len(1)
                .filter_map(|file| visit(session, Some(&lock), file, options.mode)),
        );
    }
    session.ledger.save();
    session.finish(&fates)
}

/// Deals with one recipe, or returns `None` if that takes the lock and there is none.
fn visit(session: &Session, lock: Option<&Lock>, file: &RecipeFile, mode: Mode) -> Option<Fate> {
    let terrain = file.name.clone();
    let mut survey = match survey(session, file) {
        Ok(survey) => survey,
        Err(diagnostics) => return Some(session.fail(&terrain, diagnostics)),
    };
    if mode == Mode::Force {
        survey.reasons.insert(0, Reason::Forced);
    }
    if !survey.reasons.is_empty() && mode != Mode::Check && lock.is_none() {
        return None;
    }
    session.report(&terrain, std::mem::take(&mut survey.loaded.warnings));
    if let Some(manifest) = survey.manifest.as_ref().filter(|_| survey.reasons.is_empty()) {
        session.report_checks(&terrain, &survey.loaded.source, &manifest.description.failed_checks);
        session.observer.event(Event::Fresh { terrain });
        return Some(Fate::Fresh);
    }
    session.observer.event(Event::Stale { terrain, reasons: survey.reasons.clone() });
    Some(lock.map_or(Fate::Stale, |lock| update(session, lock, &file.name, &survey)))
}

fn update(session: &Session, lock: &Lock, terrain: &str, survey: &Survey) -> Fate {
    let project = &session.project;
    let error = match terrain::rebuild(session, lock, terrain, survey) {
        Ok(built) => {
            session.observer.event(built);
            return Fate::Built;
        }
        Err(Failure::Recipe(problem)) => survey.loaded.source.locate(&problem),
        Err(Failure::Sink(error)) => project.cannot("write to", &project.out.join(terrain), error),
    };
    session.fail(terrain, vec![error])
}
