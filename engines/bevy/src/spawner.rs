//! Spawns the children of a terrain.

use bevy::prelude::*;

use crate::piece::{Part, TerrainPiece};
use crate::tree::Address;

pub(crate) struct Spawner<'a> {
    pub(crate) commands: Commands<'a, 'a>,
    pub(crate) terrain: Entity,
    pub(crate) transform: GlobalTransform,
}

impl Spawner<'_> {
    /// A child of the terrain at `origin`.
    pub(crate) fn spawn(&mut self, origin: Vec3, bundle: impl Bundle) -> Entity {
        let transform = Transform::from_translation(origin);
        // Height queries and physics read this before Bevy propagates transforms.
        let placed = self.transform.mul_transform(transform);
        let common = (
            ChildOf(self.terrain),
            transform,
            placed,
            Visibility::default(),
        );
        self.commands.spawn((common, bundle)).id()
    }

    /// Makes it a piece. That comes last, so that the game's observers find the rest.
    pub(crate) fn announce(&mut self, entity: Entity, address: Address, part: Part) {
        let Address { level, tile } = address;
        let piece = TerrainPiece { tile, level, part };
        self.commands.entity(entity).try_insert(piece);
    }

    pub(crate) fn despawn(&mut self, entity: Entity) {
        self.commands.entity(entity).try_despawn();
    }
}
