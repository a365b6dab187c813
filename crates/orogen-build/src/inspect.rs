//! A look at one file, with nothing built.

use std::path::{Path, PathBuf};

use orogen_bake::inspect::{self, Inspection};
use orogen_recipe::Diagnostic;
use orogen_recipe::limits::INPUT_BYTES;
use orogen_work::Cancel;

use crate::error::{Error, TerrainError};
use crate::input_store::InputStore;
use crate::pipeline::RecipeFile;
use crate::project::{Folders, Project};
use crate::{files, load, pipeline};

/// Describes a height or mesh file, or a recipe, which may also be given by its terrain's name.
pub fn inspect(folders: &Folders, subject: &str) -> Result<Inspection, Error> {
    let path = Path::new(subject);
    let is_terrain_name = path.extension().is_none() && !path.is_file();
    if is_terrain_name || pipeline::has_recipe_extension(path) {
        let (project, file) = pipeline::one(folders, subject)?;
        return inspect_recipe(&project, &file).map_err(TerrainError::into_error);
    }
    inspect_input(&folders.anywhere()?, path).map_err(Error::Failed)
}

fn inspect_recipe(project: &Project, file: &RecipeFile) -> Result<Inspection, TerrainError> {
    let parsed = load::parse(project, file)?;
    let loaded = parsed.load(file, &InputStore::default(), Cancel::NEVER)?;
    inspect::recipe(&loaded.recipe, &loaded.inputs)
        .map_err(|failure| load::locate(&loaded.source, failure.into()))
}

fn inspect_input(project: &Project, path: &Path) -> Result<Inspection, Diagnostic> {
    let bytes =
        files::read(path, INPUT_BYTES).map_err(|error| project.cannot("read", path, error))?;
    // The suggested recipe is for the pipeline folder if there is one, and else for the current.
    let (recipe_folder, relative) = match path_from_pipeline(project, path) {
        Some(relative) => (project.pipeline.as_path(), relative),
        None => (Path::new(""), path.into()),
    };
    let as_written = relative.to_string_lossy().replace('\\', "/");
    let read = |companion: &str| files::read(&recipe_folder.join(companion), INPUT_BYTES).ok();
    inspect::input(&as_written, &bytes, read).map_err(|fault| {
        let message = format!("cannot use `{}`: {fault}", path.display());
        Diagnostic::error(message).with_help(fault.help)
    })
}

fn path_from_pipeline(project: &Project, path: &Path) -> Option<PathBuf> {
    if !project.pipeline.is_dir() {
        return None;
    }
    let absolute = dunce::canonicalize(path).ok()?;
    pathdiff::diff_paths(absolute, &project.pipeline)
}
