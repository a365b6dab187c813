//! What Orogen sees in an input file, and what a recipe would give, without building it.

use glam::{DVec2, U64Vec2, UVec2};
use orogen_core::Lattice;
use orogen_core::mesh::Mesh;
use orogen_export::heightmap::Heightmap;
use orogen_export::preset;
use orogen_import::heights::{self, HeightFile};
use orogen_import::mesh::{self, MeshFile};
use orogen_import::{Fault, extension};
use orogen_mesh::{Detail, Tiling};
use orogen_recipe::limits::{grid_levels, grid_mesh_bytes, mesh_bytes};
use orogen_recipe::{Grid, Problem, Recipe, Stop};
use serde::Serialize;

use crate::Inputs;
use crate::grid::control;
use crate::mesh::MeshPlan;

/// Facts about an input file or a recipe. Each is `None` where it does not apply.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Inspection {
    /// The columns and rows of samples.
    pub resolution: Option<[u32; 2]>,
    /// The metres between samples, along X and Z.
    pub spacing: Option<[f64; 2]>,
    /// The metres along X and Z.
    pub size: Option<[f64; 2]>,
    /// The lowest and the highest stored value or Y.
    pub range: Option<[f32; 2]>,
    /// The number of cells without data.
    pub nodata: Option<usize>,
    /// The number of subdivisions.
    pub levels: Option<u32>,
    /// The number of tiles or chunks.
    pub tiles: Option<u64>,
    /// The triangles of the first level of detail.
    pub triangles: Option<u64>,
    /// About how many bytes the meshes and heightmaps take, uncompressed.
    pub bytes: Option<u64>,
    /// `at most` or `at least`, where only a build can tell the exact triangles and bytes.
    pub bound: Option<&'static str>,
    /// A recipe to start from.
    pub recipe: Option<String>,
}

/// Inspects a height or mesh file. `read` takes `path`, as a recipe would write it, or one beside it.
pub fn input(
    path: &str,
    bytes: &[u8],
    read: impl Fn(&str) -> Option<Vec<u8>>,
) -> Result<Inspection, Fault> {
    if !matches!(&*extension(path), "obj" | "gltf" | "glb") {
        return height_file(path, bytes);
    }
    let load = |name: String| (read(&name).unwrap_or_default(), name);
    let companions: Vec<_> = mesh::companions(path, || Some(bytes.to_vec()))
        .into_iter()
        .map(load)
        .collect();
    let companion = |name: &str| {
        companions
            .iter()
            .find(|file| file.1 == name)
            .map_or(&[][..], |file| &file.0)
    };
    let base = Mesh::weld(&mesh::read(
        &MeshFile {
            path: path.into(),
            ..MeshFile::default()
        },
        bytes,
        &companion,
    )?);
    let faces = base.triangles().len() as u64;
    let amplitude = f64::from(base.longest_edge()) / 20.0;
    let levels = (500_000 / faces.max(1)).max(1).ilog(4);
    let (min, max) = base.into_surface(Vec::new()).bounds();
    Ok(Inspection {
        size: (faces > 0).then_some([max.x - min.x, max.z - min.z].map(f64::from)),
        range: (faces > 0).then_some([min.y, max.y]),
        triangles: Some(faces),
        recipe: Some(format!(
            "Mesh(\n    base: File(path: {path:?}),\n    stop: Levels({levels}),\n    displace: (amplitude: {amplitude:.3}),\n)"
        )),
        ..Inspection::default()
    })
}

fn height_file(path: &str, bytes: &[u8]) -> Result<Inspection, Fault> {
    let raster = heights::decode(
        &HeightFile {
            path: path.into(),
            ..HeightFile::default()
        },
        bytes,
    )?;
    let (samples, known) = (
        raster.values.window().size(),
        raster
            .values
            .values()
            .iter()
            .filter(|value| !value.is_nan()),
    );
    let nodata = raster.values.values().len() - known.clone().count();
    let range = known
        .map(|&value| [value; 2])
        .reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]);
    let cell = raster
        .cell_size
        .map(DVec2::from)
        .filter(|cell| cell.is_finite() && cell.min_element() > 0.01);
    let size = cell.unwrap_or(DVec2::ONE) * (samples - 1).as_dvec2();

    let is_scaled = raster.needs_range
        || range.is_some_and(|[low, high]| low >= 0.0 && !(1.1..9000.0).contains(&high));
    let scale = if is_scaled {
        format!(", range: (0, {:.0})", (size.max_element() / 8.0).ceil())
    } else {
        String::new()
    };
    let fill = if nodata > 0 { ", nodata: Nearest" } else { "" };
    let tile = if samples.max_element() > 1025 {
        "\n    output: (tile: 256),"
    } else {
        ""
    };
    let remark = if cell.is_none() {
        " // A guess: set the metres that it covers."
    } else {
        ""
    };
    let mut notes = String::from(if is_scaled {
        " // `range` is a guess."
    } else {
        ""
    });
    if matches!(&*extension(path), "raw" | "r16" | "r32") {
        notes += " // If it comes out as noise, add `byte_order: Big`.";
    }
    Ok(Inspection {
        resolution: Some(samples.into()),
        spacing: cell.map(Into::into),
        size: cell.map(|_| size.into()),
        range,
        nodata: Some(nodata),
        recipe: Some(format!(
            "Grid(\n    size: ({:.1}, {:.1}),{remark}\n    control: File(path: {path:?}{scale}{fill}),{notes}\n    levels: 0,{tile}\n)",
            size.x, size.y
        )),
        ..Inspection::default()
    })
}

