//! The recipes in the pipeline folder.

use std::collections::HashMap;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use orogen_recipe::limits::INPUT_BYTES;
use orogen_recipe::{Diagnostic, closest};
use walkdir::{DirEntry, WalkDir};

use crate::project::{Project, SETTINGS};
use crate::{Error, Folders, files};

/// A recipe that has been found but not read.
#[derive(Clone, Debug)]
pub(crate) struct RecipeFile {
    /// Its path in the pipeline folder, with `/` between folders and without `.ron`.
    pub(crate) name: String,
    pub(crate) path: PathBuf,
    /// Another recipe whose outputs would share its folder where letter case is ignored.
    pub(crate) twin: Option<PathBuf>,
}

impl RecipeFile {
    pub(crate) fn input_path(&self, input: &str) -> PathBuf {
        self.path
            .parent()
            .unwrap_or(&self.path)
            .join(files::portable(input))
    }

    pub(crate) fn read_input(&self, input: &str) -> io::Result<Vec<u8>> {
        files::read(&self.input_path(input), INPUT_BYTES)
    }
}

/// Every recipe, in order of name. Hidden files, which include editors' drafts, are passed over.
pub(crate) fn recipes(project: &Project) -> Result<Vec<RecipeFile>, Error> {
    let is_ours = |path: &Path| {
        path == project.out || path == project.cache || path == project.pipeline.join(SETTINGS)
    };
    let walk = WalkDir::new(&project.pipeline)
        .min_depth(1)
        .follow_links(true)
        .into_iter();
    let mut recipes = Vec::new();
    for entry in walk.filter_entry(|entry| !is_hidden(entry) && !is_ours(entry.path())) {
        match entry {
            Ok(entry) if entry.file_type().is_file() && has_recipe_extension(entry.path()) => {
                let name = name(&entry.path().with_extension(""), &project.pipeline);
                recipes.push(RecipeFile {
                    name,
                    path: entry.into_path(),
                    twin: None,
                });
            }
            Ok(_) => {}
            Err(error)
                if error
                    .io_error()
                    .is_none_or(|error| error.kind() == ErrorKind::NotFound) => {}
            // Carrying on would take the recipes behind the error for removed ones.
            Err(error) => {
                return Err(Error::Failed(project.cannot(
                    "list",
                    &project.pipeline,
                    error,
                )));
            }
        }
    }
    recipes.sort_by(|a, b| (&a.name, &a.path).cmp(&(&b.name, &b.path)));

    let mut seen = HashMap::new();
    for index in 0..recipes.len() {
        if let Some(earlier) = seen.insert(recipes[index].name.to_lowercase(), index) {
            recipes[index].twin = Some(recipes[earlier].path.clone());
            recipes[earlier].twin = Some(recipes[index].path.clone());
        }
    }
    Ok(recipes)
}

/// The terrain's name for a path below `root`.
pub(crate) fn name(path: &Path, root: &Path) -> String {
    let parts: Vec<_> = path
        .strip_prefix(root)
        .unwrap_or(path)
        .iter()
        .map(|part| part.to_string_lossy())
        .collect();
    parts.join("/")
}

pub(crate) fn is_hidden(entry: &DirEntry) -> bool {
    entry.file_name().as_encoded_bytes().starts_with(b".")
}

pub(crate) fn has_recipe_extension(path: &Path) -> bool {
    path.extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("ron"))
}

/// The recipes that the user's words select, each with its place among all.
pub(crate) fn choose<'a>(
    project: &Project,
    recipes: &'a [RecipeFile],
    words: &[String],
) -> Result<Vec<(usize, &'a RecipeFile)>, Error> {
    let chosen = select(
        project,
        &recipes
            .iter()
            .map(|recipe| &*recipe.name)
            .collect::<Vec<_>>(),
        words,
    )?;
    Ok(recipes
        .iter()
        .enumerate()
        .filter(|(_, recipe)| chosen.binary_search(&&*recipe.name).is_ok())
        .collect())
}

/// Those of the `known` terrains that the user's words select; all of them if there are no words.
///
/// A word is a terrain's name, a folder of terrains, or the path of a recipe.
pub(crate) fn select<'a>(
    project: &Project,
    known: &[&'a str],
    words: &[String],
) -> Result<Vec<&'a str>, Error> {
    let mut chosen = if words.is_empty() {
        known.to_vec()
    } else {
        Vec::new()
    };
    for word in words {
        let mut path = files::portable(word);
        if has_recipe_extension(&path) {
            let inside = dunce::canonicalize(&path)
                .ok()
                .filter(|path| path.starts_with(&project.pipeline));
            path = inside.unwrap_or(path).with_extension("");
        }
        let wanted = name(&path, &project.pipeline);
        let before = chosen.len();
        if known.contains(&&*wanted) {
            chosen.extend(known.iter().filter(|&&name| name == wanted));
        } else {
            chosen.extend(
                known
                    .iter()
                    .filter(|name| Path::new(name).starts_with(&wanted)),
            );
        }
        if chosen.len() == before {
            let in_a_folder = known
                .iter()
                .copied()
                .find(|name| Path::new(name).ends_with(&wanted));
            let help = match in_a_folder.or_else(|| closest(&wanted, known.iter().copied())) {
                Some(likely) => format!("write `{likely}`"),
                None => format!(
                    "a name is a recipe's path in `{}`, without `.ron`",
                    project.show(&project.pipeline)
                ),
            };
            return Err(Error::Usage(
                Diagnostic::error(format!("there is no terrain `{word}`")).with_help(help),
            ));
        }
    }
    chosen.sort_unstable();
    chosen.dedup();
    Ok(chosen)
}

/// The one recipe that a word names: a file anywhere, or a terrain of the pipeline.
pub(crate) fn one(folders: &Folders, word: &str) -> Result<(Project, RecipeFile), Error> {
    let path = files::portable(word);
    if has_recipe_extension(&path) && path.is_file() {
        let name = path
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .into();
        return Ok((
            folders.project().or_else(|_| folders.anywhere())?,
            RecipeFile {
                name,
                path,
                twin: None,
            },
        ));
    }
    let project = folders.project()?;
    let recipes = recipes(&project)?;
    match choose(&project, &recipes, &[word.into()])?[..] {
        [(_, recipe)] => Ok((project, recipe.clone())),
        _ => Err(Error::Usage(
            Diagnostic::error(format!("`{word}` holds several terrains"))
                .with_help("name one of them"),
        )),
    }
}
