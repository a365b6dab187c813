//! The jobs of a `Grid` recipe.

mod control;
mod field;
mod heightmap;
mod tile;

use orogen_core::Images;
use orogen_export::heightmap::Heightmap;
use orogen_recipe::{Grid, Problem};
use rayon::prelude::*;

use crate::description::{Description, Entry};
use crate::plan::Kind;
use crate::{Failure, Inputs, Job, Sink};
pub use field::Field;

pub(crate) struct GridPlan<'a> {
    stem: &'a str,
    recipe: &'a Grid,
    field: Field,
    work: Vec<Work>,
}

enum Work {
    Mesh,
    Heightmap(Heightmap),
}

impl<'a> GridPlan<'a> {
    pub(crate) fn new(
        stem: &'a str,
        recipe: &'a Grid,
        inputs: &Inputs,
        images: &Images,
    ) -> Result<Self, Problem> {
        let field = Field::new(recipe, inputs, images)?;
        let heightmaps = recipe.output.heightmaps.iter().copied().map(Work::Heightmap);
        Ok(Self { stem, recipe, field, work: [Work::Mesh].into_iter().chain(heightmaps).collect() })
    }
}

impl Kind for GridPlan<'_> {
    fn jobs(&self) -> Vec<Job> {
        let job = |work: &Work| match *work {
            Work::Mesh => self.tile_job(),
            Work::Heightmap(map) => self.heightmap_job(map),
        };
        self.work.par_iter().map(job).collect()
    }

    fn run(&self, job: usize, sink: &dyn Sink) -> Result<Entry, Failure> {
        Ok(match self.work[job] {
            Work::Mesh => Entry::Tile(self.write_tile(sink)?),
            Work::Heightmap(map) => Entry::Heightmap(self.write_heightmap(map, sink)?),
        })
    }

    fn outline(&self) -> Description {
        let lattice = self.field.lattice();
        Description {
            kind: "grid".into(),
            resolution: Some(lattice.samples.into()),
            spacing: Some(lattice.spacing().into()),
            ..Description::default()
        }
    }
}
