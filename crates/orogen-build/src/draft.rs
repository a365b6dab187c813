//! The ground under changes that are not saved, and the weights of masks, for the live view.
//!
//! Nothing here writes a file. The cache is read, and what it lacks is kept in memory.

mod baselines;

use std::sync::Arc;

pub use orogen_bake::draft::{Effort, GroundPatch, WeightImage};
pub use orogen_bake::overlay::OverlaySubject;

use orogen_bake::draft::{Baseline, draft, weight_image};
use orogen_recipe::{Diagnostic, Recipe, SourceFile};
use orogen_work::{CacheAccess, Cancel, Evaluation, Store};
use serde::Serialize;

use crate::cache;
use crate::edit::opened::Opened;
use crate::edit::{Change, EditError};
use crate::error::TerrainError;
use crate::input_store::InputStore;
use crate::load::{ParsedRecipe, locate};
use crate::project::Folders;
use baselines::{Baselines, LoadedGrid, Preparation};

/// Drafts the terrains of one pipeline.
pub struct Drafter {
    folders: Folders,
    inputs: InputStore,
    memory: Store,
    baselines: Baselines,
}

/// What a terrain has weights for.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Subjects {
    /// The names in its `masks`.
    pub masks: Vec<String>,
    /// Its materials, from the lowest.
    pub materials: Vec<String>,
}

impl Drafter {
    /// A drafter that holds nothing yet.
    pub fn new(folders: Folders) -> Self {
        Self {
            folders,
            inputs: InputStore::default(),
            memory: Store::default(),
            baselines: Baselines::default(),
        }
    }

    /// Starts to fit a terrain's saved recipe, so that its next draft need not wait.
    pub fn prepare(&self, terrain: &str) -> Result<(), EditError> {
        let opened = Opened::new(&self.folders, terrain)?;
        self.preparation(&opened, Cancel::NEVER)?;
        Ok(())
    }

    /// The ground wherever `changes` to the recipe at `version` would alter it, if they would.
    pub fn draft(
        &self,
        terrain: &str,
        version: &str,
        changes: &[Change],
        effort: Effort,
        cancel: Cancel,
    ) -> Result<Option<GroundPatch>, EditError> {
        let opened = Opened::new(&self.folders, terrain)?;
        opened.check_version(version)?;
        let changed = opened.changed(changes)?;
        let proposed = self.load(&opened, changed.source(), cancel)?;
        let baseline = self.shown_baseline(&opened, cancel)?;
        let evaluation = Evaluation::new(&self.store(&opened), cancel);
        draft(
            &baseline,
            proposed.grid(),
            &proposed.inputs,
            effort,
            &evaluation,
        )
        .map_err(|failure| locate(changed.source(), failure).into())
    }

    /// The masks and materials of a terrain's saved recipe.
    pub fn subjects(&self, terrain: &str) -> Result<Subjects, EditError> {
        let opened = Opened::new(&self.folders, terrain)?;
        let parsed = ParsedRecipe::new(opened.saved.source().clone())?;
        let Recipe::Grid(grid) = &parsed.recipe else {
            return Ok(Subjects::default());
        };
        let materials = grid.materials.iter();
        Ok(Subjects {
            masks: grid.masks.names().map(String::from).collect(),
            materials: materials.map(|material| material.name.clone()).collect(),
        })
    }

    /// The weights of one of them, on the finished ground.
    pub fn weights(
        &self,
        terrain: &str,
        subject: &OverlaySubject,
        cancel: Cancel,
    ) -> Result<WeightImage, EditError> {
        let opened = Opened::new(&self.folders, terrain)?;
        let baseline = self.baseline(&opened, cancel)?;
        weight_image(&baseline, subject, cancel)
            .map_err(|failure| locate(opened.saved.source(), failure).into())
    }

    /// While the saved recipe is at fault, the page shows the last that was not.
    fn shown_baseline(
        &self,
        opened: &Opened,
        cancel: Cancel,
    ) -> Result<Arc<Baseline>, TerrainError> {
        match self.baseline(opened, cancel) {
            Err(fault @ TerrainError::Failed(_)) => {
                self.baselines.last_good(&opened.file.name).ok_or(fault)
            }
            outcome => outcome,
        }
    }

    fn baseline(&self, opened: &Opened, cancel: Cancel) -> Result<Arc<Baseline>, TerrainError> {
        let preparation = self.preparation(opened, cancel)?;
        preparation.wait(opened.saved.source(), cancel)
    }

    fn preparation(
        &self,
        opened: &Opened,
        cancel: Cancel,
    ) -> Result<Arc<Preparation>, TerrainError> {
        let saved = self.load(opened, opened.saved.source(), cancel)?;
        let store = self.store(opened);
        Ok(self.baselines.prepare(&opened.file.name, saved, store))
    }

    fn store(&self, opened: &Opened) -> Store {
        self.memory
            .over(cache::disk(&opened.project, CacheAccess::ReadOnly))
    }

    fn load(
        &self,
        opened: &Opened,
        source: &SourceFile,
        cancel: Cancel,
    ) -> Result<LoadedGrid, TerrainError> {
        let parsed = ParsedRecipe::new(source.clone())?;
        if !matches!(parsed.recipe, Recipe::Grid(_)) {
            let message = format!("`{}` is not a `Grid`", opened.file.name);
            return Err(Diagnostic::error(message).into());
        }
        let loaded = parsed.load(&opened.file, &self.inputs, cancel)?;
        // The saved recipe's are decoded already.
        let saved = self.baselines.inputs(&opened.file.name);
        Ok(LoadedGrid {
            inputs: saved
                .filter(|saved| *saved == loaded.inputs)
                .unwrap_or(loaded.inputs),
            recipe: loaded.recipe,
        })
    }
}
