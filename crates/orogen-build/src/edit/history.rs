//! The edits that can be undone and redone.

use std::collections::HashMap;

use super::request::Caption;
use crate::rewrite::Rewrite;

/// The oldest steps are forgotten beyond either of these, over all terrains.
const MOST_STEPS: usize = 500;
const MOST_BYTES: usize = 64 << 20;

#[derive(Debug, Default)]
pub(super) struct History {
    /// In the order in which they were last made, undone or redone.
    steps: Vec<HistoryEntry>,
    /// The version in which its last step left each terrain.
    pub(super) last_versions: HashMap<String, String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum UndoDirection {
    Undo,
    Redo,
}

#[derive(Debug)]
pub(super) struct HistoryEntry {
    terrain: String,
    direction: UndoDirection,
    pub(super) caption: Caption,
    /// What taking this step writes.
    pub(super) rewrites: Vec<Rewrite>,
}

impl History {
    /// Notes an edit that was written. What was undone before it can no longer be redone.
    pub(super) fn record(&mut self, terrain: &str, caption: &Caption, written: &[Rewrite]) {
        self.steps
            .retain(|step| !step.is(terrain, UndoDirection::Redo));
        self.steps.push(HistoryEntry {
            terrain: terrain.into(),
            direction: UndoDirection::Undo,
            caption: caption.clone(),
            rewrites: written.iter().map(Rewrite::reversed).collect(),
        });
        while self.steps.len() > 1 && self.is_too_long() {
            self.steps.remove(0);
        }
    }

    pub(super) fn next(&self, terrain: &str, direction: UndoDirection) -> Option<&HistoryEntry> {
        self.steps.iter().rfind(|step| step.is(terrain, direction))
    }

    /// Notes that the next step was taken, so that it now leads the other way.
    pub(super) fn turn(&mut self, terrain: &str, direction: UndoDirection) {
        let is_next = |step: &HistoryEntry| step.is(terrain, direction);
        let Some(index) = self.steps.iter().rposition(is_next) else {
            return;
        };
        let mut step = self.steps.remove(index);
        step.rewrites = step.rewrites.iter().map(Rewrite::reversed).collect();
        step.direction = match direction {
            UndoDirection::Undo => UndoDirection::Redo,
            UndoDirection::Redo => UndoDirection::Undo,
        };
        self.steps.push(step);
    }

    fn is_too_long(&self) -> bool {
        let bytes: usize = self.steps.iter().map(HistoryEntry::bytes).sum();
        self.steps.len() > MOST_STEPS || bytes > MOST_BYTES
    }
}

impl UndoDirection {
    pub(super) fn verb(self) -> &'static str {
        match self {
            Self::Undo => "undo",
            Self::Redo => "redo",
        }
    }
}

impl HistoryEntry {
    fn is(&self, terrain: &str, direction: UndoDirection) -> bool {
        self.terrain == terrain && self.direction == direction
    }

    fn bytes(&self) -> usize {
        let both = |rewrite: &Rewrite| rewrite.old.len() + rewrite.new.len();
        self.caption.label.len()
            + self.caption.author.len()
            + self.rewrites.iter().map(both).sum::<usize>()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The labels of the steps that can be undone after so many edits to a file of this size.
    fn remembered(edits: usize, bytes: usize) -> Vec<String> {
        let written = [Rewrite {
            path: "a.ron".into(),
            old: vec![0; bytes],
            new: vec![1; bytes],
        }];
        let mut history = History::default();
        for edit in 0..edits {
            let caption = Caption {
                label: edit.to_string(),
                ..Caption::default()
            };
            history.record("a", &caption, &written);
        }
        let mut labels = Vec::new();
        while let Some(step) = history.next("a", UndoDirection::Undo) {
            labels.push(step.caption.label.clone());
            history.turn("a", UndoDirection::Undo);
        }
        labels
    }

    #[test]
    fn the_oldest_steps_are_forgotten_but_never_the_last() {
        let labels = remembered(MOST_STEPS + 2, 1);
        assert_eq!(labels.len(), MOST_STEPS);
        assert_eq!(labels.last().unwrap(), "2");
        assert_eq!(remembered(3, MOST_BYTES / 5), ["2", "1"]);
        assert_eq!(remembered(2, MOST_BYTES / 2 + 1), ["1"]);
    }
}
