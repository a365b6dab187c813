//! A recipe's files, read so that they can be changed.

use std::io;
use std::path::{Path, PathBuf};

use orogen_recipe::Diagnostic;
use orogen_recipe::edit::{Document, RecipeText};
use orogen_recipe::limits::RECIPE_BYTES;

use crate::files;
use crate::pipeline::RecipeFile;
use crate::project::Project;
use crate::rewrite::Rewrite;

pub(crate) fn read(project: &Project, file: &RecipeFile) -> Result<Document, Diagnostic> {
    read_with(project, file, read_recipe)
}

/// The bytes of a file, unless it is too long for a recipe.
pub fn read_recipe(path: &Path) -> io::Result<Vec<u8>> {
    files::read(path, RECIPE_BYTES)
}

/// As [`read`], where `contents` gives the bytes at a path.
pub(crate) fn read_with(
    project: &Project,
    file: &RecipeFile,
    contents: impl Fn(&Path) -> io::Result<Vec<u8>>,
) -> Result<Document, Diagnostic> {
    let text = |path: &str, place: &Path| -> io::Result<RecipeText> {
        Ok(RecipeText {
            path: path.into(),
            name: project.show(place),
            bytes: contents(place)?,
        })
    };
    let own = text("", &file.path).map_err(|error| project.cannot("read", &file.path, error))?;
    Document::read(own, |part| text(part, &file.input_path(part)))
}

/// Where one of a recipe's files is. Its own has no path, since its name need not be Unicode.
pub(crate) fn place(file: &RecipeFile, text: &RecipeText) -> PathBuf {
    if text.path.is_empty() {
        file.path.clone()
    } else {
        file.input_path(&text.path)
    }
}

/// What to write, so that the files of `old` become those of `new`.
pub(crate) fn rewrites(file: &RecipeFile, old: &Document, new: &Document) -> Vec<Rewrite> {
    let rewrite = |old: &RecipeText| {
        let new = new.files().iter().find(|new| new.path == old.path)?;
        (new != old).then(|| Rewrite {
            path: place(file, old),
            old: old.bytes.clone(),
            new: new.bytes.clone(),
        })
    };
    old.files().iter().filter_map(rewrite).collect()
}
