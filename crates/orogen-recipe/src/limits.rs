//! The sizes past which a recipe is refused.

use orogen_mesh::{Detail, Tiling};

use crate::{Grid, Output, Place, Problem};

/// The longest recipe file, in bytes.
pub const RECIPE_BYTES: u64 = 16 << 20;
/// The longest input file, in bytes.
pub const INPUT_BYTES: u64 = 2 << 30;
/// The most points along one side of a control grid that is generated or resampled.
pub const CONTROL_SIDE: u32 = 16385;
/// The most samples along one side of a grid.
pub const GRID_SIDE: u64 = 131_073;
/// The most samples that are meshed in one piece.
pub const TILE_SAMPLES: usize = 8193 * 8193;
/// The most tiles of a terrain.
pub const TILES: u64 = 1 << 18;
/// The most levels of detail.
pub const LODS: usize = 16;
/// The most points along one side of a control grid that is grown or that counts points.
pub const PATTERN_SIDE: u32 = 513;
/// The most segments of a profile.
pub const SEGMENTS: u32 = 1 << 22;
/// The most control points of a profile.
pub const CURVE_POINTS: u32 = 100_000;
/// The highest degree of one polynomial.
pub const DEGREE: u32 = 63;
/// The most hills of one pass.
pub const HILLS: u32 = 10_000;
/// The most subdivisions.
pub const LEVELS: u32 = 17;
/// The most triangles of a subdivided mesh.
pub const MESH_TRIANGLES: u64 = 1 << 25;
/// The most bytes of one GLB, less room for its JSON.
pub const GLB_BYTES: u64 = (1 << 32) - (1 << 20);
/// The shortest length, in metres.
pub const SHORTEST: f32 = 1e-3;
/// The most octaves of a noise.
pub const OCTAVES: u32 = 16;

/// Without `levels`, a grid is refined for as long as its longer side stays within this many cells.
const DEFAULT_CELLS: u64 = 512;

/// The number of levels for a grid with so many control points, if the result is within the limits.
pub fn grid_levels(grid: &Grid, (columns, rows): (u32, u32)) -> Result<u32, Problem> {
    let longest = u64::from(columns.max(rows)) - 1;
    let levels = grid.levels.unwrap_or((DEFAULT_CELLS / longest).max(1).ilog2());
    let place = Place::root().field("levels");
    if levels > LEVELS || longest << levels >= GRID_SIDE {
        let most = ((GRID_SIDE - 1) / longest).max(1).ilog2();
        let message = format!(
            "{levels} levels on {columns}×{rows} control points pass the limit of {GRID_SIDE} samples a side"
        );
        return Err(place.error(
            message,
            format!("write at most {most}; each level doubles the samples a side"),
        ));
    }
    let samples = [columns, rows].map(|points| ((points - 1) << levels) + 1).into();
    tiles(&grid.output, Tiling { samples, cells: grid.output.tile.unwrap_or(GRID_SIDE as u32) })?;
    Ok(levels)
}

fn tiles(output: &Output, tiling: Tiling) -> Result<(), Problem> {
    let tile = Place::root().field("output").field("tile");
    let count = tiling.count().as_u64vec2().element_product();
    if count > TILES {
        return Err(
            tile.error(format!("{count} tiles pass the limit of {TILES}"), "write a larger `tile`")
        );
    }
    let largest = tiling.window([0, 0].into());
    let is_too_large = |detail: &Detail| {
        let Detail::Step(step) = *detail else { return false };
        let cells = (largest.size() - 1).map(|cells| cells.div_ceil(step)).as_u64vec2();
        mesh_bytes(output, (cells + 1).element_product(), 2 * cells.element_product()) > GLB_BYTES
    };
    let mut meshes = output.lods().iter().chain(&output.collider);
    if meshes.any(|detail| largest.area() > TILE_SAMPLES || is_too_large(detail)) {
        let message = format!(
            "{}×{} samples are too many for one mesh: a GLB holds under 4 GiB",
            largest.size().x,
            largest.size().y
        );
        let place = if output.tile.is_some() { tile } else { Place::root().field("levels") };
        return Err(
            place.error(message, "cut it into tiles with `output: (tile: 256)`, or lower `levels`")
        );
    }
    Ok(())
}

/// The bytes of a mesh's vertices and indices.
pub fn mesh_bytes(output: &Output, vertices: u64, triangles: u64) -> u64 {
    let vertices =
        if output.normals == orogen_normals::Normals::Flat { 3 * triangles } else { vertices };
    let vertex = 32 + 16 * u64::from(output.tangents) + 8 * u64::from(output.uv2.is_some());
    vertices * vertex + triangles * if vertices > 65535 { 12 } else { 6 }
}
