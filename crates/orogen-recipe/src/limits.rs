//! The sizes past which a recipe is refused.

use orogen_core::{Lattice, Window};
use orogen_mesh::{Detail, Tiling};

use crate::{Color, Grid, Output, Place, Problem};

pub use orogen_displace::limits::{DEGREE, HILLS, LEVELS, OCTAVES, SEGMENTS};
pub use orogen_validate::{CURVE_POINTS, LINE_POINTS, SHORTEST};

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
/// The most samples that are eroded.
pub const ERODED_SAMPLES: usize = 4097 * 4097;
/// The most layers.
pub const LAYERS: usize = 4096;
/// The most materials, and the most scatter rules.
pub const MATERIALS: usize = 32;
/// The most masks that one combines.
pub const MASK_PARTS: usize = 256;
/// The most samples around a point that one layer or mask reads.
pub const MARGIN: u32 = 256;
/// The most placements of one scatter rule in one tile.
pub const PLACEMENTS: f32 = 1e6;
/// The most triangles of a subdivided mesh.
pub const MESH_TRIANGLES: u64 = 1 << 25;
/// The most bytes of one GLB, less room for its JSON.
pub const GLB_BYTES: u64 = (1 << 32) - (1 << 20);

/// Without `levels`, a grid is refined for as long as its longer side stays within this many cells.
const DEFAULT_CELLS: u64 = 512;

/// The number of levels for a grid with so many control points, if the result is within the limits.
pub fn grid_levels(grid: &Grid, (columns, rows): (u32, u32)) -> Result<u32, Problem> {
    let longest = u64::from(columns.max(rows)) - 1;
    let levels = grid
        .levels
        .unwrap_or((DEFAULT_CELLS / longest).max(1).ilog2());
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
    let control = Lattice {
        size: grid.size.into(),
        samples: (columns, rows).into(),
    };
    let tiling = Tiling {
        samples: control.refined(levels).samples,
        cells: grid.output.tile.unwrap_or(GRID_SIDE as u32),
    };
    tiles(grid, tiling)?;
    grid.erosion
        .as_ref()
        .map_or(Ok(()), |erosion| eroded(erosion.level, levels, control))?;
    sculpting(grid, control.refined(levels), tiling.window([0, 0].into()))?;
    Ok(levels)
}

fn eroded(level: u32, levels: u32, control: Lattice) -> Result<(), Problem> {
    let place = Place::root().field("erosion").field("level");
    if level > levels {
        return Err(place.error(
            format!("the grid has only {levels} levels"),
            format!("write at most {levels}, or raise `levels`"),
        ));
    }
    match (0..=level).rfind(|&level| control.refined(level).whole().area() <= ERODED_SAMPLES) {
        Some(most) if most == level => Ok(()),
        most => {
            let help = most.map_or("use a smaller control grid".into(), |most| {
                format!("write at most {most}; finer levels still add detail")
            });
            Err(place.error(
                "this level has more than the 4097×4097 samples that can be eroded",
                help,
            ))
        }
    }
}

fn sculpting(grid: &Grid, lattice: Lattice, largest: Window) -> Result<(), Problem> {
    let (root, spacing) = (Place::root(), lattice.spacing());
    let of_layers = grid
        .layers
        .iter()
        .enumerate()
        .map(|(index, layer)| (root.field("layers").item(index), layer.margin(spacing)));
    let of_masks = grid
        .masks()
        .into_iter()
        .map(|(_, place, mask)| (place, mask.margin(spacing)));
    if let Some((place, _)) = of_masks
        .chain(of_layers)
        .find(|&(_, margin)| margin > MARGIN)
    {
        return Err(place.error(
            format!("this `radius` spans more than {MARGIN} samples"),
            format!("write at most {}", MARGIN as f32 * spacing.min_element()),
        ));
    }
    let hectares = lattice.rect(largest).max.element_product() / 1e4;
    for (index, rule) in grid.scatter.iter().enumerate() {
        // A long, thin tile takes as many candidates as a wider one would.
        let along_a_side = (rule.density / 1e4).sqrt() * lattice.size.max_element();
        if rule.density * hectares > PLACEMENTS
            || along_a_side > PLACEMENTS / 10.0
            || largest.area() > TILE_SAMPLES
        {
            let place = root.field("scatter").item(index).field("density");
            return Err(place.error(
                "this is too much to scatter in one piece",
                "lower `density`, or cut the terrain into smaller tiles",
            ));
        }
    }
    Ok(())
}

fn tiles(grid: &Grid, tiling: Tiling) -> Result<(), Problem> {
    let (output, tile) = (&grid.output, Place::root().field("output").field("tile"));
    let count = tiling.count().as_u64vec2().element_product();
    if count > TILES {
        return Err(tile.error(
            format!("{count} tiles pass the limit of {TILES}"),
            "write a larger `tile`",
        ));
    }
    let largest = tiling.window([0, 0].into());
    let is_too_large = |detail: &Detail| {
        let Detail::Step(step) = *detail else {
            return false;
        };
        let cells = (largest.size() - 1)
            .map(|cells| cells.div_ceil(step))
            .as_u64vec2();
        grid_mesh_bytes(
            grid,
            (cells + 1).element_product(),
            2 * cells.element_product(),
        ) > GLB_BYTES
    };
    let mut meshes = output.lods().iter().chain(&output.collider);
    if meshes.any(|detail| largest.area() > TILE_SAMPLES || is_too_large(detail)) {
        let message = format!(
            "{}×{} samples are too many for one mesh: a GLB holds under 4 GiB",
            largest.size().x,
            largest.size().y
        );
        let place = if output.tile.is_some() {
            tile
        } else {
            Place::root().field("levels")
        };
        return Err(place.error(
            message,
            "cut it into tiles with `output: (tile: 256)`, or lower `levels`",
        ));
    }
    Ok(())
}

/// As [`mesh_bytes`], with the vertex colours of a grid's materials.
pub fn grid_mesh_bytes(grid: &Grid, vertices: u64, triangles: u64) -> u64 {
    let is_painted = grid.output.color == Color::Vertices && !grid.materials.is_empty();
    mesh_bytes(&grid.output, vertices, triangles) + 8 * vertices * u64::from(is_painted)
}

/// The bytes of a mesh's vertices and indices.
pub fn mesh_bytes(output: &Output, vertices: u64, triangles: u64) -> u64 {
    let vertices = if output.normals == orogen_normals::Normals::Flat {
        3 * triangles
    } else {
        vertices
    };
    let vertex = 32 + 16 * u64::from(output.tangents) + 8 * u64::from(output.uv2.is_some());
    vertices * vertex + triangles * if vertices > 65535 { 12 } else { 6 }
}
