//! A grid recipe with its inputs, and what two of them have in common.

use std::sync::Arc;

use orogen_landscape::Water;
use orogen_mask::{Mask, Moment};
use orogen_recipe::{Grid, Problem, Recipe};
use orogen_sculpt::layer::Layer;

use crate::grid::Design;
use crate::inputs::Inputs;

/// A valid `Grid` recipe with its inputs.
#[derive(Clone, Debug)]
pub struct Blueprint {
    recipe: Arc<Recipe>,
    inputs: Arc<Inputs>,
}

/// A stage as the recipe writes it, so that it can be compared.
#[derive(PartialEq)]
pub(super) enum Written<'a> {
    Shape(&'a Layer),
    Water(&'a Water),
    Layer(&'a Layer),
}

impl PartialEq for Blueprint {
    fn eq(&self, other: &Self) -> bool {
        self.recipe == other.recipe && self.inputs.hashes() == other.inputs.hashes()
    }
}

impl Blueprint {
    /// `None` for another kind of recipe.
    pub fn new(recipe: Arc<Recipe>, inputs: Arc<Inputs>) -> Option<Self> {
        matches!(*recipe, Recipe::Grid(_)).then_some(Self { recipe, inputs })
    }

    /// The recipe.
    pub fn grid(&self) -> &Grid {
        let Recipe::Grid(grid) = &*self.recipe else {
            unreachable!("only a grid is made a blueprint")
        };
        grid
    }

    pub(super) fn design(&self) -> Result<Design<'_>, Problem> {
        Design::new(self.grid(), &self.inputs, self.inputs.images(&self.recipe)?)
    }

    /// In the order of [`Grid::stacked_stages`].
    pub(super) fn stacked(&self) -> Vec<Written<'_>> {
        let grid = self.grid();
        let mut stages = Vec::new();
        if grid.weathering().is_none() {
            stages.extend(grid.shape.iter().map(Written::Shape));
        }
        stages.extend(grid.water.iter().map(Written::Water));
        stages.extend(grid.layers.iter().map(Written::Layer));
        stages
    }

    /// Whether both have the same ground under their stacked stages, the same scene and the same
    /// limits to keep, leaving aside where their roads and rivers run.
    pub(super) fn has_source_of(&self, other: &Self) -> bool {
        let theirs = other.grid();
        // Naming every field makes a new one a decision.
        let Grid {
            version,
            seed,
            size,
            control,
            points,
            levels,
            region,
            scheme,
            displace,
            shape,
            landscape,
            erosion,
            // A mask is compared where it is named.
            masks: _,
            water: _,
            layers: _,
            holes: _,
            materials: _,
            scatter: _,
            checks: _,
            output: _,
        } = self.grid();
        let is_shape_stacked = theirs.weathering().is_none();
        (version, seed, size) == (&theirs.version, &theirs.seed, &theirs.size)
            && (control, points, levels) == (&theirs.control, &theirs.points, &theirs.levels)
            && (region, scheme, displace) == (&theirs.region, &theirs.scheme, &theirs.displace)
            && (landscape, erosion) == (&theirs.landscape, &theirs.erosion)
            && (is_shape_stacked || *shape == theirs.shape)
            && self.grid().sea_level() == theirs.sea_level()
            && self.has_inputs_of(other)
    }

    pub(super) fn has_centrelines_of(&self, other: &Self) -> bool {
        self.centrelines().eq(other.centrelines())
    }

    /// Whether a mask under the stacked stages may follow a road or a river.
    pub(super) fn source_reads_centrelines(&self) -> bool {
        let reads = |(moment, _, mask): &(Moment, _, &Mask)| {
            !matches!(moment, Moment::AfterWeathering) && mask.reads_centrelines()
        };
        self.grid().used_masks().iter().any(reads)
    }

    fn centrelines(&self) -> impl Iterator<Item = &Layer> {
        let grid = self.grid();
        let layers = grid.shape.iter().chain(&grid.layers);
        layers.filter(|layer| layer.centreline_label().is_some())
    }

    fn has_inputs_of(&self, other: &Self) -> bool {
        let [ours, theirs] = [self, other].map(|blueprint| {
            let inputs = blueprint.recipe.inputs().into_iter();
            inputs.map(|input| (input.path, input.image))
        });
        ours.eq(theirs) && self.inputs.hashes() == other.inputs.hashes()
    }
}
