//! The recipes in the pipeline folder.

use std::collections::{BTreeSet, HashMap};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use orogen_recipe::limits::RECIPE_BYTES;
use orogen_recipe::{Source, closest};
use walkdir::{DirEntry, WalkDir};

use crate::error::Error;
use crate::project::{Folders, Project};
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
    fn new(name: String, path: PathBuf) -> Self {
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
fn is_part(path: &Path) -> bool {
    files::read(path, RECIPE_BYTES).is_ok_and(|bytes| Source::new("", &bytes).is_part())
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

/// The recipes that the user's words select.
pub(crate) fn choose<'a>(
    project: &Project,
    recipes: &'a [RecipeFile],
    words: &[String],
) -> Result<Vec<&'a RecipeFile>, Error> {
    let chosen = select(project, &names(recipes), words)?;
    let is_chosen = |recipe: &&RecipeFile| chosen.contains(recipe.name.as_str());
    Ok(recipes.iter().filter(is_chosen).collect())
}

/// Those of the `known` terrains that the user's words select; all of them if there are no words.
///
/// A word is a terrain's name, a folder of terrains, or the path of a recipe.
pub(crate) fn select<'a>(
    project: &Project,
    known: &[&'a str],
    words: &[String],
) -> Result<BTreeSet<&'a str>, Error> {
    if words.is_empty() {
        return Ok(known.iter().copied().collect());
    }
    let mut chosen = BTreeSet::new();
    for word in words {
        let wanted = name_for(project, word);
        let matching = matching(known, &wanted);
        if matching.is_empty() {
            return Err(no_terrain(project, known, word));
        }
        chosen.extend(matching);
    }
    Ok(chosen)
}

/// Like [`select`], but passes over a word that selects nothing.
pub(crate) fn select_existing<'a>(
    project: &Project,
    known: &[&'a str],
    words: &[String],
) -> BTreeSet<&'a str> {
    if words.is_empty() {
        return known.iter().copied().collect();
    }
    let selected_by = |word: &String| matching(known, &name_for(project, word));
    words.iter().flat_map(selected_by).collect()
}

fn no_terrain(project: &Project, known: &[&str], word: &str) -> Error {
    let wanted = name_for(project, word);
    if is_part(&project.pipeline.join(format!("{wanted}.ron"))) {
        let message = format!("`{word}` is a `Part`, which builds nothing by itself");
        return Error::usage(message, "name a recipe that extends it");
    }
    let message = format!("there is no terrain `{word}`");
    Error::usage(message, suggestion(project, known, &wanted))
}

/// The name of the terrain or the folder that a word stands for.
fn name_for(project: &Project, word: &str) -> String {
    let mut path = files::portable(word);
    if has_recipe_extension(&path) {
        if let Ok(absolute) = dunce::canonicalize(&path)
            && absolute.starts_with(&project.pipeline)
        {
            path = absolute;
        }
        path.set_extension("");
    }
    files::name_below(&path, &project.pipeline)
}

/// The terrain of this name, or else those in the folder of this name.
fn matching<'a>(known: &[&'a str], wanted: &str) -> Vec<&'a str> {
    if let Some(&name) = known.iter().find(|&&name| name == wanted) {
        return vec![name];
    }
    let is_inside = |name: &&str| Path::new(name).starts_with(wanted);
    known.iter().copied().filter(is_inside).collect()
}

fn suggestion(project: &Project, known: &[&str], wanted: &str) -> String {
    let lacks_its_folder = |name: &&str| Path::new(name).ends_with(wanted);
    let in_a_folder = known.iter().copied().find(lacks_its_folder);
    if let Some(likely) = in_a_folder.or_else(|| closest(wanted, known.iter().copied())) {
        return format!("write `{likely}`");
    }
    let pipeline = project.show(&project.pipeline);
    format!("a name is a recipe's path in `{pipeline}`, without `.ron`")
}

/// The one recipe that a word names: a file anywhere, or a terrain of the pipeline.
pub(crate) fn one(folders: &Folders, word: &str) -> Result<(Project, RecipeFile), Error> {
    let path = files::portable(word);
    if has_recipe_extension(&path) && path.is_file() {
        let project = folders.project().or_else(|_| folders.anywhere())?;
        let name = path.file_stem().unwrap_or_default().display().to_string();
        return Ok((project, RecipeFile::new(name, path)));
    }
    let project = folders.project()?;
    let recipes = recipes(&project)?;
    let [recipe] = choose(&project, &recipes, &[word.into()])?[..] else {
        let message = format!("`{word}` holds several terrains");
        return Err(Error::usage(message, "name one of them"));
    };
    Ok((project, recipe.clone()))
}
