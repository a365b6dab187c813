//! A build of the whole pipeline.

use std::sync::OnceLock;

use orogen_recipe::Severity;
use rayon::iter::Either;

use crate::error::{Error, TerrainError};
use crate::event::{Event, Observer, Reason, Summary};
use crate::lock::{self, Lock};
use crate::options::{Mode, Options};
use crate::orphans::orphans;
use crate::pipeline::{self, RecipeFile};
use crate::queued::Queued;
use crate::rebuild::{Deliveries, rebuild};
use crate::schedule::Scheduler;
use crate::session::{Outcome, Session};
use crate::status::BuildStatus;
use crate::terrain_context::TerrainContext;
use crate::{load, migrate, removal, selection};

/// Brings the asset folder up to date with the recipes.
/// A terrain that fails does not stop the others.
pub fn build(options: &Options, observer: &dyn Observer) -> Result<Summary, Error> {
    Session::run(options, observer, |session| {
        update_all(session, &Deliveries::new())
    })
}

/// Updates the terrains that the session names, and those whose outputs they read.
pub(crate) fn update_all(
    session: &Session,
    deliveries: &Deliveries,
) -> Result<Vec<Outcome>, Error> {
    let recipes = pipeline::recipes(&session.project)?;
    let chosen = selection::choose(&session.project, &recipes, &session.options.names)?;
    let orphans = find_orphans(session, &recipes)?;

    let admit = |file| conclude_or_queue(session, &recipes, file);
    let schedule = Scheduler::new(session, chosen, admit);
    if session.options.mode == Mode::Check {
        let mut outcomes = schedule.run(|queued| Ok(check(queued)))?;
        outcomes.extend(orphans.into_iter().map(|name| check_orphan(session, name)));
        return Ok(outcomes);
    }

    let update = Update {
        session,
        deliveries,
        lock: OnceLock::new(),
    };
    let mut outcomes = Vec::new();
    // First, since a recipe renamed only in letter case may share its folder with its old self.
    for name in &orphans {
        outcomes.push(update.remove(name)?);
    }
    outcomes.extend(schedule.run(|queued| update.terrain(queued))?);
    if lock::has_traces(&session.project.out) && !outcomes.contains(&Outcome::Cancelled) {
        // Taking the lock clears up after a build that was killed.
        drop(session.lock(&session.project.out, session.cancel)?);
    }
    session.save();
    Ok(outcomes)
}

fn find_orphans(session: &Session, recipes: &[RecipeFile]) -> Result<Vec<String>, Error> {
    if !session.options.names.is_empty() {
        return Ok(Vec::new());
    }
    let project = &session.project;
    let orphans = orphans(session, recipes);
    if recipes.is_empty() && orphans.is_empty() && !project.is_paired {
        let pipeline = project.show(&project.pipeline);
        return Err(Error::usage(
            format!("there are no recipes in `{pipeline}`"),
            "name the folder that holds the `.ron` files with `--pipeline`",
        ));
    }
    Ok(orphans)
}

/// Deals at once with a terrain that needs neither its inputs nor a change, and queues any other.
fn conclude_or_queue<'a>(
    session: &'a Session,
    recipes: &'a [RecipeFile],
    file: &'a RecipeFile,
) -> Either<Outcome, Queued<'a>> {
    let terrain = TerrainContext::new(session, &file.name);
    if terrain.cancel().check().is_err() {
        return Either::Left(Outcome::Cancelled);
    }
    let parsed = match load::parse(&session.project, file) {
        Ok(parsed) => parsed,
        Err(mut error) => {
            if let TerrainError::Failed(diagnostics) = &mut error {
                diagnostics.extend(migrate::forecast(&terrain, file));
            }
            return Either::Left(terrain.conclude(Err(error)));
        }
    };
    let queued = Queued::new(terrain, file, &parsed, recipes);
    if !queued.has_inputs() {
        let status = BuildStatus::of_parsed(&queued.terrain, file, parsed);
        if let Some(outcome) = conclude_unless_due(&queued.terrain, status) {
            return Either::Left(outcome);
        }
    }
    Either::Right(queued)
}

/// Reports on a terrain, or returns `None` if it is to be built.
fn conclude_unless_due(
    terrain: &TerrainContext,
    status: Result<BuildStatus, TerrainError>,
) -> Option<Outcome> {
    let may_write = terrain.session.options.mode != Mode::Check;
    if may_write && status.as_ref().is_ok_and(BuildStatus::is_stale) {
        return None;
    }
    Some(conclude_unchanged(terrain, status))
}

fn conclude_unchanged(
    terrain: &TerrainContext,
    status: Result<BuildStatus, TerrainError>,
) -> Outcome {
    terrain.conclude(status.and_then(|status| {
        let outcome = report_status(terrain, &status);
        warn_of_movement(terrain, &status)?;
        Ok(outcome)
    }))
}

