//! The colliders near cameras and bodies. One stays until its successor is there.

use std::sync::Arc;

use bevy::math::bounding::Aabb3d;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;

use crate::cache::{Held, State};
use crate::content::{CELL, Collider, Maps, Placements};
use crate::heights::Walkable;
use crate::pass::{Pass, is_within};
use crate::piece::{Part, TerrainCollider};
use crate::source::{Key, Source};
use crate::spawner::Spawner;
use crate::tree::{Address, Node};
use crate::viewers::Viewers;

/// The metres around each viewer that must have their colliders before physics may run.
const SAFE_DISTANCE: f32 = 32.0;
/// What the models of one cell are expected to take.
const CELL_BYTES: u64 = 16 << 10;

#[derive(Default)]
pub(super) struct Colliders {
    spawned: HashMap<ColliderId, Spawned>,
    /// Those of the same tiles, for the material under a body that no camera is near.
    maps: Vec<(Rect, Held<Maps>)>,
    are_ready: bool,
}

/// A tile, one of its parts, and for its models their cell.
type ColliderId = (Address, Part, IVec2);

struct Spawned {
    collider: Held<Collider>,
    /// None if it has no triangles.
    entity: Option<Entity>,
}

/// The collider of each variation of a model, for each list of a tile's placements.
type Shapes = Vec<Vec<Option<Held<Collider>>>>;

impl Colliders {
    pub(super) fn update(&mut self, pass: &mut Pass, spawner: &mut Spawner) {
        let nearby = pass.nearby(pass.terrain.collider_distance, Viewers::reach);
        let viewers = pass.viewers;
        let is_close = |bounds| viewers.reach(bounds) <= SAFE_DISTANCE;
        self.are_ready =
            !viewers.is_empty() && !nearby.unknown.iter().any(|it| is_close(it.bounds));
        let mut old = std::mem::take(&mut self.spawned);
        self.spawned
            .extend(old.extract_if(|(tile, ..), _| nearby.is_unknown(*tile)));

        for tile in &nearby.tiles {
            for (part, sources) in [
                (Part::GroundCollider, &tile.ground_collider),
                (Part::RoadsCollider, &tile.roads_collider),
            ] {
                if sources.is_empty() {
                    continue;
                }
                let source = pass.cache.first_sound(sources);
                let state = source.map_or(State::Loading, |source| pass.get(source));
                let is_there =
                    self.fill((tile.address, part, IVec2::ZERO), state, &mut old, spawner);
                self.are_ready &= is_there || !is_close(tile.bounds);
            }
        }
        for tile in &nearby.tiles {
            let Some(cells) = model_cells(tile, pass) else {
                let is_own = |&(address, part, _): &ColliderId| {
                    address == tile.address && part == Part::ModelsCollider
                };
                let kept: Vec<_> = old.extract_if(|id, _| is_own(id)).collect();
                self.are_ready &= !kept.is_empty() || !is_close(tile.bounds);
                self.spawned.extend(kept);
                continue;
            };
            for (cell, bounds, source) in cells {
                let state = pass.get(&source);
                let is_awaited = matches!(state, State::Loading) && is_close(bounds);
                let is_there = self.fill(
                    (tile.address, Part::ModelsCollider, cell),
                    state,
                    &mut old,
                    spawner,
                );
                self.are_ready &= is_there || !is_awaited;
            }
        }
        for entity in old.into_values().filter_map(|spawned| spawned.entity) {
            spawner.despawn(entity);
        }
        self.maps = nearby
            .tiles
            .iter()
            .filter_map(|tile| splat_maps(tile, pass))
            .collect();
    }

    /// Tells whether there then is one.
    fn fill(
        &mut self,
        id: ColliderId,
        state: State<Held<Collider>>,
        old: &mut HashMap<ColliderId, Spawned>,
        spawner: &mut Spawner,
    ) -> bool {
        let spawned = match state {
            State::Ready(new) if old.get(&id).is_none_or(|it| it.collider.key != new.key) => {
                Some(Spawned::new(id, new, spawner))
            }
            State::Ready(_) | State::Loading => old.remove(&id),
            State::Failed => None,
        };
        let is_there = spawned.is_some();
        self.spawned.extend(spawned.map(|spawned| (id, spawned)));
        is_there
    }

    pub(super) fn are_ready(&self) -> bool {
        self.are_ready
    }

