//! Which of a recipe's inputs are the outputs of a terrain in the same pipeline.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Component, Path, PathBuf};

use orogen_recipe::{Diagnostic, Place, SourceFile};

use crate::files;
use crate::load::ParsedRecipe;
use crate::pipeline::RecipeFile;
use crate::project::Project;
use crate::terrain_folder::TerrainFolder;

/// A longer chain of symbolic links is taken for a loop.
const MOST_LINKS: u32 = 32;

/// An input that a terrain writes.
#[derive(Clone)]
pub(crate) struct Dependency<'a> {
    pub(crate) producer: &'a RecipeFile,
    /// As the reader's recipe spells it.
    pub(crate) path: String,
    source: SourceFile,
    place: Place,
}

impl Dependency<'_> {
    /// An error at the path in the reader's recipe.
    pub(crate) fn error(&self, message: String, help: &str) -> Diagnostic {
        self.source.locate(&self.place.error(message, help))
    }

    /// A warning at the path in the reader's recipe.
    pub(crate) fn warning(&self, message: String, help: &str) -> Diagnostic {
        self.source.locate(&self.place.warning(message, help))
    }
}

/// The inputs of `reader` that one of `recipes` writes, whether or not it has done so yet.
pub(crate) fn dependencies<'a>(
    project: &Project,
    recipes: &'a [RecipeFile],
    reader: &RecipeFile,
    parsed: &ParsedRecipe,
) -> Vec<Dependency<'a>> {
    let mut dependencies = Vec::new();
    for input in parsed.recipe.inputs() {
        let mut producers = BTreeSet::new();
        for path in reader.input_paths(input.path) {
            let path = destination(&path);
            if let Some(producer) = folder_owner(project, recipes, &path)
                && is_output(project, producer, reader, &path)
                && producers.insert(producer.index)
            {
                dependencies.push(Dependency {
                    producer,
                    path: input.path.into(),
                    source: parsed.source.clone(),
                    place: input.place.clone(),
                });
            }
        }
    }
    dependencies
}

/// The recipe whose folder holds a file. Letter case is ignored, as on Windows and macOS.
fn folder_owner<'a>(
    project: &Project,
    recipes: &'a [RecipeFile],
    file: &Path,
) -> Option<&'a RecipeFile> {
    let folder = PathBuf::from(lower_case(file.parent()?));
    let out = PathBuf::from(lower_case(&project.out));
    if !folder.starts_with(&out) {
        return None;
    }
    let name = files::name_below(&folder, &out);
    let has_name = |recipe: &&RecipeFile| recipe.name.to_lowercase() == name;
    recipes.iter().find(has_name)
}

/// Whether a file in a terrain's folder is that terrain's, and not one that the user keeps there.
fn is_output(project: &Project, owner: &RecipeFile, reader: &RecipeFile, file: &Path) -> bool {
    let folder = TerrainFolder::new(&project.out, &owner.name);
    let name = lower_case(Path::new(file.file_name().unwrap_or_default()));
    if !may_start_with(&name, &folder.stem.to_lowercase()) {
        return false;
    }
    if !file.exists() {
        return true;
    }
    match folder.own_files() {
        Some(listed) => listed.iter().any(|listed| listed.to_lowercase() == name),
        // Without a manifest to tell, waiting does no harm, but refusing a cycle would.
        None => owner.index != reader.index,
    }
}

/// A name with a `*` stands for sheets that are yet to be written.
fn may_start_with(name: &str, stem: &str) -> bool {
    match name.split_once('*') {
        Some((start, _)) => start.starts_with(stem) || stem.starts_with(start),
        None => name.starts_with(stem),
    }
}

fn lower_case(path: &Path) -> String {
    path.to_string_lossy().to_lowercase()
}

/// Where an absolute path leads, even through folders and links whose targets are yet to be made.
fn destination(path: &Path) -> PathBuf {
    if let Ok(existing) = dunce::canonicalize(path) {
        return existing;
    }
    let mut links_left = MOST_LINKS;
    let mut reached = PathBuf::new();
    follow(path, &mut reached, &mut links_left);
    reached
}

fn follow(path: &Path, reached: &mut PathBuf, links_left: &mut u32) {
    for component in path.components() {
        if component == Component::ParentDir {
            reached.pop();
            continue;
        }
        reached.push(component);
        if *links_left > 0
            && let Ok(target) = fs::read_link(&reached)
        {
            *links_left -= 1;
            reached.pop();
            follow(&target, reached, links_left);
        }
    }
}
