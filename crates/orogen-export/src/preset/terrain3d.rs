//! Fitting maps to Terrain3D's grid of square regions.

use std::ops::RangeInclusive;

use glam::{UVec2, Vec2};
use orogen_core::{Lattice, Window};

use super::frame::Frame;

/// The metres between vertices that Terrain3D allows.
const SPACINGS: RangeInclusive<f32> = 0.25..=100.0;
const SMALLEST_REGION: u32 = 64;
const DEFAULT_REGION: u32 = 256;
const LARGEST_REGION: u32 = 2048;
/// The samples along a region's side, in the order of preference.
const REGIONS: [u32; 6] = [256, 128, 64, 512, 1024, 2048];
/// The regions from the origin to the edge of Terrain3D's world.
const REGIONS_A_SIDE: u32 = 16;
/// The most pixels of an image in Godot.
const MOST_PIXELS: f32 = 16384.0 * 16384.0;
/// The most metres that the importer's field for the position takes.
const FARTHEST_POSITION: f32 = 8192.0;

/// Why Terrain3D cannot place a terrain's maps.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Misfit {
    /// Even at the widest spacing, the terrain passes the last region.
    TooLarge,
    /// The part of the world that is built starts inside a region. They are so many metres wide.
    CornerOffRegions(f32),
    /// Tiles start inside regions.
    TilesOffRegions,
    /// Tiles start beyond the positions that the importer takes.
    TilesTooFar,
}

/// The spacing and the size of region that all maps of a terrain share.
pub(super) struct Regions {
    spacing: f32,
    side: u32,
    /// Where the terrain starts.
    corner: Vec2,
    /// The metres of the whole terrain.
    size: Vec2,
    /// The metres from one tile to the next, or 0 along an axis that has only one.
    stride: Vec2,
}

impl Regions {
    /// For maps of at most `full_cells` of the grid's cells each, over the `built` part.
    pub(super) fn new(world: Lattice, built: Window, full_cells: UVec2) -> Self {
        let rect = world.rect(built);
        let grid = world.cropped(built);
        let map_size = grid.position(full_cells);
        let mut regions = Self {
            spacing: spacing(grid, full_cells, rect.max),
            side: LARGEST_REGION,
            corner: rect.min,
            size: grid.size,
            stride: Vec2::select(full_cells.cmplt(grid.cells()), map_size, Vec2::ZERO),
        };
        regions.side = regions.best_side();
        regions
    }

    /// The map of so many metres. A last row that would begin a region of its own is left out.
    pub(super) fn frame(&self, size: Vec2) -> Frame {
        let cells = self.cells(size).max(UVec2::ONE);
        let fills_regions = (cells % self.side).cmpeq(UVec2::ZERO);
        Frame {
            resampled: cells + 1,
            stored: UVec2::select(fills_regions, cells, cells + 1),
        }
    }

    /// The importer takes whole metres, and rounds down to a region.
    pub(super) fn settings(&self, origin: Vec2) -> String {
        let Self { spacing, side, .. } = self;
        let [x, z] = origin.ceil().to_array();
        format!(
            "Vertex Spacing {spacing}, Region Size {side}, Import Position ({x}, {z}), \
             Import Scale 1, Height Offset 0"
        )
    }

    pub(super) fn misfit(&self) -> Option<Misfit> {
        if !self.holds_all(self.side) {
            return Some(Misfit::TooLarge);
        }
        if !self.divides(self.corner, self.side) {
            return Some(Misfit::CornerOffRegions(self.side as f32 * self.spacing));
        }
        if !self.divides(self.stride, self.side) {
            return Some(Misfit::TilesOffRegions);
        }
        if self.last_origin() > FARTHEST_POSITION {
            return Some(Misfit::TilesTooFar);
        }
        None
    }

    /// Best of all the regions end where the terrain does, and next best where its tiles do.
    fn best_side(&self) -> u32 {
        let roomy = || REGIONS.into_iter().filter(|&side| self.holds_all(side));
        let is_aligned =
            |&side: &u32| self.divides(self.corner, side) && self.divides(self.stride, side);
        let aligned = || roomy().filter(is_aligned);
        aligned()
            .find(|&side| self.divides(self.size, side))
            .or_else(|| aligned().next())
            .or_else(|| roomy().find(|&side| side >= DEFAULT_REGION))
            .unwrap_or(LARGEST_REGION)
    }

    fn holds_all(&self, side: u32) -> bool {
        self.cells(self.corner + self.size).max_element() <= REGIONS_A_SIDE * side
    }

    fn divides(&self, metres: Vec2, side: u32) -> bool {
        self.cells(metres) % side == UVec2::ZERO
    }

    fn cells(&self, metres: Vec2) -> UVec2 {
        (metres / self.spacing).round().as_uvec2()
    }

    /// The largest coordinate at which a tile starts.
    fn last_origin(&self) -> f32 {
        let tiles_before = ((self.size - self.spacing / 2.0) / self.stride).floor();
        let is_tiled = self.stride.cmpgt(Vec2::ZERO);
        let offset = Vec2::select(is_tiled, tiles_before * self.stride, Vec2::ZERO);
        (self.corner + offset).max_element()
    }
}

/// The grid's finer spacing, doubled or halved into Terrain3D's limits so that samples stay put.
fn spacing(grid: Lattice, full_cells: UVec2, far_corner: Vec2) -> f32 {
    let mut spacing = grid.spacing().min_element();
    if full_cells != grid.cells() {
        let tile = full_cells.max_element();
        spacing *= tile as f32 / tile.next_multiple_of(SMALLEST_REGION) as f32;
    }
    let longest_side = (REGIONS_A_SIDE * LARGEST_REGION) as f32;
    let is_too_fine = |spacing: f32| {
        let pixels = (grid.position(full_cells) / spacing).round();
        spacing < *SPACINGS.start()
            || pixels.element_product() > MOST_PIXELS
            || (far_corner.max_element() / spacing).round() > longest_side
    };
    while is_too_fine(spacing) {
        spacing *= 2.0;
    }
    while spacing > *SPACINGS.end() {
        spacing /= 2.0;
    }
    spacing
}
