//! Where one rule's cover grows on a tile.

use glam::{I64Vec2, UVec2};
use orogen_core::Window;

/// A cell between four samples has so many patches along a side, each with one bit.
pub(super) const PATCHES: u32 = 4;
/// A place between two samples is rounded down to one of so many steps.
pub(super) const STEPS: u32 = 256;

/// The pixels of a `…_cover0.png`, with one for each sample of a tile.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct DensityMap {
    /// The column and row of its first texel among those of the whole world.
    pub first: [u32; 2],
    /// Its columns and rows.
    pub resolution: [u32; 2],
    /// First row first. Red is the density. Green and blue have a bit for each of 4 by 4 patches of
    /// the cell to the south-east, which is set where cover may stand.
    pub texels: Vec<[u8; 3]>,
}

impl DensityMap {
    /// From 0 to 1, the mean density in a cell of the world. Off this map it is 0.
    pub fn mean_in(&self, cell: [u32; 2]) -> f32 {
        let cell = UVec2::from(cell);
        if !self.holds(cell.as_i64vec2()) {
            return 0.0;
        }
        let sum: u32 = self.corners(cell).into_iter().sum();
        let open = self.open_patches(cell).count_ones() as f32 / (PATCHES * PATCHES) as f32;
        open * sum as f32 / (4.0 * 255.0)
    }

    /// From 0 to 255 × 65536, the density at a place that is given in [`STEPS`] of a texel from the
    /// world's origin. Off this map it is 0, and so it is on its far sides, which are the next one's.
    pub(super) fn density(&self, place: I64Vec2) -> u32 {
        let steps = I64Vec2::splat(STEPS.into());
        let (cell, within) = (place.div_euclid(steps), place.rem_euclid(steps).as_uvec2());
        if !self.holds(cell) {
            return 0;
        }
        let cell = cell.as_uvec2();
        if self.open_patches(cell) & patch_bit(within / (STEPS / PATCHES)) == 0 {
            return 0;
        }
        let between = |from: u32, to: u32, step: u32| from * (STEPS - step) + to * step;
        let [north_west, north_east, south_west, south_east] = self.corners(cell);
        let north = between(north_west, north_east, within.x);
        let south = between(south_west, south_east, within.x);
        between(north, south, within.y)
    }

    /// The texel of a sample with this density, whose cell has these open patches.
    pub(super) fn texel(density: u8, open_patches: u16) -> [u8; 3] {
        let [green, blue] = open_patches.to_le_bytes();
        [density, green, blue]
    }

    /// Its samples among the world's.
    pub(super) fn window(&self) -> Window {
        Window::whole(self.resolution.into()).moved_to(self.first.into())
    }

    fn holds(&self, cell: I64Vec2) -> bool {
        let Window { start, end } = self.window();
        cell.cmpge(start.as_i64vec2()).all() && (cell + 1).cmplt(end.as_i64vec2()).all()
    }

    fn corners(&self, cell: UVec2) -> [u32; 4] {
        let red = |step| self.texels[self.window().index(cell + step)][0].into();
        [UVec2::ZERO, UVec2::X, UVec2::Y, UVec2::ONE].map(red)
    }

    fn open_patches(&self, cell: UVec2) -> u16 {
        let [_, green, blue] = self.texels[self.window().index(cell)];
        u16::from_le_bytes([green, blue])
    }
}

/// The bit of the patch in this column and row of its cell.
pub(super) fn patch_bit(patch: UVec2) -> u16 {
    1 << (patch.x + PATCHES * patch.y)
}