    pub(super) fn maps(&self) -> impl Iterator<Item = (Rect, Arc<Maps>)> {
        self.maps
            .iter()
            .map(|(area, maps)| (*area, maps.value.clone()))
    }

    pub(super) fn entities(&self) -> impl Iterator<Item = Entity> {
        self.spawned.values().filter_map(|spawned| spawned.entity)
    }
}

impl Spawned {
    fn new(
        (address, part, _): ColliderId,
        collider: Held<Collider>,
        spawner: &mut Spawner,
    ) -> Self {
        let entity = (!collider.mesh.triangles().is_empty()).then(|| {
            let name = Name::new(format!("{part:?} x{} z{}", address.tile.x, address.tile.y));
            let entity = spawner.spawn(collider.origin, name);
            let mut commands = spawner.commands.entity(entity);
            commands.try_insert_if(Walkable(collider.mesh.clone()), || {
                part != Part::ModelsCollider
            });
            commands.try_insert(TerrainCollider(collider.value.clone()));
            spawner.announce(entity, address, part);
            entity
        });
        Self { collider, entity }
    }
}

fn splat_maps(tile: &Node, pass: &mut Pass) -> Option<(Rect, Held<Maps>)> {
    let source = pass.cache.first_sound(&tile.maps)?;
    Some((tile.area(), pass.get(source).ready()?))
}

/// The cells of a tile that are within reach, each with its bounds and the collider of its models.
/// None while what they are made from is loading.
fn model_cells(tile: &Node, pass: &mut Pass) -> Option<Vec<(IVec2, Aabb3d, Source<Collider>)>> {
    let has_models = !pass.description.models.is_empty();
    let Some(file) = tile.placements.as_ref().filter(|_| has_models) else {
        return Some(Vec::new());
    };
    let Some(placements) = pass.get(file).finished()? else {
        return Some(Vec::new());
    };
    let shapes = shapes(&placements, pass)?;
    let keys = shapes
        .iter()
        .map(|all| all.iter().map(|it| Some(it.as_ref()?.key)).collect());
    let inputs = Key::of((placements.key, keys.collect::<Vec<Vec<_>>>()));
    let shapes = Arc::new(shapes);

    let mut cells = Vec::new();
    for &cell in &placements.cells {
        let corner = placements.origin + CELL * vec3(cell.x as f32, 0.0, cell.y as f32);
        let bounds = Aabb3d {
            min: corner.with_y(tile.bounds.min.y).into(),
            max: (corner + CELL).with_y(tile.bounds.max.y).into(),
        };
        if is_within(pass.viewers.reach(bounds), pass.terrain.collider_distance) {
            let (placements, shapes) = (placements.value.clone(), shapes.clone());
            let merged = Source::computed(&file.path, (inputs, cell), move |_| {
                Ok(merge(&placements, &shapes, cell))
            });
            cells.push((cell, bounds, merged.estimated(CELL_BYTES)));
        }
    }
    Some(cells)
}

fn shapes(placements: &Placements, pass: &mut Pass) -> Option<Shapes> {
    let (terrain, description) = (pass.terrain, pass.description);
    let mut lists = Vec::new();
    for list in &placements.lists {
        let model = terrain.model(&list.name, description);
        let variations = model
            .and_then(|name| description.models.get(name))
            .into_iter()
            .flatten();
        let states = variations.map(|it| {
            it.collider
                .as_ref()
                .map_or(State::Failed, |it| pass.get(it))
        });
        lists.push(states.map(State::finished).collect::<Vec<_>>());
    }
    lists
        .into_iter()
        .map(|list| list.into_iter().collect())
        .collect()
}

fn merge(placements: &Placements, shapes: &Shapes, cell: IVec2) -> Collider {
    let lists = placements.lists.iter().zip(shapes);
    let items = lists.flat_map(|(list, shapes)| list.items.iter().map(move |item| (item, shapes)));
    let parts = items
        .filter(|(item, _)| item.cell() == cell)
        .filter_map(|(item, shapes)| {
            let shape = shapes.get(usize::from(item.variation))?.as_ref()?;
            let place = item.transform() * Transform::from_translation(shape.origin);
            Some((shape.mesh.vertices(), shape.mesh.triangles(), place))
        });
    Collider::merge(placements.origin, parts)
}
