//! Props, markers and scatter by name.

use std::collections::BTreeMap;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use crate::cache::Held;
use crate::content::Placements;
use crate::pass::Pass;
use crate::source::Source;
use crate::viewers::Viewers;

/// One placed thing, such as a tree or a spawn point.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Placement {
    /// In the world, on the finest level of detail. A model's front is its +Z.
    pub transform: Transform,
    /// Which of its model's variations it is.
    pub variation: u8,
}

/// The placements of every terrain.
#[derive(SystemParam)]
pub struct TerrainPlacements<'w, 's> {
    terrains: Query<'w, 's, (&'static mut Requests, &'static GlobalTransform)>,
}

impl TerrainPlacements<'_, '_> {
    /// All of a prop or a row, wherever they are. Of a scatter rule, those of the tiles within
    /// `scatter_distance` of a camera or a [`NeedsColliders`](crate::NeedsColliders).
    ///
    /// The first call for a name starts to load its files, and it is `None` until they are there.
    pub fn named(&mut self, name: &str) -> Option<Vec<Placement>> {
        for (mut requests, _) in &mut self.terrains {
            if !requests.0.contains_key(name) {
                requests.0.insert(name.to_owned(), None);
            }
        }
        let mut found = Vec::new();
        for (requests, terrain) in &self.terrains {
            for file in requests.0[name].as_ref()? {
                let origin = terrain.mul_transform(Transform::from_translation(file.origin));
                let lists = file.lists.iter().filter(|list| list.name == name);
                found.extend(lists.flat_map(|list| &list.items).map(|item| Placement {
                    transform: origin.mul_transform(item.transform()).compute_transform(),
                    variation: item.variation,
                }));
            }
        }
        (!self.terrains.is_empty()).then_some(found)
    }
}

/// The names that the game has asked for, with their files once those have loaded.
#[derive(Component, Default)]
pub(crate) struct Requests(BTreeMap<String, Option<Vec<Held<Placements>>>>);

impl Requests {
    /// An answer stays until the next one is whole.
    pub(crate) fn answer(&mut self, pass: &mut Pass) {
        for (name, answer) in &mut self.0 {
            let sources = match pass
                .description
                .placers
                .get(name)
                .map(|placer| &placer.files)
            {
                None => Some(Vec::new()),
                Some(Some(files)) => Some(files.clone()),
                Some(None) => near(pass),
            };
            let Some(sources) = sources else { continue };
            let files: Vec<_> = sources
                .iter()
                .map(|it| pass.cache.get(it).finished())
                .collect();
            if files.iter().all(Option::is_some) {
                *answer = Some(files.into_iter().flatten().flatten().collect());
            }
        }
    }
}

/// The files of the tiles near any viewer, once it is known which those are.
fn near(pass: &mut Pass) -> Option<Vec<Source<Placements>>> {
    let nearby = pass.nearby(pass.terrain.scatter_distance, Viewers::reach);
    let files = nearby
        .tiles
        .iter()
        .filter_map(|tile| tile.placements.clone());
    nearby.unknown.is_empty().then(|| files.collect())
}
