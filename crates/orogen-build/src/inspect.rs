//! A look at one file, with nothing built.

use std::path::Path;

use orogen_bake::inspect::{self, Inspection};
use orogen_recipe::Diagnostic;
use orogen_recipe::limits::INPUT_BYTES;

use crate::survey::load_one;
use crate::{Error, Folders, files, pipeline};

/// Describes a height or mesh file, or a recipe, which may also be given by its terrain's name.
pub fn inspect(folders: &Folders, subject: &str) -> Result<Inspection, Error> {
    let path = Path::new(subject);
    if pipeline::has_recipe_extension(path) || (path.extension().is_none() && !path.is_file()) {
        let (.., loaded) = load_one(folders, subject)?;
        return inspect::recipe(&loaded.recipe, &loaded.inputs)
            .map_err(|problem| Error::Failed(loaded.source.locate(&problem)));
    }
    let project = folders.anywhere()?;
    let bytes = files::read(path, INPUT_BYTES)
        .map_err(|error| Error::Failed(project.cannot("read", path, error)))?;
    // The suggested recipe is for the pipeline folder if there is one, and else for the current one.
    let from_pipeline = dunce::canonicalize(path)
        .ok()
        .filter(|_| project.pipeline.is_dir())
        .and_then(|path| pathdiff::diff_paths(path, &project.pipeline));
    let (base, written) = from_pipeline.map_or((Path::new(""), path.into()), |written| {
        (&project.pipeline, written)
    });
    let read = |companion: &str| files::read(&base.join(companion), INPUT_BYTES).ok();
    inspect::input(&written.to_string_lossy().replace('\\', "/"), &bytes, read).map_err(|fault| {
        Error::Failed(
            Diagnostic::error(format!("cannot use `{subject}`: {fault}")).with_help(fault.help),
        )
    })
}