/// Says what a build would refuse to do.
fn warn_of_movement(terrain: &TerrainContext, status: &BuildStatus) -> Result<(), TerrainError> {
    let Some(upgrade) = status.upgrade(terrain) else {
        return Ok(());
    };
    let source = &status.loaded.source;
    let movement = upgrade.movement(&terrain.evaluation());
    if let Some(movement) = movement.map_err(|failure| load::locate(source, failure))? {
        let mut warning = source.locate(&upgrade.problem(movement));
        warning.severity = Severity::Warning;
        terrain.report([warning]);
    }
    Ok(())
}

/// Says whether a terrain is fresh or stale.
fn report_status(terrain: &TerrainContext, status: &BuildStatus) -> Outcome {
    terrain.report(status.loaded.warnings.iter().cloned());
    if status.is_stale() {
        terrain.announce(Event::Stale {
            terrain: terrain.name.into(),
            reasons: status.reasons.clone(),
        });
        return Outcome::Stale;
    }
    if let Some(manifest) = &status.manifest {
        terrain.report_checks(&status.loaded.source, &manifest.description.failed_checks);
    }
    terrain.announce(Event::Fresh {
        terrain: terrain.name.into(),
    });
    Outcome::Fresh
}

fn check(mut queued: Queued) -> Outcome {
    let status = queued.final_status();
    let terrain = &queued.terrain;
    if queued.stale_dependencies.is_empty() || queued.refusal.is_some() {
        return conclude_unchanged(terrain, status);
    }
    let mut reasons = match status {
        Ok(status) => {
            terrain.report(status.loaded.warnings);
            status.reasons
        }
        // Its inputs need not be readable before they are built.
        Err(TerrainError::Failed(_)) => Vec::new(),
        Err(TerrainError::Cancelled) => return Outcome::Cancelled,
    };
    for dependency in &queued.stale_dependencies {
        let reason = Reason::Input(dependency.path.clone());
        if !reasons.contains(&reason) {
            reasons.push(reason);
        }
    }
    terrain.announce(Event::Stale {
        terrain: terrain.name.into(),
        reasons,
    });
    terrain.conclude(Ok(Outcome::Stale))
}

fn check_orphan(session: &Session, terrain: String) -> Outcome {
    let reasons = vec![Reason::NoRecipe];
    session.observer.event(Event::Stale { terrain, reasons });
    Outcome::Stale
}

/// The part of a build that may change the asset folder.
struct Update<'a> {
    session: &'a Session<'a>,
    deliveries: &'a Deliveries,
    /// Taken when it is first needed, so a build with nothing to do writes nothing.
    lock: OnceLock<Lock<'a>>,
}

impl<'a> Update<'a> {
    fn terrain(&self, mut queued: Queued) -> Result<Outcome, Error> {
        if queued.has_inputs() && self.lock.get().is_none() {
            let status = queued.status();
            if let Some(outcome) = conclude_unless_due(&queued.terrain, status) {
                return Ok(outcome);
            }
        }
        let Some(lock) = self.lock_for(&queued.terrain)? else {
            return Ok(Outcome::Cancelled);
        };
        // Until now, another build could change the terrain.
        let status = queued.final_status();
        let terrain = &queued.terrain;
        let result = status.and_then(|status| self.rebuild_if_stale(terrain, &status, lock));
        Ok(terrain.conclude(result))
    }

    fn rebuild_if_stale(
        &self,
        terrain: &TerrainContext,
        status: &BuildStatus,
        lock: &Lock,
    ) -> Result<Outcome, TerrainError> {
        if report_status(terrain, status) == Outcome::Fresh {
            return Ok(Outcome::Fresh);
        }
        rebuild(terrain, status, lock, self.deliveries)
            .map_err(|failure| terrain.explain(&status.loaded.source, failure))?;
        Ok(Outcome::Built)
    }

    fn remove(&self, name: &str) -> Result<Outcome, Error> {
        let terrain = TerrainContext::new(self.session, name);
        Ok(match self.lock_for(&terrain)? {
            Some(lock) => removal::remove(&terrain, lock),
            None => Outcome::Cancelled,
        })
    }

    /// The asset folder's lock, or `None` if the terrain is cancelled before that is free.
    fn lock_for(&self, terrain: &TerrainContext) -> Result<Option<&Lock<'a>>, Error> {
        let out = &self.session.project.out;
        match self.session.lock(out, terrain.cancel()) {
            Ok(lock) => Ok(Some(self.lock.get_or_init(|| lock))),
            Err(Error::Cancelled) => Ok(None),
            Err(error) => Err(error),
        }
    }
}
