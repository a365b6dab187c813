//! The levels of models that have been needed so far. Each loads when it first is, and then stays.

use std::collections::BTreeMap;

use super::batcher::{Batcher, LevelId, ModelLevel, ModelLevels};
use crate::cache::State;
use crate::content::Textured;
use crate::pass::Pass;
use crate::source::Key;

#[derive(Default)]
pub(super) struct Models(BTreeMap<LevelId, Option<Textured>>);

impl Models {
    pub(super) fn want(&mut self, levels: impl Iterator<Item = LevelId>) {
        for level in levels {
            self.0.entry(level).or_default();
        }
    }

    /// After a rebuild, a level stays until its successor has loaded.
    pub(super) fn load(&mut self, pass: &mut Pass) {
        self.0.retain(|id, mesh| {
            let variations = pass.description.models.get(&id.model);
            let Some(lod) = variations.and_then(|all| all.get(id.variation)?.lods.get(id.level))
            else {
                return false;
            };
            match Textured::get(&lod.mesh, pass.cache, pass.limit) {
                State::Loading => {}
                state => *mesh = state.ready(),
            }
            true
        });
    }

    pub(super) fn key(&self) -> Key {
        Key::of(
            self.0
                .values()
                .flatten()
                .map(|mesh| mesh.key)
                .collect::<Vec<_>>(),
        )
    }

    /// An empty one, with what has loaded.
    pub(super) fn batcher(&self, pass: &Pass) -> Batcher {
        let models = pass.description.models.iter().map(|(name, variations)| {
            let variations = variations.iter().enumerate().map(|(variation, listed)| {
                let levels = listed.lods.iter().enumerate().map(|(level, lod)| {
                    let id = LevelId {
                        model: name.clone(),
                        variation,
                        level,
                    };
                    let mesh = self.0.get(&id).cloned().flatten();
                    ModelLevel::new(id, lod.error, mesh)
                });
                levels.collect()
            });
            (
                name.clone(),
                ModelLevels::new(variations.collect(), pass.terrain.pixel_error),
            )
        });
        Batcher::new(models.collect())
    }
}
