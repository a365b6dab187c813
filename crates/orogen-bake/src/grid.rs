//! The jobs of a `Grid` recipe.

pub(crate) mod control;
mod field;
mod heightmap;
mod tile;

use glam::UVec2;
use orogen_core::{Images, Window};
use orogen_export::heightmap::Heightmap;
use orogen_mesh::Tiling;
use orogen_recipe::{Grid, Problem};
use rayon::prelude::*;

use crate::description::{Description, Entry};
use crate::model::Storage;
use crate::plan::Kind;
use crate::{Failure, Inputs, Job, Sink};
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
}

/// A tile, or the whole grid.
#[derive(Clone, Copy)]
struct Part {
    tile: Option<UVec2>,
    window: Window,
}

impl<'a> GridPlan<'a> {
    pub(crate) fn new(
        stem: &'a str,
        recipe: &'a Grid,
        inputs: &Inputs,
        images: &Images,
    ) -> Result<Self, Problem> {
        let (field, output) = (Field::new(recipe, inputs, images)?, &recipe.output);
        let lattice = field.lattice();
        let whole = Part { tile: None, window: lattice.whole() };
        let parts = match output.tile.map(|cells| Tiling { samples: lattice.samples, cells }) {
            Some(tiling) => tiling
                .tiles()
                .map(|tile| Part { tile: Some(tile), window: tiling.window(tile) })
                .collect(),
            None => vec![whole],
        };
        let meshes =
            (!output.lods().is_empty() || output.collider.is_some()).then_some(Product::Meshes);
        let of_each_part = meshes
            .into_iter()
            .chain(output.tile_heightmaps.iter().copied().map(Product::Heightmap));
        let work = of_each_part
            .flat_map(|product| parts.iter().map(move |&part| (product, part)))
            .chain(output.heightmaps.iter().map(|&map| (Product::Heightmap(map), whole)))
            .collect();
        let storage = Storage::new(output, lattice.position(parts[0].window.end - 1).max_element());
        let height_range = heightmap::range(output, &field);
        Ok(Self { stem, recipe, field, storage, height_range, work })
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
        };
        self.work.par_iter().map(job).collect()
    }

    fn run(&self, job: usize, sink: &dyn Sink) -> Result<Entry, Failure> {
        let (product, part) = self.work[job];
        Ok(match product {
            Product::Meshes => Entry::Tile(self.write_tile(part, sink)?),
            Product::Heightmap(map) => Entry::Heightmap(self.write_heightmap(map, part, sink)?),
        })
    }

    fn outline(&self) -> Description {
        let lattice = self.field.lattice();
        Description {
            kind: "grid".into(),
            resolution: Some(lattice.samples.into()),
            spacing: Some(lattice.spacing().into()),
            tile_cells: self.recipe.output.tile,
            ..Description::default()
        }
    }

    fn warnings(&self, description: &Description) -> Vec<Problem> {
        self.field.warning.clone().into_iter().chain(self.clipping(description.bounds)).collect()
    }
}
