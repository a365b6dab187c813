//! From a recipe's text or path to a fitted terrain.

use std::io;
use std::path::{Path, PathBuf};

use orogen_bake::Inputs;
use orogen_build::{DEFAULT_CACHE_BYTES, Error, Event, Observer, identity, observed, sheets};
use orogen_recipe::{Diagnostic, Problem, Recipe, SourceFile, first_error};
use orogen_work::{CacheAccess, Cancel, DiskCache, Store};

use super::{Terrain, to_error};

/// How to make a [`Terrain`].
///
/// ```
/// let mut options = orogen::TerrainOptions::default();
/// options.seed = Some(7);
/// let recipe = "Grid(size: (64, 64), control: Random(points: (3, 3), range: (0, 9)), levels: 4)";
/// let terrain = options.parse(recipe)?;
/// assert_eq!(terrain.resolution(), [33, 33]);
/// # Ok::<(), orogen::Error>(())
/// ```
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct TerrainOptions<'a> {
    /// In place of the recipe's.
    pub seed: Option<u64>,
    /// A folder that keeps slow results for later runs, and is safe to delete. It may be a
    /// project's `.orogen-cache`. Without one, no file is written.
    pub cache: Option<PathBuf>,
    /// The bytes past which that folder loses what was used longest ago. The default is 1 GiB.
    pub cache_bytes: Option<u64>,
    /// Gets an [`Event::Task`] for each step of the work, and can cancel it.
    pub observer: Option<&'a dyn Observer>,
}

impl TerrainOptions<'_> {
    /// Reads a recipe and the files that it names, and does the work that needs the whole terrain.
    pub fn open(&self, path: impl AsRef<Path>) -> Result<Terrain, Error> {
        let path = path.as_ref();
        let bytes = std::fs::read(path).map_err(|error| {
            let message = format!("cannot read `{}`: {error}", path.display());
            Error::Failed(Diagnostic::error(message))
        })?;
        let beside = |input: &str| path.with_file_name(input.replace('\\', "/"));
        let read_beside = |input: &str| std::fs::read(beside(input));
        let source = SourceFile::new(path.display().to_string(), &bytes).resolve(|part| {
            let name = beside(part).display().to_string();
            Ok(SourceFile::new(name, &read_beside(part)?))
        });
        let folder = path.parent().unwrap_or(path);
        let list = |pattern: &str| sheets::matching(folder, pattern);
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        self.fit(&name, source, |recipe| {
            Inputs::gather_listed(recipe, list, read_beside)
        })
    }

    /// Takes the text of a recipe that names no files.
    pub fn parse(&self, recipe: &str) -> Result<Terrain, Error> {
        self.parse_with(recipe, |_| Err(io::ErrorKind::NotFound.into()))
    }

    /// Takes the text of a recipe. `read` gives each file that it names, by its path from the
    /// recipe's folder. A path with a `*` needs [`Self::open`].
    ///
    /// It is also asked for a height file's sidecars, and fails for those that do not exist.
    pub fn parse_with(
        &self,
        recipe: &str,
        read: impl Fn(&str) -> io::Result<Vec<u8>>,
    ) -> Result<Terrain, Error> {
        let source = SourceFile::new("recipe", recipe.as_bytes());
        let source = source.resolve(|part| Ok(SourceFile::new(part, &read(part)?)));
        self.fit("recipe", source, |recipe| Inputs::gather(recipe, read))
    }

    fn fit(
        &self,
        name: &str,
        source: SourceFile,
        gather: impl FnOnce(&Recipe) -> Result<Inputs, Problem>,
    ) -> Result<Terrain, Error> {
        let refuse = |diagnostics| Error::Failed(first_error(diagnostics));
        let (mut recipe, mut warnings) = source.recipe().map_err(refuse)?;
        if let Some(seed) = self.seed {
            recipe = recipe.with_seed(seed);
        }
        let inputs = gather(&recipe).map_err(|problem| to_error(&source, problem))?;

        let observer = self.observer.unwrap_or(&|_: Event| {});
        let is_cancelled = || observer.is_cancelled();
        let store = self.store();
        let evaluation = observed(name, &store, observer, Cancel::when(&is_cancelled));
        let fitted = orogen_bake::Terrain::new(&recipe, &inputs, &evaluation);
        let fitted = fitted.map_err(|error| to_error(&source, error))?;
        let doubts = fitted.warnings(&evaluation);
        let doubts = doubts.map_err(|error| to_error(&source, error))?;
        warnings.extend(doubts.iter().map(|doubt| source.locate(doubt)));
        store.prune(evaluation.cancel());
        Ok(Terrain {
            fitted: fitted.cached(&evaluation),
            outputs: Default::default(),
            store,
            source,
            warnings,
        })
    }

    fn store(&self) -> Store {
        let Some(folder) = &self.cache else {
            return Store::default();
        };
        let budget = self.cache_bytes.unwrap_or(DEFAULT_CACHE_BYTES);
        Store::default().over(DiskCache::new(
            folder,
            identity(),
            budget,
            CacheAccess::ReadWrite,
        ))
    }
}
