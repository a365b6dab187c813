//! Whether a terrain's outputs are current, and why not. A survey writes nothing.

use orogen_bake::{Change, Failure, GENERATOR, Inputs, Sources};
use orogen_recipe::{Diagnostic, Recipe, Severity, Source};
use rayon::prelude::*;

use crate::ledger::Condition;
use crate::manifest::{Found, Home, Manifest};
use crate::pipeline::{self, RecipeFile};
use crate::project::Project;
use crate::session::Session;
use crate::{Error, Folders, Mode, Reason};

/// A valid recipe with its inputs.
pub(crate) struct Loaded {
    pub(crate) source: Source,
    pub(crate) recipe: Recipe,
    pub(crate) inputs: Inputs,
    pub(crate) warnings: Vec<Diagnostic>,
}

impl Loaded {
    /// The error for work that writes nothing, and so can only be refused or cancelled.
    pub(crate) fn error(&self, failure: Failure) -> Error {
        match failure {
            Failure::Recipe(problem) => Error::Failed(self.source.locate(&problem)),
            Failure::Sink(_) | Failure::Cancelled => Error::Cancelled,
        }
    }
}

pub(crate) struct Survey {
    pub(crate) loaded: Loaded,
    pub(crate) sources: Sources,
    pub(crate) manifest: Option<Box<Manifest>>,
    /// Empty if the terrain is current.
    pub(crate) reasons: Vec<Reason>,
}

impl Survey {
    pub(crate) fn cache<'a>(&self, session: &'a Session) -> crate::cache::FolderCache<'a> {
        crate::cache::FolderCache {
            folder: &session.project.cache,
            cancel: orogen_bake::Cancel::when(&session.is_cancelled),
            is_forced: self.reasons.contains(&Reason::Forced),
        }
    }
}

pub(crate) fn load(project: &Project, file: &RecipeFile) -> Result<Loaded, Vec<Diagnostic>> {
    if let Some(twin) = &file.twin {
        let message = format!(
            "`{}` and `{}` differ only in letter case",
            project.show(&file.path),
            project.show(twin)
        );
        return Err(vec![Diagnostic::error(message).with_help(
            "rename one: on Windows and macOS they would share their outputs",
        )]);
    }
    let source = project.source(&file.path).map_err(|error| vec![error])?;
    let (recipe, warnings) = source.recipe()?;
    let inputs = Inputs::gather(&recipe, |path| file.read_input(path))
        .map_err(|problem| vec![source.locate(&problem)])?;
    Ok(Loaded {
        source,
        recipe,
        inputs,
        warnings,
    })
}

/// Loads the one recipe that a word names. Of several errors it gives the first.
pub(crate) fn load_one(
    folders: &Folders,
    word: &str,
) -> Result<(Project, RecipeFile, Loaded), Error> {
    let (project, file) = pipeline::one(folders, word)?;
    let loaded = load(&project, &file).map_err(|mut found| {
        found.sort_by_key(|diagnostic| diagnostic.severity != Severity::Error);
        Error::Failed(found.remove(0))
    })?;
    Ok((project, file, loaded))
}

pub(crate) fn survey(
    session: &Session,
    file: &RecipeFile,
    mode: Mode,
) -> Result<Survey, Vec<Diagnostic>> {
    let loaded = load(&session.project, file)?;
    let sources = Sources::new(&loaded.recipe, &loaded.inputs);
    let home = Home::new(&session.project.out, &file.name);
    let (mut reasons, manifest) = match home.manifest() {
        Found::Nothing => (vec![Reason::New], None),
        Found::Damaged => (vec![Reason::Damaged(home.manifest_name())], None),
        Found::Newer(format) => {
            let cause = format!("a newer Orogen wrote it, in format {format}");
            let error =
                session
                    .project
                    .cannot("read", &home.folder.join(home.manifest_name()), cause);
            return Err(vec![error.with_help("upgrade Orogen")]);
        }
        Found::Whole(manifest) => (
            compare(session, &file.name, &sources, &manifest),
            Some(manifest),
        ),
    };
    if mode == Mode::Force {
        reasons.insert(0, Reason::Forced);
    }
    Ok(Survey {
        loaded,
        sources,
        manifest,
        reasons,
    })
}

fn compare(
    session: &Session,
    terrain: &str,
    sources: &Sources,
    manifest: &Manifest,
) -> Vec<Reason> {
    if manifest.generator != GENERATOR {
        return vec![Reason::Generator(manifest.generator.clone())];
    }
    let changes = sources
        .changes(&manifest.sources)
        .map(|change| match change {
            Change::Field(field) => Reason::Field(field.into()),
            Change::Input(path) => Reason::Input(path.into()),
        });
    let home = Home::new(&session.project.out, terrain);
    let faults = manifest.files.par_iter().filter_map(|file| {
        match session.ledger.examine(terrain, &home, file) {
            Condition::Intact => None,
            Condition::Missing => Some(Reason::Missing(file.name.clone())),
            Condition::Damaged => Some(Reason::Damaged(file.name.clone())),
        }
    });
    changes.chain(faults.collect::<Vec<_>>()).collect()
}
