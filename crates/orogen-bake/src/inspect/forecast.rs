//! How large a recipe's terrain would be.

use std::collections::HashMap;

use glam::UVec2;
use orogen_core::{Lattice, Window};
use orogen_export::heightmap::Heightmap;
use orogen_export::preset::Preset;
use orogen_mesh::{Detail, Tiling};
use orogen_recipe::limits::{grid_mesh_bytes, mesh_bytes};
use orogen_recipe::{Grid, Mesh, Problem, Profile, Recipe, Stop};

use super::inspection::Inspection;
use crate::grid::{GridPlan, hole_map_ending};
use crate::inputs::Inputs;
use crate::mesh::MeshPlan;
use crate::name::Name;
use crate::profile::ProfilePlan;

/// A position, a normal, the flow and the depth.
const WATER_VERTEX_BYTES: u64 = 40;
/// Three indices of the widest kind.
const TRIANGLE_BYTES: u64 = 12;

/// Inspects a recipe.
pub fn recipe(recipe: &Recipe, inputs: &Inputs) -> Result<Inspection, Problem> {
    let images = || Ok(inputs.images(recipe.inputs())?.0);
    match recipe {
        Recipe::Grid(recipe) => Ok(grid(recipe, &GridPlan::new(recipe, inputs)?)),
        Recipe::Mesh(recipe) => {
            let plan = MeshPlan::new(Name::of_terrain(""), recipe, inputs, &images()?)?;
            mesh(recipe, &plan)
        }
        Recipe::Profile(recipe) => {
            let plan = ProfilePlan::new(Name::of_terrain(""), recipe, inputs, &images()?)?;
            Ok(profile(recipe, plan.outline.points().len() as u32))
        }
    }
}

fn grid(recipe: &Grid, plan: &GridPlan) -> Inspection {
    let output = &recipe.output;
    let lattice = plan.lattice();
    let region = recipe.window(lattice);
    let tiling = Tiling {
        samples: region.size(),
        cells: output.tile.unwrap_or(lattice.samples.max_element()),
    };
    let details = || output.lods().iter().chain(&output.collider);
    let of_tiles = Preset::all(&output.tile_heightmaps, output.tile);
    let of_the_whole = Preset::all(&output.heightmaps, None);

    let mut triangles = 0;
    let mut bytes = 0;
    for tile in tiling.tiles() {
        let window = tiling.window_from(region.start, tile);
        let samples = window.size();
        if let Some(&finest) = output.lods().first() {
            triangles += MeshSize::of_tile(samples, finest).triangles;
        }
        for &detail in details() {
            let size = MeshSize::of_tile(samples, detail);
            bytes += grid_mesh_bytes(recipe, size.vertices, size.triangles);
        }
        if recipe.water.is_some() {
            bytes += water_bytes(samples);
        }
        bytes += maps_bytes(recipe, &of_tiles, window, lattice);
    }
    bytes += maps_bytes(recipe, &of_the_whole, region, lattice);
    bytes += road_bytes(recipe);

    let is_regular = details().all(|detail| matches!(detail, Detail::Step(_)));
    let is_exact = is_regular && recipe.water.is_none();
    Inspection {
        resolution: Some(region.size().into()),
        spacing: Some(lattice.spacing().as_dvec2().into()),
        size: Some(lattice.cropped(region).size.as_dvec2().into()),
        levels: Some(plan.levels()),
        tiles: output
            .tile
            .map(|_| tiling.count().as_u64vec2().element_product()),
        triangles: output.lods().first().map(|_| triangles),
        bytes: Some(bytes),
        bound: (!is_exact).then_some("at most"),
        ..Inspection::default()
    }
}

struct MeshSize {
    vertices: u64,
    triangles: u64,
}

