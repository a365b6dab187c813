//! The entities that draw what is shown.

use bevy::light::NotShadowCaster;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;

use crate::content::{Maps, Textured};
use crate::heights::Walkable;
use crate::piece::{GroundMaps, Part};
use crate::shading::{Ground, Palette, Road, Water};
use crate::shown::Shown;
use crate::source::Key;
use crate::spawner::Spawner;
use crate::tree::Address;

type Placeholder = MeshMaterial3d<StandardMaterial>;

/// The entities of each mesh, by all that they were made from.
#[derive(Default)]
pub(super) struct Pieces(HashMap<Key, Vec<Entity>>);

struct Piece<'a> {
    address: Address,
    part: Part,
    mesh: &'a Textured,
    /// With the area that they span.
    maps: Option<(&'a Maps, Rect)>,
}

impl Pieces {
    pub(super) fn update(&mut self, shown: &Shown, palette: &Palette, spawner: &mut Spawner) {
        let mut old = std::mem::take(&mut self.0);
        let mut show = |piece: Piece, maps: Option<Key>| {
            let key = Key::of((piece.address, piece.mesh.key, maps));
            let entities = old
                .remove(&key)
                .unwrap_or_else(|| piece.spawn(palette, spawner));
            self.0.insert(key, entities);
        };
        for patch in shown.patches() {
            let address = patch.node.address;
            if let Some(mesh) = &patch.ground {
                let maps = patch.maps.as_deref().map(|maps| (maps, patch.node.area()));
                let ground = Piece {
                    maps,
                    ..Piece::new(address, Part::Ground, mesh)
                };
                show(ground, patch.maps.as_ref().map(|maps| maps.key));
            }
            for (part, mesh) in [(Part::Water, &patch.water), (Part::Roads, &patch.roads)] {
                if let Some(mesh) = mesh {
                    show(Piece::new(address, part, mesh), None);
                }
            }
        }
        if let Some(mesh) = &shown.horizon {
            show(Piece::new(Address::default(), Part::Horizon, mesh), None);
        }
        for entity in old.into_values().flatten() {
            spawner.despawn(entity);
        }
    }

    pub(super) fn entities(&self) -> impl Iterator<Item = Entity> {
        self.0.values().flatten().copied()
    }
}

impl<'a> Piece<'a> {
    fn new(address: Address, part: Part, mesh: &'a Textured) -> Self {
        Self {
            address,
            part,
            mesh,
            maps: None,
        }
    }

    /// An entity has one material, so each submesh gets its own.
    fn spawn(&self, palette: &Palette, spawner: &mut Spawner) -> Vec<Entity> {
        let drawable = &self.mesh.drawable;
        let origin = drawable.origin;
        let is_water = matches!(self.part, Part::Water | Part::Horizon);
        let mut entities = Vec::new();
        for (submesh, own) in self.mesh.submeshes() {
            let rock = submesh.rock.as_ref();
            let maps = self.maps.map(|(maps, area)| GroundMaps {
                color: maps.color.image.clone(),
                weights: maps.weights.as_ref().map(|it| it.image.clone()),
                layers: maps.layers,
                area: Rect::from_corners(area.min - origin.xz(), area.max - origin.xz()),
                rock_materials: rock.and_then(|it| it.materials.as_slice().try_into().ok()),
            });
            let drawn = (
                Mesh3d(submesh.mesh.clone()),
                submesh.bounds,
                Placeholder::default(),
            );
            let entity = spawner.spawn(origin, (drawable.name.clone(), drawn));
            let mut commands = spawner.commands.entity(entity);
            if let Some(walkable) = &submesh.walkable {
                commands.try_insert(Walkable(walkable.clone()));
            }
            if let Some(maps) = &maps {
                commands.try_insert(maps.clone());
            }
            commands.try_insert_if(NotShadowCaster, || is_water);
            let part = if submesh.is_masonry {
                Part::Masonry
            } else if rock.is_some() {
                Part::Rock
            } else {
                self.part
            };
            spawner.announce(entity, self.address, part);

            let mut commands = spawner.commands.entity(entity);
            match (&maps, &submesh.paving) {
                _ if is_water => offer(
                    Water::material(origin, part == Part::Horizon),
                    &mut commands,
                ),
                (Some(maps), _) => {
                    offer(Ground::material(own, maps, origin, palette), &mut commands)
                }
                (None, Some(paving)) => offer(Road::material(paving, palette), &mut commands),
                (None, None) => offer(own, &mut commands),
            }
            entities.push(entity);
        }
        entities
    }
}

/// Gives a piece `material`, unless an observer has given it the game's.
fn offer<M: Material>(material: M, piece: &mut EntityCommands) {
    piece.queue_silenced(move |mut piece: EntityWorldMut| {
        if piece.get::<Placeholder>() == Some(&Placeholder::default()) {
            let handle = piece.resource_mut::<Assets<M>>().add(material);
            piece.remove::<Placeholder>().insert(MeshMaterial3d(handle));
        }
    });
}
