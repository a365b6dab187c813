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
                let text = diagnostic.to_string();
                let messages = self.pending.entry(diagnostic.terrain.clone()).or_default();
                if !messages.contains(&text) {
                    messages.push(text);
                }
            }
            Event::Progress {
                terrain,
                done,
                total,
                ..
            } => {
                self.terrain(terrain).progress = Some(*done as f32 / *total as f32);
            }
            Event::Built { terrain, .. } => {
                self.terrain(terrain).revision += 1;
                self.conclude(terrain);
            }
            Event::Fresh { terrain, .. } | Event::Failed { terrain, .. } => self.conclude(terrain),
            Event::Removed { terrain, .. } => {
                self.terrains.remove(terrain);
            }
            Event::Watching => {
                self.messages = self.pending.remove(&None).unwrap_or_default();
                self.pending.clear();
            }
            _ => {}
        }
    }

    /// Ends a terrain's progress, and puts up the messages that waited for that.
    fn conclude(&mut self, name: &str) {
        let messages = self.pending.remove(&Some(name.into())).unwrap_or_default();
        let terrain = self.terrain(name);
        terrain.progress = None;
        terrain.messages = messages;
    }

    fn terrain(&mut self, name: &str) -> &mut Terrain {
        self.terrains.entry(name.into()).or_default()
    }
}
