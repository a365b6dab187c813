//! The terrains whose files could not be changed, and when to try them again.

use std::collections::{BTreeSet, HashMap};
use std::time::{Duration, Instant};

/// The pause doubles with each failure, from the first to the longest.
const FIRST_PAUSE: Duration = Duration::from_secs(1);
const LONGEST_PAUSE: Duration = Duration::from_secs(60);

#[derive(Default)]
pub(super) struct Retries {
    due: HashMap<String, Instant>,
    next_pauses: HashMap<String, Duration>,
}

impl Retries {
    pub(super) fn note_failures(&mut self, terrains: BTreeSet<String>) {
        for terrain in terrains {
            let pause = self
                .next_pauses
                .entry(terrain.clone())
                .or_insert(FIRST_PAUSE);
            self.due.insert(terrain, Instant::now() + *pause);
            *pause = LONGEST_PAUSE.min(*pause * 2);
        }
    }

    /// Has the pauses start anew, as they do after each save.
    pub(super) fn reset_pauses(&mut self) {
        self.next_pauses.clear();
    }

    pub(super) fn take_due(&mut self) -> BTreeSet<String> {
        let now = Instant::now();
        let due = self.due.extract_if(|_, time| *time <= now);
        due.map(|(terrain, _)| terrain).collect()
    }
}
