//! What the page is told of the watcher: the state of each terrain.

use std::collections::{BTreeMap, HashMap};

use orogen_build::Event;
use serde::Serialize;

#[derive(Debug, Default, Serialize)]
pub(crate) struct Board {
    terrains: BTreeMap<String, Terrain>,
    /// Messages that belong to no terrain.
    messages: Vec<String>,
    /// Messages wait for their terrain's outcome, so that the last ones stay up until then.
    #[serde(skip)]
    pending: HashMap<Option<String>, Vec<String>>,
}

#[derive(Debug, Default, Serialize)]
struct Terrain {
    /// Grows with each build.
    revision: u64,
    /// The share that is done, while it is being built.
    progress: Option<f32>,
    messages: Vec<String>,
}

impl Board {
    pub(crate) fn note(&mut self, event: &Event) {
        match event {
            Event::Diagnostic(diagnostic) => {
                let (messages, text) = (
                    self.pending.entry(diagnostic.terrain.clone()).or_default(),
                    diagnostic.to_string(),
                );
                messages.extend((!messages.contains(&text)).then_some(text));
            }
            Event::Progress {
                terrain,
                done,
                total,
                ..
            } => {
                self.terrains.entry(terrain.clone()).or_default().progress =
                    Some(*done as f32 / *total as f32);
            }
            Event::Fresh { terrain, .. }
            | Event::Built { terrain, .. }
            | Event::Failed { terrain, .. } => {
                let state = self.terrains.entry(terrain.clone()).or_default();
                *state = Terrain {
                    revision: state.revision + u64::from(matches!(event, Event::Built { .. })),
                    progress: None,

                    messages: self
                        .pending
                        .remove(&Some(terrain.clone()))
                        .unwrap_or_default(),
                };
            }
            Event::Removed { terrain, .. } => drop(self.terrains.remove(terrain)),
            Event::Watching => {
                self.messages = self.pending.remove(&None).unwrap_or_default();
                self.pending.clear();
            }
            _ => {}
        }
    }
}
