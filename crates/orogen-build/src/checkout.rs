//! A project's recipes and inputs as a Git revision has them.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use orogen_bake::Inputs;
use orogen_recipe::limits::{INPUT_BYTES, RECIPE_BYTES};
use orogen_recipe::{Diagnostic, SourceFile};

use crate::error::{Error, TerrainError};
use crate::event::{Event, Observer};
use crate::git::GitRevision;
use crate::load::LoadedRecipe;
use crate::project::Project;
use crate::{files, pipeline, sheets};

pub(crate) struct Checkout<'a> {
    project: &'a Project,
    revision: GitRevision,
    observer: &'a dyn Observer,
    /// The files that Git does not keep, and that have been warned of.
    unversioned: RefCell<BTreeSet<PathBuf>>,
}

impl<'a> Checkout<'a> {
    pub(crate) fn open(
        project: &'a Project,
        revision: &str,
        observer: &'a dyn Observer,
    ) -> Result<Self, Error> {
        Ok(Self {
            project,
            revision: GitRevision::open(&project.pipeline, revision)?,
            observer,
            unversioned: RefCell::default(),
        })
    }

    /// The name and path of each recipe or part in the pipeline folder.
    pub(crate) fn recipe_files(&self) -> Result<Vec<(String, PathBuf)>, Error> {
        let project = self.project;
        let listed = self.revision.files_below(&project.pipeline);
        let listed = listed
            .map_err(|error| Error::Failed(project.cannot("list", &project.pipeline, error)))?;
        let ours = [&project.out, &project.cache, &project.settings_path()];
        let mut recipes = Vec::new();
        for file in listed {
            let path = project.pipeline.join(&file);
            let is_hidden = file.split('/').any(|name| name.starts_with('.'));
            let mut inside = path
                .ancestors()
                .take_while(|&above| above != project.pipeline);
            let is_ours = inside.any(|above| ours.iter().any(|ours| *ours == above));
            if pipeline::has_recipe_extension(&path) && !is_hidden && !is_ours {
                let name = files::name_below(&path.with_extension(""), &project.pipeline);
                recipes.push((name, path));
            }
        }
        Ok(recipes)
    }

    /// The recipe at `path` by itself, or `None` if there was no such file or it was a part.
    pub(crate) fn source(&self, path: &Path) -> Result<Option<SourceFile>, Diagnostic> {
        match self.revision.read(path, RECIPE_BYTES) {
            Ok(bytes) => Ok(Some(self.named(path, &bytes)).filter(|source| !source.is_part())),
            Err(error) if files::is_absence(&error) => Ok(None),
            Err(error) => Err(self.project.cannot("read the old", path, error)),
        }
    }

    /// The recipe that [`Self::source`] gave for `path`, with its parts and inputs.
    pub(crate) fn load(
        &self,
        path: &Path,
        source: SourceFile,
    ) -> Result<LoadedRecipe, TerrainError> {
        let folder = path.parent().unwrap_or(path);
        let source = source.resolve(|part| {
            let path = folder.join(files::portable(part));
            Ok(self.named(&path, &self.read(&path, RECIPE_BYTES)?))
        });
        let (recipe, warnings) = source.recipe().map_err(TerrainError::Failed)?;
        let list = |pattern: &str| self.sheets(folder, pattern);
        let read = |input: &str| self.read(&folder.join(files::portable(input)), INPUT_BYTES);
        let inputs = Inputs::gather_listed(&recipe, list, read)
            .map_err(|problem| source.locate(&problem))?;
        Ok(LoadedRecipe {
            source,
            recipe: Arc::new(recipe),
            inputs: Arc::new(inputs),
            warnings,
        })
    }

    /// Messages show it as Git would: `HEAD:pipeline/pass.ron`.
    fn named(&self, path: &Path, bytes: &[u8]) -> SourceFile {
        let path = self.revision.destination(path).unwrap_or(path.into());
        let name = format!("{}:{}", self.revision.name, self.project.show(&path));
        SourceFile::new(name, bytes)
    }

    /// A file of the revision. One that Git does not keep is read as it is now.
    fn read(&self, path: &Path, limit: u64) -> io::Result<Vec<u8>> {
        let Some(path) = self.revision.unversioned(path)? else {
            return self.revision.read(path, limit);
        };
        let bytes = files::read(&path, limit)?;
        let shown = self.project.show(&path);
        if self.unversioned.borrow_mut().insert(path) {
            let message = format!("Git does not keep `{shown}`, so a change to it goes unseen");
            self.observer
                .event(Event::Diagnostic(Diagnostic::warning(message)));
        }
        Ok(bytes)
    }

    fn sheets(&self, folder: &Path, pattern: &str) -> io::Result<Vec<String>> {
        let portable = pattern.replace('\\', "/");
        let (start, rest) = sheets::split(&portable);
        let mut found = BTreeSet::new();
        for file in self.revision.files_below(&folder.join(start))? {
            if sheets::is_match(rest, &file) {
                found.insert(format!("{start}{file}"));
            }
        }
        for sheet in sheets::matching(folder, pattern)? {
            if self.revision.unversioned(&folder.join(&sheet))?.is_some() {
                found.insert(sheet);
            }
        }
        Ok(Vec::from_iter(found))
    }
}
