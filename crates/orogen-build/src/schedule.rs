//! The order of terrains. One that reads another's output comes after it, and those with an input
//! in common share one copy of it.

use std::collections::{HashMap, HashSet};

use rayon::iter::Either;
use rayon::prelude::*;

use crate::cycle::{self, DependencyGraph};
use crate::dependency::Dependency;
use crate::error::Error;
use crate::pipeline::RecipeFile;
use crate::queued::Queued;
use crate::session::{Outcome, Session};

/// The terrains of one command.
pub(crate) struct Scheduler<'a> {
    waiting: Vec<Queued<'a>>,
    outcomes: HashMap<&'a str, Outcome>,
}

impl<'a> Scheduler<'a> {
    /// Takes in the `chosen` terrains and all whose outputs they need, as far as the session has a
    /// claim on them. `admit` deals with a terrain at once, or queues it.
    pub(crate) fn new(
        session: &Session,
        chosen: Vec<&'a RecipeFile>,
        admit: impl Fn(&'a RecipeFile) -> Either<Outcome, Queued<'a>> + Sync,
    ) -> Self {
        let mut waiting = Vec::new();
        let mut outcomes = HashMap::new();
        let mut seen = HashSet::new();
        let mut wanted = chosen;
        while !wanted.is_empty() {
            wanted.retain(|file| seen.insert(file.index));
            wanted.retain(|file| !session.claims.on(&file.name).is_withdrawn());
            let (concluded, queue): (Vec<_>, Vec<Queued>) = wanted
                .into_par_iter()
                .partition_map(|file| admit(file).map_left(|outcome| (&*file.name, outcome)));
            let dependencies = queue.iter().flat_map(|queued| &queued.dependencies);
            wanted = dependencies.map(|dependency| dependency.producer).collect();
            outcomes.extend(concluded);
            waiting.extend(queue);
        }
        Self { waiting, outcomes }
    }

    /// Calls `work` for each queued terrain, and returns the outcomes of all in any order.
    pub(crate) fn run(
        mut self,
        work: impl Fn(Queued<'a>) -> Result<Outcome, Error> + Sync,
    ) -> Result<Vec<Outcome>, Error> {
        while !self.waiting.is_empty() {
            let mut ready = self.take_ready();
            if ready.is_empty() {
                ready = self.take_cycles();
            }
            let results = in_parallel(ready, |queued| (queued.terrain.name, work(queued)));
            for (name, outcome) in results {
                self.outcomes.insert(name, outcome?);
            }
        }
        Ok(self.outcomes.into_values().collect())
    }

    /// The terrains whose producers have all had their turn.
    fn take_ready(&mut self) -> Vec<Queued<'a>> {
        let names = self.waiting.iter().map(|queued| queued.terrain.name);
        let waiting: HashSet<&str> = names.collect();
        let is_awaited =
            |dependency: &Dependency| waiting.contains(dependency.producer.name.as_str());
        let is_ready = |queued: &mut Queued| !queued.dependencies.iter().any(is_awaited);
        let mut ready: Vec<_> = self.waiting.extract_if(.., is_ready).collect();
        for queued in &mut ready {
            self.note_producers(queued);
        }
        ready
    }

    fn note_producers(&self, queued: &mut Queued<'a>) {
        for dependency in &queued.dependencies {
            match self.outcomes.get(dependency.producer.name.as_str()) {
                Some(Outcome::Failed) => {
                    let message = format!(
                        "`{}` is an output of `{}`, which failed",
                        dependency.path, dependency.producer.name
                    );
                    queued.refusal = Some(dependency.error(message, "mend that terrain first"));
                }
                Some(Outcome::Stale) => queued.stale_dependencies.push(dependency.clone()),
                Some(Outcome::Built | Outcome::Fresh | Outcome::Removed) => {}
                // Another of the watcher's builds has the producer, and its files will be noticed.
                Some(Outcome::Cancelled) | None => {}
            }
        }
    }

    /// The terrains that wait for themselves, each with its refusal.
    fn take_cycles(&mut self) -> Vec<Queued<'a>> {
        let mut graph = DependencyGraph::new();
        for queued in &self.waiting {
            graph.insert(queued.terrain.name, queued.dependencies.clone());
        }
        for queued in &mut self.waiting {
            queued.refusal = cycle::error(queued.terrain.name, &graph);
        }
        let is_refused = |queued: &mut Queued| queued.refusal.is_some();
        self.waiting.extract_if(.., is_refused).collect()
    }
}

/// Calls `work` for each terrain, and returns the results in any order.
fn in_parallel<'a, T: Send>(
    mut queue: Vec<Queued<'a>>,
    work: impl Fn(Queued<'a>) -> T + Sync,
) -> Vec<T> {
    queue.sort_by(|a, b| a.main_input.cmp(&b.main_input));
    let mut sequences: Vec<Vec<Queued>> = Vec::new();
    for queued in queue {
        match sequences.last_mut() {
            Some(sequence) if sequence[0].shares_large_input(&queued) => sequence.push(queued),
            _ => sequences.push(vec![queued]),
        }
    }
    // A bridge hands its items out in order, one for each thread.
    let sequences = sequences.into_iter().par_bridge();
    sequences
        .flat_map_iter(|sequence| sequence.into_iter().map(&work))
        .collect()
}
