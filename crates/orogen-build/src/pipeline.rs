//! The recipes in the pipeline folder.

use std::collections::HashMap;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use orogen_recipe::SourceFile;
use orogen_recipe::limits::RECIPE_BYTES;
use walkdir::{DirEntry, WalkDir};

use crate::error::Error;
use crate::project::Project;
use crate::{files, sheets};

/// A recipe that has been found but not read.
#[derive(Clone, Debug)]
pub(crate) struct RecipeFile {
    /// Its path in the pipeline folder, with `/` between folders and without `.ron`.
    pub(crate) name: String,
    pub(crate) path: PathBuf,
    /// Its place among all the pipeline's recipes, in order of name.
    pub(crate) index: usize,
    /// Another recipe whose outputs would share its folder where letter case is ignored.
    pub(crate) twin: Option<PathBuf>,
}

impl RecipeFile {
    pub(crate) fn new(name: String, path: PathBuf) -> Self {
        Self {
            name,
            path,
            index: 0,
            twin: None,
        }
    }

    pub(crate) fn input_path(&self, input: &str) -> PathBuf {
        self.folder().join(files::portable(input))
    }

    /// The files that an input with a `*` matches, as the recipe would write them.
    pub(crate) fn sheets(&self, pattern: &str) -> std::io::Result<Vec<String>> {
        sheets::matching(self.folder(), pattern)
    }

    /// Where the sheets that an input matches are. Without any, where the input itself would be.
    pub(crate) fn input_paths(&self, input: &str) -> Vec<PathBuf> {
        match self.sheets(input) {
            Ok(sheets) if !sheets.is_empty() => {
                sheets.iter().map(|sheet| self.input_path(sheet)).collect()
            }
            _ => vec![self.input_path(input)],
        }
    }

    fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }
}

/// Every recipe, in order of name. Hidden files, which include editors' drafts, are passed over.
pub(crate) fn recipes(project: &Project) -> Result<Vec<RecipeFile>, Error> {
    let mut recipes = find_recipes(project)?;
    recipes.sort_by(|a, b| (&a.name, &a.path).cmp(&(&b.name, &b.path)));

    let mut seen = HashMap::new();
    for index in 0..recipes.len() {
        recipes[index].index = index;
        if let Some(earlier) = seen.insert(recipes[index].name.to_lowercase(), index) {
            recipes[index].twin = Some(recipes[earlier].path.clone());
            recipes[earlier].twin = Some(recipes[index].path.clone());
        }
    }
    Ok(recipes)
}

fn find_recipes(project: &Project) -> Result<Vec<RecipeFile>, Error> {
    let root = &project.pipeline;
    let settings = project.settings_path();
    let may_hold_recipes = |entry: &DirEntry| {
        let path = entry.path();
        let is_ours = path == project.out || path == project.cache || path == settings;
        !is_ours && !files::is_hidden(entry)
    };
    let walk = WalkDir::new(root).min_depth(1).follow_links(true);
    let mut recipes = Vec::new();
    for entry in walk.into_iter().filter_entry(may_hold_recipes) {
        let entry = match entry {
            Ok(entry) => entry,
            Err(error) if hides_nothing(&error) => continue,
            // Carrying on would take the recipes behind the error for removed ones.
            Err(error) => return Err(Error::Failed(project.cannot("list", root, error))),
        };
        if entry.file_type().is_file()
            && has_recipe_extension(entry.path())
            && !is_part(entry.path())
        {
            let name = files::name_below(&entry.path().with_extension(""), root);
            recipes.push(RecipeFile::new(name, entry.into_path()));
        }
    }
    Ok(recipes)
}

/// A file that cannot be read counts as a recipe, so that its build reports why.
pub(crate) fn is_part(path: &Path) -> bool {
    files::read(path, RECIPE_BYTES).is_ok_and(|bytes| SourceFile::new("", &bytes).is_part())
}

/// Whether the error is a loop of links, or a file that is gone.
fn hides_nothing(error: &walkdir::Error) -> bool {
    let cause = error.io_error();
    cause.is_none_or(|cause| cause.kind() == ErrorKind::NotFound)
}

pub(crate) fn has_recipe_extension(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    extension.eq_ignore_ascii_case("ron")
}

pub(crate) fn names(recipes: &[RecipeFile]) -> Vec<&str> {
    recipes.iter().map(|recipe| recipe.name.as_str()).collect()
}
