//! The piece of a grid that one job covers.

use glam::{UVec2, Vec3};
use orogen_core::{Lattice, Rect, Window};
use orogen_export::preset::{Frame, Preset};

use crate::description::{Bounds, DataFile};
use crate::name::Name;

/// A tile, or the whole grid.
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
    /// Its window with `margin` more samples on each side, as far as the grid goes.
    pub(super) fn surroundings(&self, margin: u32) -> Window {
        self.window.grown(margin, self.lattice.samples)
    }

    /// The box around it, if its heights run from `low` to `high`.
    pub(super) fn bounds(&self, (low, high): (f32, f32)) -> Bounds {
        let Rect { min, max } = self.lattice.rect(self.window);
        Bounds::new(Vec3::new(min.x, low, min.y), Vec3::new(max.x, high, max.y))
    }

    /// The columns and rows of its heightmap, and of the maps that go with it.
    pub(super) fn frame(&self, preset: Preset) -> Frame {
        preset.frame(self.lattice, self.region, self.window)
    }

    /// The name of such a map. Unreal's tiled import wants the tile last, as in `_x0_y0`.
    pub(super) fn map_file(&self, preset: Preset, ending: &str) -> String {
        match (self.tile, ending.rsplit_once('.')) {
            (Some(UVec2 { x, y }), Some((stem, extension))) if preset.is_tiled_import => {
                self.terrain.file(&format!("{stem}_x{x}_y{y}.{extension}"))
            }
            _ => self.name.file(ending),
        }
    }

    /// Such a map, as the manifest lists it.
    pub(super) fn map_data_file(&self, kind: &str, preset: Preset, ending: &str) -> DataFile {
        DataFile {
            file: self.map_file(preset, ending),
            ..self.data_file(kind, ending)
        }
    }

    /// Its file with this ending, as the manifest lists it.
    pub(super) fn data_file(&self, kind: &str, ending: &str) -> DataFile {
        DataFile {
            tile: self.tile.map(Into::into),
            ..DataFile::new(kind, self.name.file(ending))
        }
    }
}
