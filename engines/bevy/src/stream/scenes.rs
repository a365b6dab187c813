//! Spawns the game's scenes at the placements near a camera.

use bevy::platform::collections::HashMap;
use bevy::prelude::*;

use crate::cache::{Held, State};
use crate::content::Placements;
use crate::pass::Pass;
use crate::piece::Part;
use crate::shown::Shown;
use crate::spawner::Spawner;
use crate::tree::Address;
use crate::viewers::{Viewers, point};

/// The most that one frame spawns.
const MOST_SPAWNS: usize = 64;

#[derive(Default)]
pub(super) struct Scenes(HashMap<Address, TileScenes>);

struct TileScenes {
    placements: Held<Placements>,
    parent: Entity,
    /// The LOD that they stand on.
    lod: Option<usize>,
    /// By the index of a list, and that of an item in it.
    spawned: HashMap<(usize, usize), (Entity, AssetId<WorldAsset>)>,
}

impl Scenes {
    /// Tells whether any may be left for the next frame.
    pub(super) fn update(&mut self, shown: &Shown, pass: &mut Pass, spawner: &mut Spawner) -> bool {
        let terrain = pass.terrain;
        let mut old = std::mem::take(&mut self.0);
        let mut spawns_left = MOST_SPAWNS;
        if !(terrain.scenes.is_empty() && terrain.model_scenes.is_empty()) {
            let nearby = pass.nearby(terrain.scatter_distance, Viewers::distance);
            self.0
                .extend(old.extract_if(|&tile, _| nearby.is_unknown(tile)));
            for tile in &nearby.tiles {
                let address = tile.address;
                let scenes = match tile.placements.as_ref().map(|file| pass.get(file)) {
                    Some(State::Ready(new))
                        if old
                            .get(&address)
                            .is_none_or(|it| it.placements.key != new.key) =>
                    {
                        Some(TileScenes::new(address, new, spawner))
                    }
                    Some(State::Ready(_) | State::Loading) => old.remove(&address),
                    Some(State::Failed) | None => None,
                };
                if let Some(mut scenes) = scenes {
                    scenes.stand_on(shown.patch(address).and_then(|patch| patch.lod), spawner);
                    scenes.populate(&mut spawns_left, pass, spawner);
                    self.0.insert(address, scenes);
                }
            }
        }
        for scenes in old.into_values() {
            spawner.despawn(scenes.parent);
        }
        spawns_left == 0
    }

    pub(super) fn entities(&self) -> impl Iterator<Item = Entity> {
        self.0.values().map(|scenes| scenes.parent)
    }
}

impl TileScenes {
    fn new(address: Address, placements: Held<Placements>, spawner: &mut Spawner) -> Self {
        let name = Name::new(format!("Scatter x{} z{}", address.tile.x, address.tile.y));
        let parent = spawner.spawn(placements.origin, name);
        spawner.announce(parent, address, Part::Scatter);
        Self {
            placements,
            parent,
            lod: None,
            spawned: HashMap::new(),
        }
    }

    /// It moves each by the difference, so what the game has done to it stays.
    fn stand_on(&mut self, lod: Option<usize>, spawner: &mut Spawner) {
        let before = std::mem::replace(&mut self.lod, lod);
        if before == lod {
            return;
        }
        for (&(list, item), &(entity, _)) in &self.spawned {
            let height = |lod| {
                self.placements.lists[list]
                    .transform(item, lod)
                    .translation
                    .y
            };
            let rise = height(lod) - height(before);
            spawner
                .commands
                .entity(entity)
                .queue_silenced(move |mut scene: EntityWorldMut| {
                    if let Some(mut transform) = scene.get_mut::<Transform>() {
                        transform.translation.y += rise;
                    }
                });
        }
    }

    fn populate(&mut self, spawns_left: &mut usize, pass: &Pass, spawner: &mut Spawner) {
        let mut old = std::mem::take(&mut self.spawned);
        for (number, list) in self.placements.lists.iter().enumerate() {
            let Some(scene) = pass.terrain.scene(&list.name, pass.description) else {
                continue;
            };
            for (index, item) in list.items.iter().enumerate() {
                let distance = pass
                    .viewers
                    .distance(point(self.placements.origin + item.position));
                if distance > pass.terrain.scatter_distance {
                    continue;
                }
                let slot = (number, index);
                if old
                    .get(&slot)
                    .is_some_and(|&(_, shown)| shown == scene.id())
                {
                    self.spawned.extend(old.remove_entry(&slot));
                } else if *spawns_left > 0 {
                    *spawns_left -= 1;
                    let root = (WorldAssetRoot(scene.clone()), Name::new(list.name.clone()));
                    let place = (list.transform(index, self.lod), ChildOf(self.parent));
                    self.spawned.insert(
                        slot,
                        (spawner.commands.spawn((root, place)).id(), scene.id()),
                    );
                }
            }
        }
        for (entity, _) in old.into_values() {
            spawner.despawn(entity);
        }
    }
}
