//! What each engine wants of a heightmap, and what to tell its importer.

mod frame;
mod terrain3d;
mod unity;
mod unreal;

use glam::{UVec2, Vec2};
use orogen_core::{Lattice, Rect, Window};
use serde::Serialize;

use crate::heightmap::Heightmap;
pub use frame::Frame;
pub use terrain3d::Misfit;
use terrain3d::Regions;

/// How a heightmap, and the maps that go with it, are laid over a grid.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Preset {
    /// The heightmap's format.
    pub format: Heightmap,
    /// The cells along a side of a whole tile, if each tile has a map.
    pub tile: Option<u32>,
    /// Whether it is for Unreal's tiled import, where all maps have one size and one scale.
    pub is_tiled_import: bool,
}

impl Preset {
    /// The presets of some formats. Each tile has two heightmaps for Unreal.
    pub fn all(formats: &[Heightmap], tile: Option<u32>) -> Vec<Self> {
        let mut presets = Vec::new();
        for &format in formats {
            let preset = Self {
                format,
                tile,
                is_tiled_import: false,
            };
            presets.push(preset);
            if format == Heightmap::Unreal && tile.is_some() {
                presets.push(Self {
                    is_tiled_import: true,
                    ..preset
                });
            }
        }
        presets
    }

    /// The columns and rows of the map of a window in the `region` of `grid` that is built.
    pub fn frame(self, grid: Lattice, region: Window, window: Window) -> Frame {
        let cells = window.size() - 1;
        let full_cells = self.full_cells(region);
        match self.format {
            Heightmap::Unity => Frame::square(unity::side(full_cells.max_element())),
            Heightmap::Unreal if self.is_tiled_import => unreal::padded(cells, full_cells),
            Heightmap::Unreal => Frame::square(unreal::side(cells.max_element())),
            Heightmap::Terrain3D => {
                Regions::new(grid, region, full_cells).frame(size(grid.rect(window)))
            }
            Heightmap::R32 | Heightmap::R16 | Heightmap::Png16 | Heightmap::Exr => {
                Frame::exact(window.size())
            }
        }
    }

    /// The settings that put the map of a window where its meshes are.
    pub fn import_settings(
        self,
        grid: Lattice,
        region: Window,
        window: Window,
        range: (f32, f32),
    ) -> Option<String> {
        let rect = grid.rect(window);
        let full_cells = self.full_cells(region);
        let stored = Lattice {
            size: size(rect),
            samples: self.frame(grid, region, window).stored,
        };
        match self.format {
            Heightmap::Unity => Some(unity::settings(stored, rect.min, range)),
            Heightmap::Unreal if self.is_tiled_import => {
                let size = grid.position(full_cells);
                let settings = unreal::settings(Lattice { size, ..stored }, rect.min, range);
                Some(settings + "; in a tiled import, Flip Tile Y Coordinate off")
            }
            Heightmap::Unreal => Some(unreal::settings(stored, rect.min, range)),
            Heightmap::Terrain3D => Some(Regions::new(grid, region, full_cells).settings(rect.min)),
            Heightmap::R32 | Heightmap::R16 | Heightmap::Png16 | Heightmap::Exr => None,
        }
    }

    /// Why Terrain3D cannot place these maps, if they are for it and it cannot.
    pub fn misfit(self, grid: Lattice, region: Window) -> Option<Misfit> {
        if self.format != Heightmap::Terrain3D {
            return None;
        }
        Regions::new(grid, region, self.full_cells(region)).misfit()
    }

    /// The cells of the grid under the first map, than which no other has more.
    fn full_cells(self, region: Window) -> UVec2 {
        let side = self.tile.unwrap_or(u32::MAX);
        region.cells().size().min(UVec2::splat(side))
    }
}

fn size(rect: Rect) -> Vec2 {
    rect.max - rect.min
}
