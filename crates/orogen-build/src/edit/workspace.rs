//! The recipes of a pipeline, with changes to their files that are not saved yet.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use orogen_recipe::edit::{Document, RecipeText};
use orogen_recipe::{Diagnostic, first_error};

use super::opened::Opened;
use crate::pipeline::RecipeFile;
use crate::project::Project;
use crate::recipe_text;
use crate::rewrite::Rewrite;

pub(super) struct Workspace<'a> {
    project: &'a Project,
    terrains: &'a [RecipeFile],
    /// By each file's [`identity`].
    changed: BTreeMap<PathBuf, Rewrite>,
}

impl<'a> Workspace<'a> {
    /// A save that comes after `opened` was read is not seen, and so is not written over.
    pub(super) fn starting_from(opened: &'a Opened) -> Self {
        let unchanged = |text: &RecipeText| {
            let rewrite = Rewrite {
                path: recipe_text::place(&opened.file, text),
                old: text.bytes.clone(),
                new: text.bytes.clone(),
            };
            (identity(&rewrite.path), rewrite)
        };
        Self {
            project: &opened.project,
            terrains: &opened.terrains,
            changed: opened.saved.files().iter().map(unchanged).collect(),
        }
    }

    pub(super) fn document(&self, terrain: &RecipeFile) -> Result<Document, Diagnostic> {
        recipe_text::read_with(self.project, terrain, |place| {
            match self.changed.get(&identity(place)) {
                Some(rewrite) => Ok(rewrite.new.clone()),
                None => recipe_text::read_recipe(place),
            }
        })
    }

    /// The terrains that have any of these files, as far as they can be read.
    pub(super) fn terrains_with(&self, shared: &[PathBuf]) -> Vec<(&'a RecipeFile, Document)> {
        self.terrains_where(|files| files.iter().any(|file| shared.contains(file)))
    }

    pub(super) fn terrains_without(&self, file: &PathBuf) -> Vec<(&'a RecipeFile, Document)> {
        self.terrains_where(|files| !files.contains(file))
    }

    fn terrains_where(&self, has: impl Fn(&[PathBuf]) -> bool) -> Vec<(&'a RecipeFile, Document)> {
        let read = |terrain| {
            let document = self.document(terrain).ok()?;
            let files = document
                .files()
                .iter()
                .map(|text| identity_of(terrain, text));
            has(&Vec::from_iter(files)).then_some((terrain, document))
        };
        self.terrains.iter().filter_map(read).collect()
    }

    pub(super) fn change(
        &mut self,
        terrain: &RecipeFile,
        change: impl FnOnce(&Document) -> Result<Document, Diagnostic>,
    ) -> Result<(), Diagnostic> {
        let old = self.document(terrain)?;
        let rewrites = recipe_text::rewrites(terrain, &old, &change(&old)?);
        rewrites.into_iter().for_each(|rewrite| self.note(rewrite));
        Ok(())
    }

    /// Changes each file of these terrains once. Their recipes need not be sound in between.
    pub(super) fn change_files(
        &mut self,
        terrains: &[(&RecipeFile, Document)],
        change: impl Fn(&mut RecipeText) -> Result<(), Diagnostic>,
    ) -> Result<(), Diagnostic> {
        let mut texts = BTreeMap::new();
        for (terrain, document) in terrains {
            for text in document.files() {
                texts.insert(identity_of(terrain, text), (terrain, text));
            }
        }
        for (terrain, old) in texts.into_values() {
            let mut new = old.clone();
            change(&mut new)?;
            self.note(Rewrite {
                path: recipe_text::place(terrain, old),
                old: old.bytes.clone(),
                new: new.bytes,
            });
        }
        Ok(())
    }

    fn note(&mut self, rewrite: Rewrite) {
        let new = rewrite.new.clone();
        let entry = self.changed.entry(identity(&rewrite.path));
        entry.or_insert(rewrite).new = new;
    }

    /// What to write, unless that would leave `edited` invalid, or another terrain that was valid.
    pub(super) fn into_rewrites(mut self, edited: &RecipeFile) -> Result<Vec<Rewrite>, Diagnostic> {
        self.changed.retain(|_, rewrite| rewrite.old != rewrite.new);
        let validate = |document: Document| document.source().recipe().map_err(first_error);
        validate(self.document(edited)?)?;
        let saved = Self {
            changed: BTreeMap::new(),
            ..self
        };
        let written = Vec::from_iter(self.changed.keys().cloned());
        for (other, before) in saved.terrains_with(&written) {
            if other.name != edited.name
                && let Err(mut error) = self.document(other).and_then(validate)
                && validate(before).is_ok()
            {
                error.message = format!("in the terrain `{}`, {}", other.name, error.message);
                return Err(error);
            }
        }
        Ok(self.changed.into_values().collect())
    }
}

/// One path for a file, however recipes reach it.
fn identity(place: &Path) -> PathBuf {
    dunce::canonicalize(place).unwrap_or_else(|_| place.into())
}

pub(super) fn identity_of(terrain: &RecipeFile, text: &RecipeText) -> PathBuf {
    identity(&recipe_text::place(terrain, text))
}
