//! The navmeshes near cameras and bodies. Rebuilt ones all replace the old in one frame, or their
//! borders would not meet.

use bevy::platform::collections::HashMap;
use bevy::prelude::*;

use crate::cache::{Held, State};
use crate::content::Navmesh;
use crate::pass::Pass;
use crate::piece::{Part, TerrainNavmesh};
use crate::spawner::Spawner;
use crate::tree::Address;
use crate::viewers::Viewers;

#[derive(Default)]
pub(super) struct Navmeshes(HashMap<Address, (Held<Navmesh>, Entity)>);

impl Navmeshes {
    pub(super) fn update(&mut self, pass: &mut Pass, spawner: &mut Spawner) {
        let Some(wanted) = wanted(pass) else {
            return;
        };
        let mut old = std::mem::take(&mut self.0);
        let is_wanted = |address: &Address, navmesh: &Held<Navmesh>| {
            wanted.get(address).is_some_and(|it| it.key == navmesh.key)
        };
        for (_, (_, entity)) in old.extract_if(|address, (it, _)| !is_wanted(address, it)) {
            spawner.despawn(entity);
        }
        for (address, navmesh) in wanted {
            let kept = old.remove(&address).map(|(_, entity)| entity);
            let entity = kept.unwrap_or_else(|| spawn(address, &navmesh, spawner));
            self.0.insert(address, (navmesh, entity));
        }
    }

    pub(super) fn entities(&self) -> impl Iterator<Item = Entity> {
        self.0.values().map(|&(_, entity)| entity)
    }
}

/// None while any of them is loading.
fn wanted(pass: &mut Pass) -> Option<HashMap<Address, Held<Navmesh>>> {
    let mut wanted = HashMap::new();
    if !pass.description.has_navmesh {
        return Some(wanted);
    }
    let nearby = pass.nearby(pass.terrain.navmesh_distance, Viewers::reach);
    let mut pages = nearby.unknown.iter();
    let mut is_loading =
        pages.any(|it| matches!(it.children(pass.cache, pass.limit), State::Loading));
    for tile in &nearby.tiles {
        match tile.navmesh.as_ref().map(|source| pass.get(source)) {
            Some(State::Ready(navmesh)) if !navmesh.triangles.is_empty() => {
                wanted.insert(tile.address, navmesh);
            }
            Some(State::Loading) => is_loading = true,
            Some(State::Ready(_) | State::Failed) | None => {}
        }
    }
    (!is_loading).then_some(wanted)
}

fn spawn(address: Address, navmesh: &Held<Navmesh>, spawner: &mut Spawner) -> Entity {
    let name = Name::new(format!("Navmesh x{} z{}", address.tile.x, address.tile.y));
    let entity = spawner.spawn(navmesh.origin, name);
    let component = TerrainNavmesh(navmesh.value.clone());
    spawner.commands.entity(entity).try_insert(component);
    spawner.announce(entity, address, Part::Navmesh);
    entity
}
