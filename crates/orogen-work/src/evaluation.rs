//! One run of a recipe: where its results are kept, who hears of its progress, and when it stops.

use std::any::type_name;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use serde::Serialize;

use crate::{Cancel, Cancelled, Fingerprint, Hashed, Query, Store};

/// Hears that so many of all the steps of a task, such as `landscape`, are done.
type Progress<'a> = dyn Fn(&str, usize, usize) + Send + Sync + 'a;

/// Answers queries, passes on progress and stops work.
#[derive(Clone)]
pub struct Evaluation<'a> {
    store: Option<Store>,
    cancel: Cancel<'a>,
    progress: Option<Arc<Progress<'a>>>,
    purpose: Purpose,
    has_approximated: Arc<AtomicBool>,
}

/// What an evaluation is for, and so what it may leave out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// It leaves out nothing.
    Build,
    /// It needs exact heights, but no figures such as the earth that a road moves.
    Draft,
    /// A draft that follows a pointer, and so starts no long search.
    CoarseDraft,
}

/// It keeps its results in memory, shows nothing and never stops.
impl Default for Evaluation<'_> {
    fn default() -> Self {
        Self::new(&Store::default(), Cancel::NEVER)
    }
}

impl<'a> Evaluation<'a> {
    /// One for a build, which shows no progress.
    pub fn new(store: &Store, cancel: Cancel<'a>) -> Self {
        Self {
            store: Some(store.clone()),
            ..Self::uncached(cancel)
        }
    }

    /// One that runs every query, for trials whose results nobody will ask for again.
    pub fn uncached(cancel: Cancel<'a>) -> Self {
        Self {
            store: None,
            cancel,
            progress: None,
            purpose: Purpose::Build,
            has_approximated: Arc::default(),
        }
    }

    /// Has `progress` hear each task's name, its finished steps and all its steps.
    #[must_use]
    pub fn with_progress(self, progress: impl Fn(&str, usize, usize) + Send + Sync + 'a) -> Self {
        Self {
            progress: Some(Arc::new(progress)),
            ..self
        }
    }

    /// The same, for another purpose.
    #[must_use]
    pub fn with_purpose(self, purpose: Purpose) -> Self {
        Self {
            purpose,
            has_approximated: Arc::default(),
            ..self
        }
    }

    /// The result of `query`, from the store or else from running it.
    pub fn query<Q: Query>(&self, query: &Q) -> Result<Hashed<Q::Output>, Cancelled> {
        self.cancel.check()?;
        let key = key::<Q>(query);
        // What is stored must not depend on who asked first.
        let run = || query.run(&self.clone().with_purpose(Purpose::Build));
        match &self.store {
            Some(store) if query.is_quick() => store.get_or_run_here(&key, run),
            Some(store) => store.get_or_run(&key, run, self.cancel),
            None => Ok(Hashed::keyed(run()?, key)),
        }
    }

    /// As [`Self::query`], for a search that is too slow to follow a pointer.
    ///
    /// A coarse draft never runs it. It makes do with the latest result for the same `subject`,
    /// which is the part of the query that says what is searched for. Only then may there be none.
    pub fn search<Q: Query>(
        &self,
        query: &Q,
        subject: &impl Serialize,
    ) -> Result<Option<Hashed<Q::Output>>, Cancelled> {
        let Some(store) = &self.store else {
            return self.query(query).map(Some);
        };
        let latest = key::<Q>(&("latest", subject));
        if self.purpose != Purpose::CoarseDraft {
            let found = self.query(query)?;
            store.alias(latest, &found);
            return Ok(Some(found));
        }
        let known = store.get(&key::<Q>(query));
        if known.is_none() {
            self.has_approximated.store(true, Ordering::Relaxed);
        }
        Ok(known.or_else(|| store.get(&latest)))
    }

    /// Whether a [search](Self::search) was left out, so that a build may give other heights.
    pub fn has_approximated(&self) -> bool {
        self.has_approximated.load(Ordering::Relaxed)
    }

    /// Passes on the news that `done` of the `total` steps of a `task` are finished.
    pub fn report(&self, task: &str, done: usize, total: usize) {
        if let Some(progress) = &self.progress {
            progress(task, done, total);
        }
    }

    /// Tells whether to stop.
    pub fn cancel(&self) -> Cancel<'a> {
        self.cancel
    }

    /// What it may leave out.
    pub fn purpose(&self) -> Purpose {
        self.purpose
    }

    /// Where its results are kept, if anywhere.
    pub fn store(&self) -> Option<&Store> {
        self.store.as_ref()
    }
}

fn key<Q>(fields: &impl Serialize) -> String {
    Fingerprint::new(type_name::<Q>()).with(fields).finish()
}
