//! Fitting maps to an Unreal landscape.

use glam::{UVec2, Vec2};
use orogen_core::Lattice;

use super::frame::Frame;

/// The sizes of landscape that Unreal recommends.
const SIDES: [u32; 5] = [505, 1009, 2017, 4033, 8129];

/// The smallest recommended side that is nearly as fine as `cells`, or else the largest.
pub(super) fn side(cells: u32) -> u32 {
    let [.., largest] = SIDES;
    let is_fine_enough = |side: &u32| side + side / 16 > cells;
    SIDES.into_iter().find(is_fine_enough).unwrap_or(largest)
}

/// A tile at the far edge fills only its share of a whole tile's map.
pub(super) fn padded(cells: UVec2, full_cells: UVec2) -> Frame {
    let side = side(full_cells.max_element());
    let share = cells.as_dvec2() / full_cells.as_dvec2();
    let filled = (share * f64::from(side - 1)).round().as_uvec2();
    Frame {
        resampled: filled.max(UVec2::ONE) + 1,
        stored: UVec2::splat(side),
    }
}

/// Unreal counts in centimetres, with Z up. Its dialog places the landscape's centre.
pub(super) fn settings(stored: Lattice, origin: Vec2, (low, high): (f32, f32)) -> String {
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
