//! A build of the whole pipeline.

use std::collections::HashSet;
use std::num::NonZeroUsize;

use orogen_recipe::Diagnostic;
use rayon::iter::Either;
use rayon::prelude::*;

use crate::lock::Lock;
use crate::pipeline::{self, RecipeFile};
use crate::session::{Fate, Session};
use crate::survey::survey;
use crate::terrain::{self, Supplies};
use crate::{Error, Event, Folders, Observer, Reason, Summary, clean};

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
    Session::run(options, observer, |session| {
        update_all(session, options, &HashSet::new(), &Supplies::new())
    })
}

/// The `spared` terrains keep their outputs even if they have no recipe.
pub(crate) fn update_all(
    session: &Session,
    options: &Options,
    spared: &HashSet<String>,
    supplies: &Supplies,
) -> Result<Vec<Fate>, Error> {
    let project = &session.project;
    let recipes = pipeline::recipes(project)?;
    let chosen = pipeline::choose(project, &recipes, &options.names)?;
    let names: Vec<&str> = recipes.iter().map(|recipe| &*recipe.name).collect();
    let orphans = if options.names.is_empty() {
        clean::orphans(session, &names, spared)
    } else {
        Vec::new()
    };
    if recipes.is_empty() && orphans.is_empty() && !project.is_paired {
        let error = Diagnostic::error(format!(
            "there are no recipes in `{}`",
            project.show(&project.pipeline)
        ));
        return Err(Error::Usage(error.with_help(
            "name the folder that holds the `.ron` files with `--pipeline`",
        )));
    }

    // Looking needs no lock, so a build with nothing to do writes nothing to the asset folder.
    let look = |&(_, file)| {
        visit(session, None, file, options.mode).map_or(Either::Right(file), Either::Left)
    };
    let (mut fates, due): (Vec<Fate>, Vec<&RecipeFile>) = chosen.par_iter().partition_map(look);
    if options.mode == Mode::Check {
        for terrain in orphans {
            session.observer.event(Event::Stale {
                terrain,
                reasons: vec![Reason::NoRecipe],
            });
            fates.push(Fate::Stale);
        }
        return Ok(fates);
    }
    if !due.is_empty() || !orphans.is_empty() || Lock::has_traces(&project.out) {
        let lock = session.lock(&project.out)?;
        // First, since a recipe renamed only in letter case may share its folder with its old self.
        fates.extend(
            orphans
                .iter()
                .map(|terrain| clean::remove(session, terrain)),
        );
        fates.par_extend(
            due.iter()
                .par_bridge()
                .filter_map(|file| visit(session, Some((&lock, supplies)), file, options.mode)),
        );
    }
    session.ledger.save();
    Ok(fates)
}

/// Deals with one recipe, or returns `None` if that takes the lock and there is none.
fn visit(
    session: &Session,
    held: Option<(&Lock, &Supplies)>,
    file: &RecipeFile,
    mode: Mode,
) -> Option<Fate> {
    let terrain = file.name.clone();
    let mut survey = match survey(session, file, mode) {
        Ok(survey) => survey,
        Err(diagnostics) => return Some(session.fail(&terrain, diagnostics)),
    };
    if !survey.reasons.is_empty() && mode != Mode::Check && held.is_none() {
        return None;
    }
    session.report(&terrain, std::mem::take(&mut survey.loaded.warnings));
    if let Some(manifest) = survey
        .manifest
        .as_ref()
        .filter(|_| survey.reasons.is_empty())
    {
        session.report_checks(
            &terrain,
            &survey.loaded.source,
            &manifest.description.failed_checks,
        );
        session.observer.event(Event::Fresh { terrain });
        return Some(Fate::Fresh);
    }
    session.observer.event(Event::Stale {
        terrain,
        reasons: survey.reasons.clone(),
    });
    let Some((lock, supplies)) = held else {
        return Some(Fate::Stale);
    };
    Some(session.conclude(
        &file.name,
        &survey.loaded.source,
        terrain::rebuild(session, lock, &file.name, &survey, supplies),
    ))
}
