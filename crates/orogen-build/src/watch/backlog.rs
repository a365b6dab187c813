//! The changes that no build has taken on yet.

use std::collections::{BTreeSet, HashMap};
use std::time::{Duration, Instant};

use crate::snapshot::Snapshot;

/// A recipe must be gone for this long before its outputs go, since some editors save by moving
/// the old file away first.
const GRACE: Duration = Duration::from_secs(2);

/// A change is due once a look finds its files as the look before did. Each terrain settles by
/// itself, so one that is saved without pause holds up no other.
pub(super) struct Backlog {
    /// The terrains that the last look found changed.
    unsettled: BTreeSet<String>,
    are_settings_unsettled: bool,
    has_settled_change: bool,
    /// Since when each of these recipes has been gone.
    vanished: HashMap<String, Instant>,
}

impl Backlog {
    /// At the start, everything counts as just changed.
    pub(super) fn at_start() -> Self {
        Self {
            unsettled: BTreeSet::new(),
            are_settings_unsettled: true,
            has_settled_change: false,
            vanished: HashMap::new(),
        }
    }

    /// Whether a change waits for another look.
    pub(super) fn is_settling(&self) -> bool {
        self.are_settings_unsettled || !self.unsettled.is_empty()
    }

    /// Takes in what two looks in a row found.
    pub(super) fn note(&mut self, older: &Snapshot, newer: &Snapshot) {
        let changed = newer.differing_terrains(older);
        if self.are_settings_unsettled || !self.unsettled.is_subset(&changed) {
            self.has_settled_change = true;
        }
        for name in &changed {
            if newer.has_terrain(name) {
                self.vanished.remove(name);
            } else {
                self.vanished.insert(name.clone(), Instant::now());
            }
        }
        self.are_settings_unsettled = !newer.has_same_settings(older);
        self.unsettled = changed;
    }

    /// If a build is due, the terrains that it must neither build nor remove.
    pub(super) fn take_due(&mut self) -> Option<BTreeSet<String>> {
        let is_removal_due = self.vanished.values().any(|since| since.elapsed() >= GRACE);
        if self.are_settings_unsettled || !(self.has_settled_change || is_removal_due) {
            return None;
        }
        self.has_settled_change = false;
        self.vanished.retain(|_, since| since.elapsed() < GRACE);
        Some(self.left_out())
    }

    /// The recipes that have gone too lately to count as deleted.
    pub(super) fn vanished(&self) -> impl Iterator<Item = &String> {
        self.vanished.keys()
    }

    /// The terrains that no build may touch yet.
    pub(super) fn left_out(&self) -> BTreeSet<String> {
        let mut left_out = self.unsettled.clone();
        left_out.extend(self.vanished().cloned());
        left_out
    }
}
