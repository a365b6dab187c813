//! Fitting maps to a Unity terrain.

use glam::Vec2;
use orogen_core::Lattice;

/// The smallest side that Unity takes and that is as fine as `cells`, or else the largest.
pub(super) fn side(cells: u32) -> u32 {
    cells.next_power_of_two().clamp(32, 4096) + 1
}

pub(super) fn settings(stored: Lattice, origin: Vec2, (low, high): (f32, f32)) -> String {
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
