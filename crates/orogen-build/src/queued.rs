//! A terrain that waits for its turn.

use std::fs;
use std::path::PathBuf;
use std::sync::Arc;

use orogen_recipe::Diagnostic;

use crate::error::TerrainError;
use crate::input_store::{self, Reservation};
use crate::load::ParsedRecipe;
use crate::pipeline::RecipeFile;
use crate::supply::{self, Supply};
use crate::survey::Survey;
use crate::terrain::Terrain;

/// Terrains that share a file of this many bytes take turns, so that together they need little
/// more memory than one. Each still uses every thread.
const LARGE_INPUT: u64 = 16 << 20;

pub(crate) struct Queued<'a> {
    pub(crate) terrain: Terrain<'a>,
    pub(crate) file: &'a RecipeFile,
    /// Its height file, or else the first file that it names.
    pub(crate) main_input: Option<PathBuf>,
    /// Its inputs that terrains write.
    pub(crate) supplies: Vec<Supply<'a>>,
    /// Those whose producers had their turn and are still stale.
    pub(crate) stale_supplies: Vec<Supply<'a>>,
    /// Why its producers keep it from being built.
    pub(crate) refusal: Option<Diagnostic>,
    reservations: Vec<Arc<Reservation>>,
}

impl<'a> Queued<'a> {
    pub(crate) fn without_inputs(terrain: Terrain<'a>, file: &'a RecipeFile) -> Self {
        Self {
            terrain,
            file,
            main_input: None,
            supplies: Vec::new(),
            stale_supplies: Vec::new(),
            refusal: None,
            reservations: Vec::new(),
        }
    }

    pub(crate) fn new(
        terrain: Terrain<'a>,
        file: &'a RecipeFile,
        parsed: &ParsedRecipe,
        recipes: &'a [RecipeFile],
    ) -> Self {
        let session = terrain.session;
        let store = &session.shared.inputs;
        let inputs = parsed.input_paths(file);
        Self {
            main_input: inputs.first().map(|path| input_store::identity(path)),
            supplies: supply::supplies(&session.project, recipes, file, parsed),
            reservations: inputs.iter().map(|path| store.reserve(path)).collect(),
            ..Self::without_inputs(terrain, file)
        }
    }

    pub(crate) fn has_inputs(&self) -> bool {
        self.main_input.is_some()
    }

    pub(crate) fn survey(&self) -> Result<Survey, TerrainError> {
        match &self.refusal {
            Some(refusal) => Err(refusal.clone().into()),
            None => Survey::take(&self.terrain, self.file),
        }
    }

    /// Surveys the terrain for the last time. From then on only the survey holds its inputs.
    pub(crate) fn final_survey(&mut self) -> Result<Survey, TerrainError> {
        let survey = self.survey();
        self.reservations.clear();
        survey
    }

    pub(crate) fn shares_large_input(&self, other: &Self) -> bool {
        let Some(path) = &self.main_input else {
            return false;
        };
        self.main_input == other.main_input
            && fs::metadata(path).is_ok_and(|metadata| metadata.len() >= LARGE_INPUT)
    }
}
