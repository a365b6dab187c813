//! What `init` does for a Godot project beyond its pipeline folder.

use std::fs;
use std::path::Path;

use orogen_recipe::Diagnostic;

use super::addon::{self, Addon};
use super::write::{create, save};
use super::{importer, project_godot};
use crate::error::Error;
use crate::event::{Event, Observer};
use crate::files;
use crate::project::Folders;

/// Returns the next step in Godot, if the add-on is there to take it.
pub(super) fn set_up(
    root: &Path,
    addon: &Addon,
    observer: &dyn Observer,
) -> Result<Option<String>, Error> {
    // Godot would import the recipes' inputs, and take tables for translations.
    observer.event(create(root, &format!("pipeline/{}", importer::IGNORE), "")?);
    let settings = match read_settings(root) {
        Ok(settings) => settings,
        Err(warning) => {
            observer.event(Event::Diagnostic(warning));
            return Ok(None);
        }
    };

    addon::install(root, addon, observer)?;
    let enabled = project_godot::with_plugin(&settings);
    if enabled != settings {
        let file = project_godot::FILE.to_string();
        save(root, &file, enabled.as_bytes())?;
        observer.event(Event::Wrote { file });
    }
    let Some(out) = asset_folder(root) else {
        return Ok(None);
    };
    importer::hide(root, &out, observer)?;
    Ok(Some(format!(
        "in Godot, add an OrogenTerrain to a 3D scene, and choose `res://{out}/valley/valley.json` \
         as its Manifest; add an OrogenWalker to walk on it"
    )))
}

/// The text of `project.godot`, or why there will be no add-on.
fn read_settings(root: &Path) -> Result<String, Diagnostic> {
    let refusal = |reason: String, help: &str| {
        Diagnostic::warning(format!("wrote no add-on, since {reason}")).with_help(help)
    };
    let file = project_godot::FILE;
    match fs::read_to_string(root.join(file)) {
        Ok(text) if project_godot::is_of_godot_3(&text) => Err(refusal(
            "this project is of Godot 3".into(),
            "convert it to Godot 4.5 or later, and run `orogen init` again",
        )),
        Ok(text) => Ok(text),
        Err(error) => Err(refusal(
            format!("`{file}` cannot be read: {error}"),
            "run `orogen init` in the folder of a Godot project",
        )),
    }
}

/// The asset folder that the settings name, if it lies below `root`.
fn asset_folder(root: &Path) -> Option<String> {
    let root = dunce::canonicalize(root).ok()?;
    let folders = Folders {
        pipeline: Some(root.join("pipeline")),
        ..Folders::default()
    };
    let out = folders.project().ok()?.out;
    (out.starts_with(&root) && out != root).then(|| files::name_below(&out, &root))
}
