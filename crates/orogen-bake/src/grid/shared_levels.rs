//! The meshes that one job has chosen for a tile, which another need not choose again.

use std::sync::Mutex;

use orogen_core::{Surface, Window};
use orogen_mesh::{Lod, Triangulation};
use orogen_solid::RockLevel;
use orogen_work::sync::locked;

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

/// The levels of detail of some tiles. Nobody waits for them: a job that comes early makes its own.
#[derive(Default)]
pub(super) struct SharedLevels(Mutex<Vec<(Window, Vec<Level>)>>);

impl SharedLevels {
    pub(super) fn offer(&self, tile: Window, levels: Vec<Level>) {
        locked(&self.0).push((tile, levels));
    }

    pub(super) fn take(&self, tile: Window) -> Option<Vec<Level>> {
        let mut offered = locked(&self.0);
        let found = offered.iter().position(|&(window, _)| window == tile)?;
        Some(offered.swap_remove(found).1)
    }
}
