//! A terrain that waits for its turn.

use std::fs;
use std::path::PathBuf;
use std::sync::Arc;

use orogen_recipe::Diagnostic;

use crate::dependency::{self, Dependency};
use crate::error::TerrainError;
use crate::input_store::{self, Reservation};
use crate::load::ParsedRecipe;
use crate::pipeline::RecipeFile;
use crate::status::BuildStatus;
use crate::terrain_context::TerrainContext;

/// Terrains that share a file of this many bytes take turns, so that together they need little
/// more memory than one. Each still uses every thread.
const LARGE_INPUT: u64 = 16 << 20;

pub(crate) struct Queued<'a> {
    pub(crate) terrain: TerrainContext<'a>,
    pub(crate) file: &'a RecipeFile,
    /// Its height file, or else the first file that it names.
    pub(crate) main_input: Option<PathBuf>,
    /// Its inputs that terrains write.
    pub(crate) dependencies: Vec<Dependency<'a>>,
    /// Those whose producers had their turn and are still stale.
    pub(crate) stale_dependencies: Vec<Dependency<'a>>,
    /// Why its producers keep it from being built.
    pub(crate) refusal: Option<Diagnostic>,
    reservations: Vec<Arc<Reservation>>,
}

impl<'a> Queued<'a> {
    pub(crate) fn without_inputs(terrain: TerrainContext<'a>, file: &'a RecipeFile) -> Self {
        Self {
            terrain,
            file,
            main_input: None,
            dependencies: Vec::new(),
            stale_dependencies: Vec::new(),
            refusal: None,
            reservations: Vec::new(),
        }
    }

    pub(crate) fn new(
        terrain: TerrainContext<'a>,
        file: &'a RecipeFile,
        parsed: &ParsedRecipe,
        recipes: &'a [RecipeFile],
    ) -> Self {
        let session = terrain.session;
        let store = &session.shared.inputs;
        let inputs = parsed.input_paths(file);
        Self {
            main_input: inputs.first().map(|path| input_store::identity(path)),
            dependencies: dependency::dependencies(&session.project, recipes, file, parsed),
            reservations: inputs.iter().map(|path| store.reserve(path)).collect(),
            ..Self::without_inputs(terrain, file)
        }
    }

    pub(crate) fn has_inputs(&self) -> bool {
        self.main_input.is_some()
    }

    pub(crate) fn status(&self) -> Result<BuildStatus, TerrainError> {
        match &self.refusal {
            Some(refusal) => Err(refusal.clone().into()),
            None => BuildStatus::read(&self.terrain, self.file),
        }
    }

    /// Reads its status for the last time. From then on only the status holds its inputs.
    pub(crate) fn final_status(&mut self) -> Result<BuildStatus, TerrainError> {
        let status = self.status();
        self.reservations.clear();
        status
    }

    pub(crate) fn shares_large_input(&self, other: &Self) -> bool {
        let Some(path) = &self.main_input else {
            return false;
        };
        self.main_input == other.main_input
            && fs::metadata(path).is_ok_and(|metadata| metadata.len() >= LARGE_INPUT)
    }
}
