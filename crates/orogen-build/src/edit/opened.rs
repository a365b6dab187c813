//! A terrain's recipe as it is saved now.

use orogen_recipe::Diagnostic;
use orogen_recipe::edit::{Change, Document};

use super::error::EditError;
use crate::pipeline::{self, RecipeFile};
use crate::project::{Folders, Project};
use crate::recipe_text;

pub(crate) struct Opened {
    pub(crate) project: Project,
    pub(crate) file: RecipeFile,
    /// All of the pipeline.
    pub(crate) terrains: Vec<RecipeFile>,
    pub(crate) saved: Document,
}

impl Opened {
    /// `terrain` is only ever a name in the pipeline, and never taken for a path.
    pub(crate) fn new(folders: &Folders, terrain: &str) -> Result<Self, EditError> {
        let project = folders.project_or_defaults()?;
        let terrains = pipeline::recipes(&project)?;
        let Some(file) = terrains.iter().find(|file| file.name == terrain).cloned() else {
            let message = format!("there is no terrain `{terrain}`");
            return Err(EditError::Unknown(Diagnostic::error(message)));
        };
        let saved = recipe_text::read(&project, &file).map_err(EditError::Invalid)?;
        Ok(Self {
            project,
            file,
            terrains,
            saved,
        })
    }

    /// A hash of the bytes of all its files.
    pub(crate) fn version(&self) -> String {
        let mut hasher = blake3::Hasher::new();
        for file in self.saved.files() {
            hasher.update(blake3::hash(&file.bytes).as_bytes());
        }
        hasher.finalize().to_string()
    }

    pub(crate) fn check_version(&self, version: &str) -> Result<(), EditError> {
        if self.version() == version {
            return Ok(());
        }
        let terrain = &self.file.name;
        let message = format!("`{terrain}` was changed elsewhere, so this edit was not made");
        let error = Diagnostic::error(message).with_help("make it again on the new recipe");
        Err(EditError::Stale(error))
    }

    /// The recipe after `changes`, which may not be valid.
    pub(crate) fn changed(&self, changes: &[Change]) -> Result<Document, EditError> {
        self.saved.changed(changes).map_err(EditError::Invalid)
    }
}
