//! The sizes past which a recipe is refused.

use glam::{UVec2, Vec2};
use orogen_core::{Lattice, Window};
use orogen_mask::MarginCause;
use orogen_mesh::{Detail, Mapping, Tiling};
use orogen_navmesh::CellGrid;
use orogen_normals::Normals;
use orogen_validate::{Place, Problem};

use crate::output::{Color, Output};
use crate::schema::Grid;

pub(crate) use orogen_displace::limits::{LEVELS, SEGMENTS};

/// The longest recipe file, in bytes.
pub const RECIPE_BYTES: u64 = 16 << 20;
/// The samples of an area that is frozen, with its blend.
pub const FROZEN_SAMPLES: usize = 1 << 26;
/// The longest input file, in bytes.
pub const INPUT_BYTES: u64 = 2 << 30;
/// The most points along one side of a control grid that is generated or resampled.
pub(crate) const CONTROL_SIDE: u32 = 16385;
/// The most samples along one side of a grid.
pub(crate) const GRID_SIDE: u64 = 131_073;
/// The most samples that are meshed in one piece.
const TILE_SAMPLES: usize = 8193 * 8193;
/// The most samples of a level that is written as one scene.
const SCENE_SAMPLES: u64 = 4097 * 4097;
/// The most tiles of a terrain.
pub(crate) const TILES: u64 = 1 << 18;
/// The most levels of detail.
pub(crate) const LODS: usize = orogen_placement::LodHeights::CAPACITY;
/// The most points along one side of a control grid that is grown or that counts points.
pub(crate) const PATTERN_SIDE: u32 = 513;
/// The most solids.
pub(crate) const SOLIDS: usize = 256;
/// The most holes.
pub(crate) const HOLES: usize = 4096;
/// The most layers.
pub(crate) const LAYERS: usize = 4096;
/// The most checks.
pub(crate) const CHECKS: usize = 4096;
/// The most materials, the most scatter rules, and the most rules of cover.
pub(crate) const MATERIALS: usize = 32;
/// The most samples around a point that one layer or mask reads.
const MARGIN: u32 = 256;
/// The most triangles of a subdivided mesh.
pub const MESH_TRIANGLES: u64 = 1 << 25;
/// The most bytes of one GLB, less room for its JSON.
const GLB_BYTES: u64 = (1 << 32) - (1 << 20);

/// Without `levels`, a grid is refined while its longer side stays within this many cells.
const DEFAULT_CELLS: u64 = 512;

/// The number of levels for a grid with so many control points, if it stays within the limits.
pub fn grid_levels(grid: &Grid, points: (u32, u32)) -> Result<u32, Problem> {
    let control = Lattice {
        size: grid.size.into(),
        samples: points.into(),
    };
    let levels = levels(grid.levels, control)?;
    let lattice = control.refined(levels);
    let tiling = grid.tiling(lattice);
    let largest_tile = tiling.window(UVec2::ZERO);

    check_tile_count(tiling)?;
    check_mesh_size(grid, largest_tile)?;
    check_scene_size(grid, tiling.samples)?;
    check_margins(grid, lattice.spacing())?;
    for (index, rule) in grid.scatter.iter().enumerate() {
        let at = Place::root().field("scatter").item(index);
        rule.check_size(&at, lattice, largest_tile)?;
    }
    check_cover_size(grid, largest_tile)?;
    for (index, solid) in grid.solids.iter().enumerate() {
        let at = Place::root().field("solids").item(index);
        solid.check_size(&at, lattice, largest_tile)?;
    }
    if let Some(agent) = &grid.output.navmesh {
        let metres = |samples: UVec2| lattice.precise_position(samples - 1);
        let at = Place::root().field("output").field("navmesh");
        CellGrid::check_size(
            agent,
            metres(largest_tile.size()),
            metres(tiling.samples),
            &at,
        )?;
    }
    Ok(levels)
}

fn levels(given: Option<u32>, control: Lattice) -> Result<u32, Problem> {
    let longest = u64::from(control.cells().max_element());
    let levels = given.unwrap_or((DEFAULT_CELLS / longest).max(1).ilog2());
    if levels <= LEVELS && longest << levels < GRID_SIDE {
        return Ok(levels);
    }
    let [columns, rows] = control.samples.to_array();
    let most = ((GRID_SIDE - 1) / longest).max(1).ilog2();
    Err(Place::root().field("levels").error(
        format!(
            "{levels} levels on {columns}×{rows} control points pass the limit of {GRID_SIDE} \
             samples a side"
        ),
        format!("write at most {most}; each level doubles the samples a side"),
    ))
}

fn check_tile_count(tiling: Tiling) -> Result<(), Problem> {
    let count = tiling.count().as_u64vec2().element_product();
    if count <= TILES {
        return Ok(());
    }
    let message = format!("{count} tiles pass the limit of {TILES}");
    let at = Place::root().field("output").field("tile");
    Err(at.error(message, "write a larger `tile`"))
}

