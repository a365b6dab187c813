//! What each engine wants of a heightmap, and what to tell its importer.

mod frame;
mod terrain3d;

use glam::{UVec2, Vec2};
use orogen_core::{Lattice, Rect, Window};
use serde::Serialize;

use crate::heightmap::Heightmap;
pub use frame::Frame;
pub use terrain3d::Misfit;
use terrain3d::Regions;

/// The sizes of landscape that Unreal recommends.
const UNREAL_SIDES: [u32; 5] = [505, 1009, 2017, 4033, 8129];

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
            Heightmap::Unity => Frame::square(unity_side(full_cells.max_element())),
            Heightmap::Unreal if self.is_tiled_import => padded_for_unreal(cells, full_cells),
            Heightmap::Unreal => Frame::square(unreal_side(cells.max_element())),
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
            Heightmap::Unity => Some(unity_settings(stored, rect.min, range)),
            Heightmap::Unreal if self.is_tiled_import => {
                let size = grid.position(full_cells);
                let settings = unreal_settings(Lattice { size, ..stored }, rect.min, range);
                Some(settings + "; in a tiled import, Flip Tile Y Coordinate off")
            }
            Heightmap::Unreal => Some(unreal_settings(stored, rect.min, range)),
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

fn unity_side(cells: u32) -> u32 {
    cells.next_power_of_two().clamp(32, 4096) + 1
}

/// The smallest recommended side that is nearly as fine as `cells`, or else the largest.
fn unreal_side(cells: u32) -> u32 {
    let [.., largest] = UNREAL_SIDES;
    let is_fine_enough = |side: &u32| side + side / 16 > cells;
    UNREAL_SIDES
        .into_iter()
        .find(is_fine_enough)
        .unwrap_or(largest)
}

/// A tile at the far edge fills only its share of a whole tile's map.
fn padded_for_unreal(cells: UVec2, full_cells: UVec2) -> Frame {
    let side = unreal_side(full_cells.max_element());
    let share = cells.as_dvec2() / full_cells.as_dvec2();
    let filled = (share * f64::from(side - 1)).round().as_uvec2();
    Frame {
        resampled: filled.max(UVec2::ONE) + 1,
        stored: UVec2::splat(side),
    }
}

fn unity_settings(stored: Lattice, origin: Vec2, (low, high): (f32, f32)) -> String {
    let side = stored.samples.x;
    let [width, length] = stored.size.to_array();
    // Unity divides by 65536.
    let height = (high - low) * (65536.0 / 65535.0);
    let x = -(origin.x + width);
    let z = origin.y;
    format!(
        "Depth 16 bit, Resolution {side}, Byte Order Windows, Flip Vertically off, \
         Terrain Size ({width}, {height}, {length}); then Position ({x}, {low}, {z})"
    )
}

/// Unreal counts in centimetres, with Z up. Its dialog places the landscape's centre.
fn unreal_settings(stored: Lattice, origin: Vec2, (low, high): (f32, f32)) -> String {
    let side = stored.samples.x;
    let [scale_x, scale_y] = (100.0 * stored.spacing()).to_array();
    let scale_z = 100.0 * (high - low) / 512.0;
    let [x, y] = (100.0 * (origin + stored.size / 2.0)).to_array();
    let z = 100.0 * low.midpoint(high);
    format!(
        "Overall Resolution {side}×{side}, Scale ({scale_x}, {scale_y}, {scale_z}), \
         Location ({x}, {y}, {z})"
    )
}
