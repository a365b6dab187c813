//! What the page is told of the watcher: the state of each terrain.
//!
//! Events tell only what this watcher did, so the list follows the recipes that exist, and each
//! terrain's version follows the manifest that lies in the asset folder, whoever wrote it.

use std::collections::{BTreeMap, HashMap};

use orogen_build::{Catalog, Event};
use serde::Serialize;

/// Gives the version of a terrain's manifest, if it has one.
pub(crate) type Manifests<'a> = &'a dyn Fn(&str) -> Option<String>;

#[derive(Debug, Default, Serialize)]
pub(crate) struct Status {
    terrains: BTreeMap<String, TerrainStatus>,
    /// Messages that belong to no terrain.
    messages: Vec<String>,
    /// Whether the watcher has dealt with every change that it has seen.
    idle: bool,
    /// Messages wait for their terrain's outcome, so that the last ones stay up until then.
    #[serde(skip)]
    pending: HashMap<Option<String>, Vec<String>>,
    #[serde(skip)]
    catalog: Catalog,
}

#[derive(Debug, Default, Serialize)]
struct TerrainStatus {
    /// Grows with each build.
    revision: u64,
    /// Changes whenever its manifest does.
    manifest: Option<String>,
    /// The hash by which the page knows a recipe that has been renamed.
    recipe: Option<String>,
    /// The share that is done, while it is being built or waits to be.
    progress: Option<f32>,
    task: Option<TaskStatus>,
    messages: Vec<String>,
}

/// Work on a whole terrain, which its build waits for.
#[derive(Debug, Serialize)]
struct TaskStatus {
    name: String,
    progress: f32,
}

impl Status {
    /// Lists the terrains that there are now, and looks at their manifests.
    pub(crate) fn take_catalog(&mut self, catalog: Catalog, manifests: Manifests) {
        self.terrains.retain(|name, _| catalog.contains_key(name));
        for (name, entry) in &catalog {
            if !entry.is_selected && !self.terrains.contains_key(name) {
                continue;
            }
            let terrain = self.terrains.entry(name.clone()).or_default();
            terrain.manifest = manifests(name);
            if terrain.recipe != entry.recipe {
                terrain.recipe.clone_from(&entry.recipe);
                terrain.progress = entry.recipe.is_some().then_some(0.0);
                terrain.task = None;
                // These speak of the old text.
                self.pending.remove(&Some(name.clone()));
                self.idle = false;
            }
        }
        self.catalog = catalog;
    }

    pub(crate) fn note(&mut self, event: &Event, manifests: Manifests) {
        self.idle = matches!(event, Event::Watching);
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
            } => self.change(terrain, |terrain| {
                terrain.progress = Some(share(*done, *total));
                terrain.task = None;
            }),
            Event::Task {
                terrain,
                task,
                done,
                total,
                ..
            } => self.change(terrain, |terrain| {
                terrain.task = Some(TaskStatus {
                    name: task.clone(),
                    progress: share(*done, *total),
                });
            }),
            Event::Built { terrain, .. } => {
                self.change(terrain, |terrain| terrain.revision += 1);
                self.conclude(terrain, manifests);
            }
            Event::Fresh { terrain, .. } | Event::Failed { terrain, .. } => {
                self.conclude(terrain, manifests);
            }
            Event::Watching => self.rest(),
            _ => {}
        }
    }

    /// Ends a terrain's progress, and puts up the messages that waited for that.
    fn conclude(&mut self, name: &str, manifests: Manifests) {
        let messages = self.pending.remove(&Some(name.into())).unwrap_or_default();
        if !self.catalog.contains_key(name) {
            // Its outputs could not be removed, and it has no place of its own to say so.
            self.pending.entry(None).or_default().extend(messages);
            return;
        }
        self.change(name, |terrain| {
            terrain.stop();
            terrain.manifest = manifests(name);
            terrain.messages = messages;
        });
    }

    /// Ends all progress, since a build that is cancelled reports no outcome.
    fn rest(&mut self) {
        self.terrains.values_mut().for_each(TerrainStatus::stop);
        self.messages = self.pending.remove(&None).unwrap_or_default();
        self.pending.clear();
    }

    /// Late news of a terrain whose recipe has gone must not bring it back.
    fn change(&mut self, name: &str, change: impl FnOnce(&mut TerrainStatus)) {
        let Some(entry) = self.catalog.get(name) else {
            return;
        };
        let unlisted = || TerrainStatus {
            recipe: entry.recipe.clone(),
            ..TerrainStatus::default()
        };
        change(self.terrains.entry(name.into()).or_insert_with(unlisted));
    }
}

impl TerrainStatus {
    fn stop(&mut self) {
        self.progress = None;
        self.task = None;
    }
}

fn share(done: usize, total: usize) -> f32 {
    done as f32 / total.max(1) as f32
}
