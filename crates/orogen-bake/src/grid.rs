//! The jobs of a `Grid` recipe.

mod base;
pub(crate) mod control;
mod cover;
mod design;
mod field;
mod heightmap;
mod tile;

use glam::UVec2;
use orogen_core::Window;
use orogen_displace::mask::ErosionMap;
use orogen_export::heightmap::Heightmap;
use orogen_mesh::Tiling;
use orogen_recipe::{Grid, Problem};
use rayon::prelude::*;

use crate::description::{Description, Entry};
use crate::model::Storage;
use crate::plan::Kind;
use crate::{Cancel, Failure, Job, Sink};
pub use field::Field;

pub(crate) struct GridPlan<'a> {
    stem: &'a str,
    recipe: &'a Grid,
    field: Field,
    storage: Storage,
    /// What 16-bit heightmaps span, if there are any.
    height_range: Option<(f32, f32)>,
    work: Vec<(Product, Part)>,
}

#[derive(Clone, Copy)]
enum Product {
    Meshes,
    Heightmap(Heightmap),
    /// The splat map of the four materials from four times this on.
    Splat(usize),
    Scatter,
    ErosionMap(ErosionMap),
}

/// A tile, or the whole grid.
#[derive(Clone, Copy)]
struct Part {
    tile: Option<UVec2>,
    window: Window,
}

impl<'a> GridPlan<'a> {
    pub(crate) fn new(stem: &'a str, recipe: &'a Grid, field: Field) -> Self {
        let (output, lattice) = (&recipe.output, field.lattice());
        let whole = Part {
            tile: None,
            window: lattice.whole(),
        };
        let parts = match output.tile.map(|cells| Tiling {
            samples: lattice.samples,
            cells,
        }) {
            Some(tiling) => tiling
                .tiles()
                .map(|tile| Part {
                    tile: Some(tile),
                    window: tiling.window(tile),
                })
                .collect(),
            None => vec![whole],
        };
        let meshes =
            (!output.lods().is_empty() || output.collider.is_some()).then_some(Product::Meshes);
        let pages = if output.splat_maps == Some(false) {
            0
        } else {
            recipe.materials.len().div_ceil(4)
        };
        let of_each_part = meshes
            .into_iter()
            .chain(
                output
                    .tile_heightmaps
                    .iter()
                    .copied()
                    .map(Product::Heightmap),
            )
            .chain((0..pages).map(Product::Splat))
            .chain((!recipe.scatter.is_empty()).then_some(Product::Scatter));
        let of_the_whole = output
            .erosion_maps
            .iter()
            .copied()
            .map(Product::ErosionMap)
            .chain(output.heightmaps.iter().copied().map(Product::Heightmap));
        let work = of_each_part
            .flat_map(|product| parts.iter().map(move |&part| (product, part)))
            .chain(of_the_whole.map(|product| (product, whole)))
            .collect();
        let storage = Storage::new(
            output,
            lattice.position(parts[0].window.end - 1).max_element(),
        );
        let height_range = heightmap::range(output, &field);
        Self {
            stem,
            recipe,
            field,
            storage,
            height_range,
            work,
        }
    }

    /// What the names of a part's files start with.
    fn name(&self, part: Part) -> String {
        part.tile.map_or_else(
            || self.stem.into(),
            |tile| format!("{}_x{}_z{}", self.stem, tile.x, tile.y),
        )
    }
}

impl Kind for GridPlan<'_> {
    fn jobs(&self) -> Vec<Job> {
        let job = |&(product, part): &(Product, Part)| match product {
            Product::Meshes => self.tile_job(part),
            Product::Heightmap(map) => self.heightmap_job(map, part),
            Product::Splat(page) => self.splat_job(page, part),
            Product::Scatter => self.scatter_job(part),
            Product::ErosionMap(map) => self.erosion_map_job(map, part),
        };
        let is_tiled = self.recipe.output.tile.is_some();
        let tiles: Vec<UVec2> = self.work.iter().filter_map(|work| work.1.tile).collect();
        let columns = tiles.iter().map(|tile| tile.x + 1).max().unwrap_or(0);
        let group = |tile: UVec2| (tile.y * columns + tile.x) as usize;
        self.work
            .par_iter()
            .map(|work| Job {
                is_whole: is_tiled && work.1.tile.is_none(),
                group: work.1.tile.map_or(0, group),
                ..job(work)
            })
            .collect()
    }

    fn run(&self, job: usize, sink: &dyn Sink, _: Cancel) -> Result<Entry, Failure> {
        let (product, part) = self.work[job];
        Ok(match product {
            Product::Meshes => Entry::Tile(self.write_tile(part, sink)?),
            Product::Heightmap(map) => Entry::Heightmap(self.write_heightmap(map, part, sink)?),
            Product::Splat(page) => Entry::Data(self.write_splat(page, part, sink)?),
            Product::Scatter => Entry::Data(self.write_scatter(part, sink)?),
            Product::ErosionMap(map) => Entry::Data(self.write_erosion_map(map, part, sink)?),
        })
    }

    fn outline(&self) -> Description {
        let lattice = self.field.lattice();
        Description {
            kind: "grid".into(),
            resolution: Some(lattice.samples.into()),
            spacing: Some(lattice.spacing().into()),
            tile_cells: self.recipe.output.tile,
            ..self.design()
        }
    }

    fn field(&self) -> Option<&Field> {
        Some(&self.field)
    }

    fn warnings(&self, description: &Description) -> Vec<Problem> {
        self.field
            .warning
            .clone()
            .into_iter()
            .chain(self.doubtful_ways())
            .chain(self.clipping(description.bounds))
            .collect()
    }
}
