//! What each engine wants of a heightmap, and what to tell its importer.

use glam::{UVec2, Vec2};
use orogen_core::Lattice;

use crate::heightmap::Heightmap;

/// The sizes of landscape that Unreal recommends.
const UNREAL_SIDES: [u32; 5] = [505, 1009, 2017, 4033, 8129];
/// The most samples a side that making cells square may lead to.
const LONGEST_STRETCH: u32 = 16385;

/// The columns and rows of the heightmap of a grid.
pub fn samples(map: Heightmap, grid: Lattice) -> UVec2 {
    let cells = grid.cells().max_element();
    match map {
        Heightmap::Unity => UVec2::splat(cells.next_power_of_two().clamp(32, 4096) + 1),
        Heightmap::Unreal => UVec2::splat(unreal_side(cells)),
        Heightmap::Terrain3D => with_square_cells(grid),
        Heightmap::R32 | Heightmap::R16 | Heightmap::Png16 | Heightmap::Exr => grid.samples,
    }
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

fn with_square_cells(grid: Lattice) -> UVec2 {
    let most_cells = grid.cells().max_element().max(LONGEST_STRETCH - 1);
    let finest_spacing = grid.size.max_element() / most_cells as f32;
    let spacing = grid.spacing().min_element().max(finest_spacing);
    let cells = (grid.size / spacing).round().as_uvec2();
    cells.max(UVec2::ONE) + 1
}

/// The settings that put the heightmap of a grid at `origin` where its meshes are.
pub fn import_settings(
    map: Heightmap,
    grid: Lattice,
    origin: Vec2,
    range: (f32, f32),
) -> Option<String> {
    let stored = Lattice {
        samples: samples(map, grid),
        ..grid
    };
    match map {
        Heightmap::Unity => Some(unity_settings(stored, origin, range)),
        Heightmap::Unreal => Some(unreal_settings(stored, origin, range)),
        Heightmap::Terrain3D => Some(terrain3d_settings(stored, origin)),
        Heightmap::R32 | Heightmap::R16 | Heightmap::Png16 | Heightmap::Exr => None,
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

/// Unreal counts in centimetres, with Z up.
fn unreal_settings(stored: Lattice, origin: Vec2, (low, high): (f32, f32)) -> String {
    let side = stored.samples.x;
    let [scale_x, scale_y] = (100.0 * stored.spacing()).to_array();
    let scale_z = 100.0 * (high - low) / 512.0;
    let [x, y] = (100.0 * origin).to_array();
    let z = 100.0 * low.midpoint(high);
    format!(
        "Overall Resolution {side}×{side}, Scale ({scale_x}, {scale_y}, {scale_z}); \
         then Location ({x}, {y}, {z})"
    )
}

fn terrain3d_settings(stored: Lattice, origin: Vec2) -> String {
    let spacing = stored.spacing().max_element();
    let [x, z] = origin.to_array();
    format!("Vertex Spacing {spacing}, Import Position ({x}, {z}), Import Scale 1, Height Offset 0")
}