impl MeshSize {
    /// The most that a tile of so many samples can have.
    fn of_tile(samples: UVec2, detail: Detail) -> Self {
        let regular = |step: u32| {
            let cells = (samples - 1).map(|cells| cells.div_ceil(step)).as_u64vec2();
            Self {
                vertices: (cells + 1).element_product(),
                triangles: 2 * cells.element_product(),
            }
        };
        match detail {
            Detail::Step(step) => regular(step),
            Detail::MaxError(_) => regular(1),
            Detail::Triangles(budget) => {
                let full = regular(1);
                Self {
                    vertices: full.vertices.min(u64::from(budget) / 2 + 2),
                    triangles: full.triangles.min(budget.into()),
                }
            }
        }
    }
}

/// The water of a tile of so many samples, if each of its cells needs a surface of its own.
fn water_bytes(samples: UVec2) -> u64 {
    let size = MeshSize::of_tile(samples, Detail::Step(1));
    WATER_VERTEX_BYTES * size.vertices + TRIANGLE_BYTES * size.triangles
}

/// The meshes of roads and their colliders. A ribbon has as many vertices as triangles.
fn road_bytes(recipe: &Grid) -> u64 {
    let stages = recipe.stages().into_iter();
    let triangles: u64 = stages.map(|(_, stage)| stage.mesh_triangles()).sum();
    let files = if recipe.output.collider.is_some() {
        2
    } else {
        1
    };
    files * mesh_bytes(&recipe.output, triangles, triangles)
}

/// The heightmaps of a window of `grid`, and their hole maps.
fn maps_bytes(recipe: &Grid, presets: &[Preset], window: Window, grid: Lattice) -> u64 {
    let mut bytes = 0;
    // Formats that share a hole map count it once.
    let mut hole_maps = HashMap::new();
    for &preset in presets {
        let samples = preset.frame(grid, recipe.window(grid), window).stored;
        let pixels = samples.as_u64vec2().element_product();
        bytes += sample_bytes(preset.format) * pixels;
        if !recipe.holes.is_empty() {
            let file = (hole_map_ending(preset.format), preset.is_tiled_import);
            hole_maps.insert(file, pixels);
        }
    }
    bytes + hole_maps.values().sum::<u64>()
}

fn sample_bytes(map: Heightmap) -> u64 {
    match map {
        Heightmap::R16 | Heightmap::Png16 | Heightmap::Unity | Heightmap::Unreal => 2,
        Heightmap::R32 | Heightmap::Exr => 4,
        Heightmap::Terrain3D => 12,
    }
}

fn mesh(recipe: &Mesh, plan: &MeshPlan) -> Result<Inspection, Problem> {
    let (base, levels) = plan.forecast()?;
    let mut vertices = base.positions().len() as u64;
    let mut edges = base.edges().len() as u64;
    let mut triangles = base.triangles().len() as u64;
    for _ in 0..levels {
        vertices += edges;
        edges = 2 * edges + 3 * triangles;
        triangles *= 4;
    }
    Ok(Inspection {
        levels: Some(levels),
        triangles: Some(triangles),
        bytes: Some(mesh_bytes(&recipe.output, vertices, triangles)),
        bound: matches!(recipe.stop, Stop::EdgeLength(_)).then_some("at least"),
        ..Inspection::default()
    })
}

/// A profile whose polyline has so many `points`.
fn profile(recipe: &Profile, points: u32) -> Inspection {
    let segments = recipe.segments();
    let (start, end) = recipe.curve.extent();
    let front = 2 * u64::from(points - 1);
    // A solid has a back, a top and a bottom like its front, and two ends.
    let triangles = if recipe.depth > 0.0 {
        4 * front + 4
    } else {
        front
    };
    Inspection {
        resolution: Some([points, 1]),
        spacing: Some([
            f64::from(end - start) / f64::from(segments),
            recipe.depth.into(),
        ]),
        tiles: recipe.chunk.map(|chunk| segments.div_ceil(chunk).into()),
        triangles: Some(triangles),
        bytes: Some(mesh_bytes(&recipe.output, triangles + 2, triangles)),
        ..Inspection::default()
    }
}
