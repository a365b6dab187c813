//! The piece of a grid that one job covers.

use glam::{UVec2, Vec3};
use orogen_core::{Lattice, Rect, Window};

use crate::description::{Bounds, DataFile};
use crate::name::Name;

/// A tile, or the whole grid.
#[derive(Clone, Debug)]
pub(super) struct Part {
    pub(super) name: Name,
    pub(super) tile: Option<UVec2>,
    pub(super) window: Window,
    pub(super) lattice: Lattice,
}

impl Part {
    /// Its window with `margin` more samples on each side, as far as the grid goes.
    pub(super) fn surroundings(&self, margin: u32) -> Window {
        self.window.grown(margin, self.lattice.samples)
    }

    /// The box around it, if its heights run from `low` to `high`.
    pub(super) fn bounds(&self, (low, high): (f32, f32)) -> Bounds {
        let Rect { min, max } = self.lattice.rect(self.window);
        Bounds::new(Vec3::new(min.x, low, min.y), Vec3::new(max.x, high, max.y))
    }

    /// Its file with this ending, as the manifest lists it.
    pub(super) fn data_file(&self, kind: &str, ending: &str) -> DataFile {
        DataFile {
            tile: self.tile.map(Into::into),
            ..DataFile::new(kind, self.name.file(ending))
        }
    }
}