/// Inspects a recipe.
pub fn recipe(recipe: &Recipe, inputs: &Inputs) -> Result<Inspection, Problem> {
    let images = inputs.images(recipe)?;
    Ok(match recipe {
        Recipe::Grid(recipe) => grid(
            recipe,
            control::heights(recipe, inputs, &control::scene(recipe, images))?
                .0
                .window()
                .size(),
        )?,
        Recipe::Mesh(recipe) => {
            let plan = MeshPlan::new("", recipe, inputs, &images)?;
            let (base, levels) = plan.forecast()?;
            let counts = [
                base.positions().len(),
                base.edges().len(),
                base.triangles().len(),
            ]
            .map(|count| count as u64);
            let [vertices, _, triangles] =
                (0..levels).fold(counts, |[v, e, f], _| [v + e, 2 * e + 3 * f, 4 * f]);
            Inspection {
                levels: Some(levels),
                triangles: Some(triangles),
                bytes: Some(mesh_bytes(&recipe.output, vertices, triangles)),
                bound: matches!(recipe.stop, Stop::EdgeLength(_)).then_some("at least"),
                ..Inspection::default()
            }
        }
        Recipe::Profile(recipe) => {
            let (segments, (start, end)) = (recipe.segments(), recipe.curve.extent());
            let triangles = if recipe.depth > 0.0 {
                8 * u64::from(segments) + 4
            } else {
                2 * u64::from(segments)
            };
            Inspection {
                resolution: Some([segments + 1, 1]),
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
    })
}

fn grid(recipe: &Grid, points: UVec2) -> Result<Inspection, Problem> {
    let (output, levels) = (&recipe.output, grid_levels(recipe, points.into())?);
    let lattice = Lattice {
        size: recipe.size.into(),
        samples: points,
    }
    .refined(levels);
    let tiling = Tiling {
        samples: lattice.samples,
        cells: output.tile.unwrap_or(lattice.samples.max_element()),
    };
    let tiles = || tiling.tiles().map(|tile| tiling.window(tile).size());
    let mesh = |detail: &Detail| -> U64Vec2 {
        let of_tile = |samples: UVec2| {
            let step = if let Detail::Step(step) = *detail {
                step
            } else {
                1
            };
            let cells = (samples - 1).map(|cells| cells.div_ceil(step)).as_u64vec2();
            let (mut vertices, mut triangles) =
                ((cells + 1).element_product(), 2 * cells.element_product());
            if let Detail::Triangles(budget) = *detail {
                (vertices, triangles) = (
                    vertices.min(u64::from(budget) / 2 + 2),
                    triangles.min(budget.into()),
                );
            }
            U64Vec2::new(triangles, grid_mesh_bytes(recipe, vertices, triangles))
        };
        tiles().map(of_tile).sum()
    };
    let heightmap = |map: Heightmap, samples: UVec2| {
        let stored = preset::samples(
            map,
            Lattice {
                size: lattice.spacing() * (samples - 1).as_vec2(),
                samples,
            },
        );
        stored.as_u64vec2().element_product()
            * if map == Heightmap::Terrain3D {
                12
            } else if map.has_range() {
                2
            } else {
                4
            }
    };
    let meshes = output.lods().iter().chain(&output.collider);
    let of_tiles = output
        .tile_heightmaps
        .iter()
        .flat_map(|&map| tiles().map(move |samples| heightmap(map, samples)));
    let heightmaps = output
        .heightmaps
        .iter()
        .map(|&map| heightmap(map, lattice.samples))
        .chain(of_tiles);
    Ok(Inspection {
        resolution: Some(lattice.samples.into()),
        spacing: Some(lattice.spacing().as_dvec2().into()),
        size: Some(lattice.size.as_dvec2().into()),
        levels: Some(levels),
        tiles: output.tile.map(|_| tiles().count() as u64),
        triangles: output.lods().first().map(|detail| mesh(detail).x),
        bytes: Some(
            meshes
                .clone()
                .map(|detail| mesh(detail).y)
                .chain(heightmaps)
                .sum(),
        ),
        bound: meshes
            .into_iter()
            .any(|detail| !matches!(detail, Detail::Step(_)))
            .then_some("at most"),
        ..Inspection::default()
    })
}
