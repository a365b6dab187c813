//! The recipes that need rewriting, and which of them must be rewritten together.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use orogen_recipe::edit::Document;
use orogen_recipe::{Diagnostic, Migration, MigrationNote};

use crate::pipeline::RecipeFile;
use crate::project::Project;
use crate::recipe_text;
use crate::rewrite::Rewrite;

pub(super) struct Outdated<'a>(Vec<OutdatedRecipe<'a>>);

struct OutdatedRecipe<'a> {
    file: &'a RecipeFile,
    old: Document,
    new: Result<Migration, Diagnostic>,
    /// The files that change, or all its files if that is not known.
    paths: BTreeSet<PathBuf>,
}

/// Recipes that share files. A variant would change its meaning if only its base were rewritten.
#[derive(Default)]
pub(super) struct RecipeGroup<'a> {
    pub(super) terrains: BTreeSet<&'a str>,
    pub(super) rewrites: Vec<Rewrite>,
    pub(super) notes: BTreeSet<MigrationNote>,
}

impl<'a> Outdated<'a> {
    /// A recipe that cannot be read is left to report that when it is parsed.
    pub(super) fn find(project: &Project, recipes: &'a [RecipeFile]) -> Self {
        let if_outdated = |file| {
            let old = recipe_text::read(project, file).ok()?;
            let is_outdated = old.source().needs_migration();
            is_outdated.then(|| OutdatedRecipe::new(file, old))
        };
        Self(recipes.iter().filter_map(if_outdated).collect())
    }

    /// The group of an outdated recipe. It fails if any of its members cannot be rewritten.
    pub(super) fn group_of(
        &self,
        file: &RecipeFile,
    ) -> Result<Option<RecipeGroup<'a>>, Diagnostic> {
        let is_first = |recipe: &&OutdatedRecipe| recipe.file.index == file.index;
        let (mut joining, mut others): (Vec<_>, Vec<_>) = self.0.iter().partition(is_first);
        let mut group = RecipeGroup::default();
        let mut rewrites = BTreeMap::new();
        while let Some(recipe) = joining.pop() {
            let new = recipe.new.as_ref().map_err(Diagnostic::clone)?;
            for rewrite in recipe_text::rewrites(recipe.file, &recipe.old, &new.document) {
                rewrites.insert(canonical(rewrite.path.clone()), rewrite);
            }
            group.terrains.insert(&recipe.file.name);
            group.notes.extend(new.notes.iter().cloned());
            joining.extend(others.extract_if(.., |other| !other.paths.is_disjoint(&recipe.paths)));
        }
        group.rewrites.extend(rewrites.into_values());
        Ok((!group.terrains.is_empty()).then_some(group))
    }

    pub(super) fn remove(&mut self, group: &RecipeGroup) {
        let is_member = |recipe: &OutdatedRecipe| group.terrains.contains(&*recipe.file.name);
        self.0.retain(|recipe| !is_member(recipe));
    }
}

impl<'a> OutdatedRecipe<'a> {
    fn new(file: &'a RecipeFile, old: Document) -> Self {
        let new = orogen_recipe::migrate(&old);
        let kept = new.as_ref().map_or(&[][..], |new| new.document.files());
        let changing = old.files().iter().filter(|text| !kept.contains(text));
        let paths = changing.map(|text| canonical(recipe_text::place(file, text)));
        Self {
            file,
            paths: paths.collect(),
            old,
            new,
        }
    }
}

/// Two recipes may reach one file by different paths.
fn canonical(path: PathBuf) -> PathBuf {
    dunce::canonicalize(&path).unwrap_or(path)
}
