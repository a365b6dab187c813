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
        Heightmap::Unreal => UVec2::splat(
            UNREAL_SIDES
                .into_iter()
                .find(|side| side + side / 16 > cells)
                .unwrap_or(8129),
        ),
        Heightmap::Terrain3D => {
            let spacing = grid
                .spacing()
                .min_element()
                .max(grid.size.max_element() / cells.max(LONGEST_STRETCH - 1) as f32);
            (grid.size / spacing).round().as_uvec2().max(UVec2::ONE) + 1
        }
        _ => grid.samples,
    }
}

/// The settings that put the heightmap of a grid at `origin` where its meshes are.
pub fn import_settings(
    map: Heightmap,
    grid: Lattice,
    origin: Vec2,
    (low, high): (f32, f32),
) -> Option<String> {
    let stored = Lattice {
        samples: samples(map, grid),
        ..grid
    };
    let (side, size, spacing, span) = (stored.samples.x, grid.size, stored.spacing(), high - low);
    Some(match map {
        // Unity divides by 65536.
        Heightmap::Unity => format!(
            "Depth 16 bit, Resolution {side}, Byte Order Windows, Flip Vertically off, Terrain Size ({}, {}, {}); then Position ({}, {low}, {})",
            size.x,
            span * (65536.0 / 65535.0),
            size.y,
            -(origin.x + size.x),
            origin.y,
        ),
        Heightmap::Unreal => format!(
            "Overall Resolution {side}×{side}, Scale ({}, {}, {}); then Location ({}, {}, {})",
            100.0 * spacing.x,
            100.0 * spacing.y,
            100.0 * span / 512.0,
            100.0 * origin.x,
            100.0 * origin.y,
            100.0 * low.midpoint(high),
        ),
        Heightmap::Terrain3D => format!(
            "Vertex Spacing {}, Import Position ({}, {}), Import Scale 1, Height Offset 0",
            spacing.max_element(),
            origin.x,
            origin.y,
        ),
        _ => return None,
    })
}