fn check_mesh_size(grid: &Grid, tile: Window) -> Result<(), Problem> {
    let output = &grid.output;
    let mut details = output.lods().iter().chain(&output.collider);
    if details.all(|&detail| fits_in_a_glb(grid, tile, detail)) {
        return Ok(());
    }
    let at = match output.tile {
        Some(_) => Place::root().field("output").field("tile"),
        None => Place::root().field("levels"),
    };
    let [columns, rows] = tile.size().to_array();
    Err(at.error(
        format!("{columns}×{rows} samples are too many for one mesh: a GLB holds under 4 GiB"),
        "cut it into tiles with `output: (tile: 256)`, or lower `levels`",
    ))
}

fn check_scene_size(grid: &Grid, samples: UVec2) -> Result<(), Problem> {
    if !grid.output.scene || samples.as_u64vec2().element_product() <= SCENE_SAMPLES {
        return Ok(());
    }
    let [columns, rows] = samples.to_array();
    Err(Place::root().field("output").field("scene").error(
        format!("{columns}×{rows} samples are too many for one scene, which holds 4097×4097"),
        "build a `region` of it, lower `levels`, or leave `scene` out and load the tiles",
    ))
}

fn fits_in_a_glb(grid: &Grid, tile: Window, detail: Detail) -> bool {
    if tile.area() > TILE_SAMPLES {
        return false;
    }
    match detail {
        Detail::Step(step) => {
            let cells = (tile.size() - 1).map(|cells| cells.div_ceil(step));
            let vertices = (cells.as_u64vec2() + 1).element_product();
            let triangles = 2 * cells.as_u64vec2().element_product();
            grid_mesh_bytes(grid, vertices, triangles) <= GLB_BYTES
        }
        Detail::MaxError(_) | Detail::Triangles(_) => true,
    }
}

fn check_cover_size(grid: &Grid, tile: Window) -> Result<(), Problem> {
    if grid.cover.is_empty() || tile.area() <= TILE_SAMPLES {
        return Ok(());
    }
    let [columns, rows] = tile.size().to_array();
    Err(Place::root().field("cover").error(
        format!("{columns}×{rows} samples are too many for one density map"),
        "cut the terrain into tiles with `output: (tile: 256)`, or lower `levels`",
    ))
}

fn check_margins(grid: &Grid, spacing: Vec2) -> Result<(), Problem> {
    for (_, at, mask) in grid.used_masks() {
        if mask.margin(spacing) > MARGIN {
            return Err(match mask.margin_cause(spacing) {
                MarginCause::Radius => too_wide(&at, "radius", MARGIN, spacing),
                MarginCause::Waterline => too_far_from_water(&at, spacing),
            });
        }
    }
    for (at, stage) in grid.stages() {
        if stage.margin(spacing) > MARGIN {
            let (field, samples) = stage.margin_limit(MARGIN);
            return Err(too_wide(&at, field, samples, spacing));
        }
    }
    Ok(())
}

fn too_wide(at: &Place, field: &str, samples: u32, spacing: Vec2) -> Problem {
    at.error(
        format!("this `{field}` spans more than {samples} samples"),
        format!("write at most {}", samples as f32 * spacing.min_element()),
    )
}

fn too_far_from_water(at: &Place, spacing: Vec2) -> Problem {
    // Finding the waterline takes two more samples.
    let samples = MARGIN - 2;
    let metres = samples as f32 * spacing.min_element();
    at.error(
        format!("`within` and `blend` of this `Water` mask span more than {samples} samples"),
        format!("lower them until they add up to at most {metres}"),
    )
}

/// As [`mesh_bytes`], with the vertex colours of a grid's materials.
pub fn grid_mesh_bytes(grid: &Grid, vertices: u64, triangles: u64) -> u64 {
    let is_painted = *grid.output.color() == Color::Vertices && !grid.materials.is_empty();
    let colors = if is_painted { 8 * vertices } else { 0 };
    mesh_bytes(&grid.output, vertices, triangles) + colors
}

/// The bytes of a mesh's vertices and indices.
pub fn mesh_bytes(output: &Output, vertices: u64, triangles: u64) -> u64 {
    let vertices = if output.normals == Normals::Flat {
        3 * triangles
    } else {
        vertices
    };
    let has_coordinates = !output.mappings(Mapping::Terrain).is_empty();
    let mut vertex_bytes = if has_coordinates { 32 } else { 24 };
    if output.tangents {
        vertex_bytes += 16;
    }
    if output.uv2.is_some() {
        vertex_bytes += 8;
    }
    let index_bytes = if vertices > u64::from(u16::MAX) { 4 } else { 2 };
    vertices * vertex_bytes + 3 * triangles * index_bytes
}
