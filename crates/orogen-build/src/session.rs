//! What the steps of one command share.

use std::fmt;
use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Instant;

use orogen_bake::Failure;
use orogen_bake::description::FailedCheck;
use orogen_recipe::{Diagnostic, Place, Source};

use crate::ledger::Ledger;
use crate::lock::Lock;
use crate::project::Project;
use crate::{Event, Folders, Mode, Options, Summary};

/// Follows a build, from any of its threads. A closure that takes an [`Event`] is one.
pub trait Observer: Sync {
    /// Takes a report.
    fn event(&self, event: Event);

    /// Whether to stop. It is asked often, and terrains that are not finished stay as they were.
    fn is_cancelled(&self) -> bool {
        false
    }
}

impl<F: Fn(Event) + Sync> Observer for F {
    fn event(&self, event: Event) {
        self(event);
    }
}

/// Why a command did not get to its end. One terrain's failure is not among these.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Error {
    /// A folder or a terrain was asked for that does not exist.
    Usage(Diagnostic),
    /// The settings or a folder could not be used.
    Failed(Diagnostic),
    /// The observer cancelled it.
    Cancelled,
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Usage(diagnostic) | Self::Failed(diagnostic) => diagnostic.fmt(formatter),
            Self::Cancelled => formatter.write_str("the build was cancelled"),
        }
    }
}

impl std::error::Error for Error {}

pub(crate) struct Session<'a> {
    pub(crate) project: Project,
    pub(crate) ledger: Ledger,
    pub(crate) observer: &'a dyn Observer,
    pub(crate) is_cancelled: Box<dyn Fn() -> bool + Sync + 'a>,
    start: Instant,
    failed_checks: AtomicUsize,
}

impl<'a> Session<'a> {
    /// Runs a command on threads of its own, and sums up the fates that it returns.
    pub(crate) fn run(
        options: &Options,
        observer: &'a dyn Observer,
        command: impl FnOnce(&Self) -> Result<Vec<Fate>, Error> + Send,
    ) -> Result<Summary, Error> {
        let session = Self::open(&options.folders, observer)?;
        if options.mode == Mode::Force {
            session.ledger.distrust();
        }
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(options.jobs.map_or(0, NonZeroUsize::get))
            .build();
        let pool = pool.map_err(|error| {
            Error::Failed(Diagnostic::error(format!("cannot start threads: {error}")))
        })?;
        session.finish(&pool.install(|| command(&session))?)
    }

    pub(crate) fn open(folders: &Folders, observer: &'a dyn Observer) -> Result<Self, Error> {
        let (start, project) = (Instant::now(), folders.project()?);
        Ok(Self {
            ledger: Ledger::open(&project),
            project,
            observer,
            is_cancelled: Box::new(|| observer.is_cancelled()),
            start,
            failed_checks: AtomicUsize::new(0),
        })
    }

    pub(crate) fn lock<'b>(&self, folder: &'b Path) -> Result<Lock<'b>, Error> {
        Lock::acquire(folder, self.observer).map_err(|error| {
            if self.observer.is_cancelled() {
                Error::Cancelled
            } else {
                Error::Failed(self.project.cannot("write to", folder, error))
            }
        })
    }

    pub(crate) fn report(&self, terrain: &str, diagnostics: impl IntoIterator<Item = Diagnostic>) {
        for mut diagnostic in diagnostics {
            diagnostic.terrain = Some(terrain.into());
            self.observer.event(Event::Diagnostic(diagnostic));
        }
    }

    /// Reports the checks that a terrain fails, at their place in its recipe.
    pub(crate) fn report_checks(&self, terrain: &str, source: &Source, failed: &[FailedCheck]) {
        let locate = |check: &FailedCheck| {
            let place = Place::root().field("checks").item(check.index);
            source.locate(&place.error(
                format!("check failed: {}", check.message),
                "change the terrain there, or relax the check",
            ))
        };
        self.report(terrain, failed.iter().map(locate));
        self.failed_checks
            .fetch_add(failed.len(), Ordering::Relaxed);
    }

    /// Reports how the work on a terrain ended.
    pub(crate) fn conclude(
        &self,
        terrain: &str,
        source: &Source,
        outcome: Result<Event, Failure>,
    ) -> Fate {
        match outcome {
            Ok(event) => {
                self.observer.event(event);
                Fate::Built
            }
            Err(Failure::Cancelled) => Fate::Failed,
            Err(Failure::Recipe(problem)) => self.fail(terrain, vec![source.locate(&problem)]),
            Err(Failure::Sink(error)) => self.fail(
                terrain,
                vec![
                    self.project
                        .cannot("write to", &self.project.out.join(terrain), error),
                ],
            ),
        }
    }

    pub(crate) fn fail(&self, terrain: &str, diagnostics: Vec<Diagnostic>) -> Fate {
        if !self.observer.is_cancelled() {
            self.report(terrain, diagnostics);
            self.observer.event(Event::Failed {
                terrain: terrain.into(),
            });
        }
        Fate::Failed
    }

    pub(crate) fn finish(&self, fates: &[Fate]) -> Result<Summary, Error> {
        if self.observer.is_cancelled() {
            return Err(Error::Cancelled);
        }
        let count = |wanted: Fate| fates.iter().filter(|&&fate| fate == wanted).count();
        let summary = Summary {
            built: count(Fate::Built),
            fresh: count(Fate::Fresh),
            stale: count(Fate::Stale),
            failed: count(Fate::Failed),
            failed_checks: self.failed_checks.load(Ordering::Relaxed),
            removed: count(Fate::Removed),
            seconds: self.start.elapsed().as_secs_f64(),
        };
        self.observer.event(Event::Finished(summary.clone()));
        Ok(summary)
    }
}

/// What became of one terrain.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Fate {
    Built,
    Fresh,
    Stale,
    Failed,
    Removed,
}
