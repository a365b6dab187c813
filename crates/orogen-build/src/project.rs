//! Which folders a command works in.

use std::path::{Component, Path, PathBuf};

use orogen_recipe::limits::RECIPE_BYTES;
use orogen_recipe::{Diagnostic, Settings, SourceFile};

use crate::error::Error;
use crate::files;

pub(crate) const SETTINGS: &str = "orogen.ron";
/// The size of a cache folder, unless `orogen.ron` gives another.
pub const DEFAULT_CACHE_BYTES: u64 = 1 << 30;

/// The folders to use. Each that is `None` comes from `orogen.ron` or takes its default under the
/// project's root, the nearest folder at or above the current one that has a `pipeline` folder.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Folders {
    /// The recipes. The default is `pipeline`.
    pub pipeline: Option<PathBuf>,
    /// The asset folder. The default is `assets/terrain`.
    pub out: Option<PathBuf>,
    /// What saves time and is safe to delete. The default is `.orogen-cache`.
    pub cache: Option<PathBuf>,
}

/// The folders, as absolute paths.
#[derive(Clone, Debug)]
pub(crate) struct Project {
    pub(crate) pipeline: PathBuf,
    pub(crate) out: PathBuf,
    pub(crate) cache: PathBuf,
    /// Past this many bytes, the cache's entries that were used longest ago are removed.
    pub(crate) cache_bytes: u64,
    /// Whether the project itself pairs the pipeline with the asset folder, so neither is mistyped.
    pub(crate) is_paired: bool,
    here: PathBuf,
}

impl Folders {
    /// The project, as if it had no settings, whether or not its pipeline folder exists.
    pub(crate) fn anywhere(&self) -> Result<Project, Error> {
        let here = std::env::current_dir().and_then(dunce::canonicalize);
        let here = here
            .map_err(|error| Error::failed(format!("cannot find the current folder: {error}")))?;
        let has_pipeline = |folder: &&Path| folder.join("pipeline").is_dir();
        let root = here.ancestors().find(has_pipeline).unwrap_or(&here);
        let choose = |given: &Option<PathBuf>, default: &str| match given {
            Some(given) => resolve(&here.join(given)),
            None => resolve(&root.join(default)),
        };
        Ok(Project {
            pipeline: choose(&self.pipeline, "pipeline"),
            out: choose(&self.out, "assets/terrain"),
            cache: choose(&self.cache, ".orogen-cache"),
            cache_bytes: DEFAULT_CACHE_BYTES,
            is_paired: self.pipeline.is_none() && self.out.is_none(),
            here: here.clone(),
        })
    }

    /// The project, as if it had no settings.
    pub(crate) fn locate(&self) -> Result<Project, Error> {
        let project = self.anywhere()?;
        if !project.pipeline.is_dir() {
            let pipeline = project.show(&project.pipeline);
            return Err(Error::usage(
                format!("there is no pipeline folder `{pipeline}`"),
                "run this inside the project, or name the folder of recipes with `--pipeline`",
            ));
        }
        Ok(project)
    }

    /// The project, as if it had no settings while those cannot be used.
    pub(crate) fn project_or_defaults(&self) -> Result<Project, Error> {
        self.project().or_else(|_| self.locate())
    }

    pub(crate) fn project(&self) -> Result<Project, Error> {
        let mut project = self.locate()?;
        let settings = project.settings().map_err(Error::Failed)?;
        let configured = |path: String| resolve(&project.pipeline.join(files::portable(&path)));
        if self.out.is_none()
            && let Some(out) = settings.out
        {
            project.out = configured(out);
            project.is_paired = true;
        }
        if self.cache.is_none()
            && let Some(cache) = settings.cache
        {
            project.cache = configured(cache);
        }
        if let Some(mebibytes) = settings.cache_mib {
            project.cache_bytes = u64::from(mebibytes) << 20;
        }
        Ok(project)
    }
}

impl Project {
    /// A path as the user would name it.
    pub(crate) fn show(&self, path: &Path) -> String {
        match path.strip_prefix(&self.here) {
            Ok(below) if path != self.here => below.display().to_string(),
            _ => path.display().to_string(),
        }
    }

    /// The error for an action on a file that failed.
    pub(crate) fn cannot(
        &self,
        action: &str,
        path: &Path,
        error: impl std::fmt::Display,
    ) -> Diagnostic {
        Diagnostic::error(format!("cannot {action} `{}`: {error}", self.show(path)))
    }

    pub(crate) fn source(&self, path: &Path) -> Result<SourceFile, Diagnostic> {
        let bytes =
            files::read(path, RECIPE_BYTES).map_err(|error| self.cannot("read", path, error))?;
        Ok(SourceFile::new(self.show(path), &bytes))
    }

    pub(crate) fn settings_path(&self) -> PathBuf {
        self.pipeline.join(SETTINGS)
    }

    fn settings(&self) -> Result<Settings, Diagnostic> {
        let path = self.settings_path();
        if path.exists() {
            self.source(&path)?.settings()
        } else {
            Ok(Settings::default())
        }
    }
}

/// One spelling for an absolute path, whether or not it exists yet.
fn resolve(path: &Path) -> PathBuf {
    let mut resolved = PathBuf::new();
    for component in path.components() {
        match component {
            Component::ParentDir => {
                resolved.pop();
            }
            Component::Normal(name) => {
                resolved.push(name);
                resolved = dunce::canonicalize(&resolved).unwrap_or(resolved);
            }
            Component::Prefix(_) | Component::RootDir | Component::CurDir => {
                resolved.push(component)
            }
        }
    }
    resolved
}
