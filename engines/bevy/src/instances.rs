//! Draws the placements' models and the cover, with no entity for each instance.
//!
//! A model's mesh holds many copies of it, and an entity draws one *batch* of neighbouring instances
//! with that mesh. Its vertex shader reads their places from a texture. Bevy then culls the batches,
//! and draws all those of one mesh in one call.
//!
//! Whenever a camera has moved or the ground has changed, a task sorts all instances into batches
//! anew. The old ones show until it is done.

mod batcher;
mod batches;
mod cover;
mod material;
mod models;
mod placing;

use bevy::prelude::*;
use bevy::tasks::futures::check_ready;
use bevy::tasks::{AsyncComputeTaskPool, Task};

use self::batcher::{Batcher, Instance, Layout};
use self::batches::Batches;
pub(crate) use self::batches::InstanceAssets;
use self::cover::Cover;
pub(crate) use self::material::plugin;
use self::models::Models;
use crate::pass::Pass;
use crate::shown::Shown;
use crate::source::Key;
use crate::spawner::Spawner;
use crate::viewers::point;

#[derive(Default)]
pub(crate) struct Instances {
    models: Models,
    placed: InstanceSet,
    /// For each rule.
    cover: Vec<(Cover, InstanceSet)>,
}

/// Instances that are batched together.
#[derive(Default)]
struct InstanceSet {
    batches: Batches,
    task: Option<Task<Layout>>,
    /// All that the latest task went by.
    inputs: Option<Key>,
}

impl Instances {
    /// For a new manifest.
    pub(crate) fn invalidate(&mut self) {
        self.placed.inputs = None;
        for (cover, set) in &mut self.cover {
            *cover = default();
            set.inputs = None;
        }
    }

    pub(crate) fn load(&mut self, pass: &mut Pass, spawner: &mut Spawner) {
        self.models.load(pass);
        let rules = &pass.description.cover;
        for (_, set) in self.cover.iter().skip(rules.len()) {
            set.batches.entities().for_each(|it| spawner.despawn(it));
        }
        self.cover.resize_with(rules.len(), default);
        for (rule, (cover, _)) in self.cover.iter_mut().enumerate() {
            cover.load(rule, pass);
        }
    }

    /// Starts to batch what is out of date, unless that is still at work.
    pub(crate) fn start(&mut self, shown: &Shown, pass: &Pass) {
        let pixel_error = pass.terrain.pixel_error.to_bits();
        let common = (self.models.key(), pass.viewers.camera_moves, pixel_error);
        let batcher = || self.models.batcher(pass);

        if !pass.description.models.is_empty() || self.placed.batches.entities().next().is_some() {
            let names = pass.description.placers.keys();
            let drawn =
                names.filter_map(|name| Some((name, pass.terrain.model(name, pass.description)?)));
            let drawn: Vec<_> = drawn.collect();
            let inputs = Key::of((common, shown.key(), &drawn));
            self.placed
                .start(inputs, || placed(&drawn, shown, batcher(), pass));
        }
        for (rule, (cover, set)) in pass.description.cover.iter().zip(&mut self.cover) {
            if let Some(job) = cover.job(rule, shown, pass) {
                let inputs = Key::of((common, job.key()));
                set.start(inputs, || {
                    let batcher = batcher();
                    move || job.run(batcher)
                });
            }
        }
    }

    /// Tells whether any task has finished.
    pub(crate) fn show_finished(
        &mut self,
        assets: &mut InstanceAssets,
        spawner: &mut Spawner,
    ) -> bool {
        let mut has_finished = false;
        let cover = self.cover.iter_mut().map(|(_, set)| set);
        for set in cover.chain([&mut self.placed]) {
            if let Some(mut layout) = set.task.as_mut().and_then(check_ready) {
                set.task = None;
                self.models.want(layout.wanted.drain(..));
                set.batches.show(layout, assets, spawner);
                has_finished = true;
            }
        }
        has_finished
    }

    pub(crate) fn is_busy(&self) -> bool {
        self.sets().any(|set| set.task.is_some())
    }

    pub(crate) fn entities(&self) -> impl Iterator<Item = Entity> {
        self.sets().flat_map(|set| set.batches.entities())
    }

    fn sets(&self) -> impl Iterator<Item = &InstanceSet> {
        self.cover.iter().map(|(_, set)| set).chain([&self.placed])
    }
}

impl InstanceSet {
    fn start<F: FnOnce() -> Batcher + Send + 'static>(
        &mut self,
        inputs: Key,
        prepare: impl FnOnce() -> F,
    ) {
        if self.task.is_some() || self.inputs == Some(inputs) {
            return;
        }
        self.inputs = Some(inputs);
        let (work, rows) = (prepare(), self.batches.rows());
        self.task = Some(AsyncComputeTaskPool::get().spawn(async move { work().finish(rows) }));
    }
}

/// The work of batching all that stands on what is shown. `drawn` has the model for each name.
fn placed(
    drawn: &[(&String, &String)],
    shown: &Shown,
    mut batcher: Batcher,
    pass: &Pass,
) -> impl FnOnce() -> Batcher + use<> {
    let drawn: Vec<_> = drawn
        .iter()
        .map(|&(name, model)| (name.clone(), model.clone()))
        .collect();
    let patches = shown.patches().iter();
    let files = patches.filter_map(|it| Some((it.placements.as_ref()?.value.clone(), it.lod)));
    let (files, viewers): (Vec<_>, _) = (files.collect(), pass.viewers.clone());
    move || {
        for (file, lod) in files {
            for list in &file.lists {
                let model = drawn.iter().find(|(name, _)| *name == list.name);
                let Some(model) = model.and_then(|(_, model)| batcher.model(model)) else {
                    continue;
                };
                for index in list.spatial_order.iter().map(|&index| index as usize) {
                    let place = list.transform(index, lod);
                    let pixels_per_metre =
                        viewers.pixels_per_metre(point(file.origin + place.translation));
                    model.add(
                        list.items[index].variation,
                        file.origin,
                        Instance::new(place),
                        pixels_per_metre,
                    );
                }
            }
        }
        batcher
    }
}
