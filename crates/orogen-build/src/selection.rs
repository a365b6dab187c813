//! The terrains that the user's words name.

use std::collections::BTreeSet;
use std::path::Path;

use orogen_recipe::closest;

use crate::error::Error;
use crate::files;
use crate::pipeline::{self, RecipeFile, has_recipe_extension, is_part};
use crate::project::{Folders, Project};

/// The recipes that the user's words select.
pub(crate) fn choose<'a>(
    project: &Project,
    recipes: &'a [RecipeFile],
    words: &[String],
) -> Result<Vec<&'a RecipeFile>, Error> {
    let chosen = select(project, &pipeline::names(recipes), words)?;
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
    let recipes = pipeline::recipes(&project)?;
    let [recipe] = choose(&project, &recipes, &[word.into()])?[..] else {
        let message = format!("`{word}` holds several terrains");
        return Err(Error::usage(message, "name one of them"));
    };
    Ok((project, recipe.clone()))
}
