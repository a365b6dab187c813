//! Writing edits, and taking them back.

use std::path::Path;
use std::sync::Mutex;

use orogen_recipe::Diagnostic;
use orogen_recipe::edit::{Node, PathSegment, RecipeText};
use orogen_work::sync::locked;
use serde::Serialize;

use super::error::EditError;
use super::history::{History, UndoDirection};
use super::opened::Opened;
use super::refactor::{self, Consequences};
use super::request::{Action, Caption, Edit};
use super::workspace::Workspace;
use crate::project::{Folders, Project};
use crate::rewrite::{Rewrite, RewriteError, RewriteErrorKind, rewrite};
use crate::{pipeline, recipe_text};

/// Changes the recipes of one pipeline, one edit at a time.
#[derive(Debug)]
pub struct Editor {
    folders: Folders,
    /// Its lock is held from reading a recipe until it is written.
    history: Mutex<History>,
}

/// A terrain's recipe as it is saved.
#[derive(Clone, Debug, Serialize)]
pub struct SavedRecipe {
    /// A hash of all its files, which the next edit must give.
    pub version: String,
    /// The recipe with all that it inherits.
    pub root: Node,
    /// Whether its files are as an edit, an undo or a redo left them.
    pub is_saved_here: bool,
    /// The edit that can be undone.
    pub undo: Option<Caption>,
    /// The edit that can be redone.
    pub redo: Option<Caption>,
    /// The files that this request wrote, as messages show them.
    pub files: Vec<String>,
}

impl Editor {
    /// An editor with nothing to undo.
    pub fn new(folders: Folders) -> Self {
        Self {
            folders,
            history: Mutex::default(),
        }
    }

    /// A terrain's recipe. It needs sound syntax, but need not be valid.
    pub fn outline(&self, terrain: &str) -> Result<SavedRecipe, EditError> {
        let history = locked(&self.history);
        let opened = Opened::new(&self.folders, terrain)?;
        Ok(outline(&opened, &history, &[]))
    }

    /// Saves an edit as one step to undo.
    pub fn apply(&self, edit: &Edit) -> Result<SavedRecipe, EditError> {
        let mut history = locked(&self.history);
        let opened = Opened::new(&self.folders, &edit.terrain)?;
        opened.check_version(&edit.version)?;
        let rewrites = rewrites_for(&opened, &edit.action).map_err(EditError::Invalid)?;
        if !rewrites.is_empty() {
            write(&opened.project, &rewrites, "make this edit to")?;
            history.record(&edit.terrain, &edit.caption, &rewrites);
        }
        self.conclude(&edit.terrain, &mut history, &rewrites)
    }

    /// What else would go with an item, if the recipe is still at `version`.
    pub fn consequences(
        &self,
        terrain: &str,
        version: &str,
        path: &[PathSegment],
    ) -> Result<Consequences, EditError> {
        let opened = Opened::new(&self.folders, terrain)?;
        opened.check_version(version)?;
        let mut workspace = Workspace::starting_from(&opened);
        refactor::delete(&mut workspace, &opened.file, path, None).map_err(EditError::Invalid)
    }

    /// Takes back a terrain's last edit, if its files are still as that left them.
    pub fn undo(&self, terrain: &str) -> Result<SavedRecipe, EditError> {
        self.step(terrain, UndoDirection::Undo)
    }

    /// Makes the edit again that was last undone, if its files are still as that left them.
    pub fn redo(&self, terrain: &str) -> Result<SavedRecipe, EditError> {
        self.step(terrain, UndoDirection::Redo)
    }

    fn step(&self, terrain: &str, direction: UndoDirection) -> Result<SavedRecipe, EditError> {
        let mut history = locked(&self.history);
        let project = Opened::new(&self.folders, terrain)?.project;
        let verb = direction.verb();
        let Some(step) = history.next(terrain, direction) else {
            let message = format!("there is nothing to {verb}");
            return Err(EditError::Stale(Diagnostic::error(message)));
        };
        let rewrites = step.rewrites.clone();
        let action = format!("{verb} “{}” in", step.caption.label);
        write(&project, &rewrites, &action)?;
        history.turn(terrain, direction);
        self.conclude(terrain, &mut history, &rewrites)
    }

    fn conclude(
        &self,
        terrain: &str,
        history: &mut History,
        written: &[Rewrite],
    ) -> Result<SavedRecipe, EditError> {
        let opened = Opened::new(&self.folders, terrain)?;
        history
            .last_versions
            .insert(terrain.into(), opened.version());
        Ok(outline(&opened, history, written))
    }
}

fn rewrites_for(opened: &Opened, action: &Action) -> Result<Vec<Rewrite>, Diagnostic> {
    let terrain = &opened.file;
    let mut workspace = Workspace::starting_from(opened);
    match action {
        Action::Change(changes) => workspace.change(terrain, |it| it.changed(changes))?,
        Action::Rename { path, name } => refactor::rename(&mut workspace, terrain, path, name)?,
        Action::Delete { path, instead } => {
            refactor::delete(&mut workspace, terrain, path, instead.as_deref())?;
        }
    }
    workspace.into_rewrites(terrain)
}

fn outline(opened: &Opened, history: &History, written: &[Rewrite]) -> SavedRecipe {
    let Opened { project, file, .. } = opened;
    let is_writable = |text: &RecipeText| is_in_pipeline(project, &recipe_text::place(file, text));
    let caption = |direction| Some(history.next(&file.name, direction)?.caption.clone());
    let name = |rewrite: &Rewrite| project.show(&rewrite.path);
    let version = opened.version();
    SavedRecipe {
        is_saved_here: history.last_versions.get(&file.name) == Some(&version),
        version,
        root: opened.saved.outline(is_writable),
        undo: caption(UndoDirection::Undo),
        redo: caption(UndoDirection::Redo),
        files: written.iter().map(name).collect(),
    }
}

/// `action` stands between "cannot" and a file's name if it fails.
fn write(project: &Project, rewrites: &[Rewrite], action: &str) -> Result<(), EditError> {
    for Rewrite { path, .. } in rewrites {
        if path.exists() && !is_in_pipeline(project, path) {
            let error = project.cannot(action, path, "it is no `.ron` file of the pipeline folder");
            return Err(EditError::Forbidden(
                error.with_help("change it in a text editor"),
            ));
        }
    }
    rewrite(rewrites).map_err(|RewriteError { path, cause }| {
        let error = project.cannot(action, &path, &cause);
        match cause {
            RewriteErrorKind::SavedMeanwhile => EditError::Stale(error),
            RewriteErrorKind::ReadOnly => EditError::Forbidden(error),
            RewriteErrorKind::Failed(_) => EditError::Failed(error),
        }
    })
}

/// Whether a path leads to a `.ron` file in the pipeline folder, once its links are followed.
fn is_in_pipeline(project: &Project, path: &Path) -> bool {
    dunce::canonicalize(path).is_ok_and(|real| {
        real.starts_with(&project.pipeline) && pipeline::has_recipe_extension(&real)
    })
}
