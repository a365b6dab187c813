//! The piece of a grid that one job covers.

use glam::{UVec2, Vec3};
use orogen_core::{Lattice, Rect, Window};
use orogen_recipe::Grid;

use crate::description::{Bounds, DataFile};
use crate::name::Name;

/// A tile, the whole grid, or the ground of one of an engine's maps.
#[derive(Clone, Debug)]
pub(super) struct Part {
    pub(super) name: Name,
    /// The name of the whole grid.
    pub(super) terrain: Name,
    pub(super) tile: Option<UVec2>,
    pub(super) window: Window,
    /// The samples of all parts together.
    pub(super) region: Window,
    /// The whole world's samples.
    pub(super) lattice: Lattice,
}

impl Part {
    /// A `tile` of the grid that a recipe makes on `lattice`, or else all of it.
    pub(super) fn new(name: &Name, recipe: &Grid, lattice: Lattice, tile: Option<UVec2>) -> Self {
        let region = recipe.window(lattice);
        let window_of = |tile| recipe.tiling(lattice).window_from(region.start, tile);
        Self {
            name: tile.map_or_else(|| name.clone(), |tile| name.tile(tile)),
            terrain: name.clone(),
            tile,
            window: tile.map_or(region, window_of),
            region,
            lattice,
        }
    }

    /// The tiles if there are any, and then the whole grid.
    pub(super) fn all(name: &Name, recipe: &Grid, lattice: Lattice) -> Vec<Self> {
        let tiles = recipe.output.tile.map(|_| recipe.tiling(lattice).tiles());
        let tiles = tiles.into_iter().flatten().map(Some).chain([None]);
        tiles
            .map(|tile| Self::new(name, recipe, lattice, tile))
            .collect()
    }

    /// Its window with `margin` more samples on each side, as far as the grid goes.
    pub(super) fn surroundings(&self, margin: u32) -> Window {
        self.window.grown(margin, self.lattice.samples)
    }

    /// What the positions in its files are relative to.
    pub(super) fn origin(&self) -> Vec3 {
        let corner = self.lattice.position(self.window.start);
        Vec3::new(corner.x, 0.0, corner.y)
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
