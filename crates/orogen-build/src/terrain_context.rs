//! One terrain within a command: where its files are, whether to stop, and what is said of it.

use std::sync::Arc;

use orogen_bake::Failure;
use orogen_bake::description::FailedCheck;
use orogen_recipe::{Diagnostic, Place, SourceFile};
use orogen_work::sync::locked;
use orogen_work::{Cancel, Cancelled, Evaluation};

use crate::claim::Claim;
use crate::error::TerrainError;
use crate::event::Event;
use crate::load;
use crate::progress;
use crate::record::FileRecord;
use crate::session::{Outcome, Session};
use crate::stat_cache::Condition;
use crate::terrain_folder::TerrainFolder;

pub(crate) struct TerrainContext<'a> {
    pub(crate) session: &'a Session<'a>,
    pub(crate) name: &'a str,
    pub(crate) folder: TerrainFolder<'a>,
    claim: Arc<Claim>,
    is_cancelled: Box<dyn Fn() -> bool + Send + Sync + 'a>,
}

impl<'a> TerrainContext<'a> {
    pub(crate) fn new(session: &'a Session, name: &'a str) -> Self {
        let claim = session.claims.on(name);
        Self {
            session,
            name,
            folder: TerrainFolder::new(&session.project.out, name),
            claim: Arc::clone(&claim),
            is_cancelled: Box::new(move || claim.is_withdrawn() || session.observer.is_cancelled()),
        }
    }

    /// Tells whether to stop, because the command was cancelled or another build has taken over.
    pub(crate) fn cancel(&self) -> Cancel<'_> {
        Cancel::when(&*self.is_cancelled)
    }

    pub(crate) fn evaluation(&self) -> Evaluation<'_> {
        let session = self.session;
        let store = session.store_for(self.name);
        progress::observed(self.name, &store, session.observer, self.cancel())
    }

    /// Runs a change to its files in the asset folder, whole or not at all.
    pub(crate) fn change_files<T>(&self, change: impl FnOnce() -> T) -> Result<T, Cancelled> {
        self.cancel().check()?;
        self.claim.exercise(change)
    }

    /// Compares one of its files in the asset folder with a record.
    pub(crate) fn examine(&self, record: &FileRecord) -> Result<Condition, Cancelled> {
        self.session
            .stat_cache
            .examine(&self.folder, record, self.cancel())
    }

    pub(crate) fn announce(&self, event: Event) {
        self.session.observer.event(event);
    }

    pub(crate) fn report_progress(&self, done: usize, total: usize) {
        if self.cancel().check().is_ok() {
            let terrain = self.name.into();
            self.announce(Event::Progress {
                terrain,
                done,
                total,
            });
        }
    }

    pub(crate) fn report(&self, diagnostics: impl IntoIterator<Item = Diagnostic>) {
        for mut diagnostic in diagnostics {
            diagnostic.terrain = Some(self.name.into());
            self.announce(Event::Diagnostic(diagnostic));
        }
    }

    /// Reports the checks that it fails, at their place in its recipe.
    pub(crate) fn report_checks(&self, source: &SourceFile, failed: &[FailedCheck]) {
        for check in failed {
            let place = Place::root().field("checks").item(check.index);
            let problem = place.error(
                format!("check failed: {}", check.message),
                "change the terrain there, or relax the check",
            );
            self.report([source.locate(&problem)]);
        }
        self.session.count_failed_checks(failed.len());
    }

    /// The error for a failure to make its outputs.
    pub(crate) fn explain(&self, source: &SourceFile, failure: Failure) -> TerrainError {
        let Failure::Sink(error) = failure else {
            return load::locate(source, failure);
        };
        self.ask_for_retry();
        let project = &self.session.project;
        project.cannot("write to", &self.folder.path, error).into()
    }

    /// Notes a failure that may pass by itself, such as a file that another program holds.
    pub(crate) fn ask_for_retry(&self) {
        locked(&self.session.shared.unwritten).insert(self.name.into());
    }

    /// Ends the work on it, and reports the error if there is one.
    pub(crate) fn conclude(&self, result: Result<Outcome, TerrainError>) -> Outcome {
        self.claim.finish();
        match result {
            Ok(outcome) => outcome,
            Err(TerrainError::Cancelled) => Outcome::Cancelled,
            // A cancelled write fails, and a recipe that has been saved again needs no errors.
            Err(TerrainError::Failed(_)) if self.cancel().check().is_err() => Outcome::Cancelled,
            Err(TerrainError::Failed(diagnostics)) => {
                self.report(diagnostics);
                self.announce(Event::Failed {
                    terrain: self.name.into(),
                });
                Outcome::Failed
            }
        }
    }
}
