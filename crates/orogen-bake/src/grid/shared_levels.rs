//! The meshes that one job has chosen for a tile, which another need not choose again.

use std::sync::Mutex;

use orogen_core::{Surface, Window};
use orogen_mesh::{Lod, Triangulation};
use orogen_solid::RockLevel;
use orogen_work::sync::locked;

use crate::tile::RockPart;

/// One level of detail of a tile.
pub(super) struct Level {
    pub(super) ground: Triangulation,
    /// It has positions alone, from the tile's origin.
    pub(super) rock: Surface,
}

impl Level {
    pub(super) fn new(ground: &Lod, rock: Option<&RockLevel>) -> Self {
        Self {
            ground: ground.mesh.clone(),
            rock: rock.map(RockLevel::collider).unwrap_or_default(),
        }
    }
}

/// What has been made for some tiles. Nobody waits for it: a job that comes early makes its own.
#[derive(Default)]
pub(super) struct SharedLevels {
    pub(super) all: Offers<Window, Vec<Level>>,
    /// The rock of the first level, by its tile and the metres that it had to be within.
    pub(super) first_rock: Offers<(Window, f32), Vec<RockPart>>,
}

pub(super) struct Offers<K, V>(Mutex<Vec<(K, V)>>);

impl<K, V> Default for Offers<K, V> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: PartialEq, V> Offers<K, V> {
    pub(super) fn offer(&self, key: K, value: V) {
        locked(&self.0).push((key, value));
    }

    pub(super) fn take(&self, key: K) -> Option<V> {
        let mut offered = locked(&self.0);
        let found = offered.iter().position(|(it, _)| *it == key)?;
        Some(offered.swap_remove(found).1)
    }
}
