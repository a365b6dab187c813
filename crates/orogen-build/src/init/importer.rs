//! Keeps Godot's importer away from the asset folder.
//!
//! The add-on reads the files themselves. Importing them would only take minutes, and fill the
//! folder with files of Godot's.

use std::fs;
use std::path::{Path, PathBuf};

use orogen_recipe::Diagnostic;
use walkdir::{DirEntry, WalkDir};

use super::addon;
use super::write::create;
use crate::error::Error;
use crate::event::{Event, Observer};
use crate::files;

pub(super) const IGNORE: &str = ".gdignore";
/// The files in which a game names its resources as text.
const TEXT_EXTENSIONS: [&str; 5] = ["tscn", "tres", "gd", "cs", "godot"];

/// Hides the folder `out` below `root`, unless the game uses what Godot imports from there.
pub(super) fn hide(root: &Path, out: &str, observer: &dyn Observer) -> Result<(), Error> {
    let ignore = format!("{out}/{IGNORE}");
    if root.join(&ignore).exists() {
        return Ok(());
    }
    let warn = |message: String, help: String| {
        observer.event(Event::Diagnostic(
            Diagnostic::warning(message).with_help(help),
        ));
    };
    if let Some(user) = first_user(root, out) {
        let user = files::name_below(&user, root);
        warn(
            format!("Godot goes on importing `{out}`, since `{user}` uses a file there"),
            "the add-on works either way; once the game uses only that, run `orogen init` again"
                .into(),
        );
        return Ok(());
    }

    observer.event(create(root, &ignore, "")?);
    if files_in(&root.join(out)).any(|file| has_extension(&file, &["import"])) {
        warn(
            format!("Godot no longer imports `{out}`"),
            format!("if the game loads any of it without the add-on, delete `{ignore}`"),
        );
    }
    Ok(())
}

/// A scene or a script that names anything in `out` but a manifest.
fn first_user(root: &Path, out: &str) -> Option<PathBuf> {
    let own = root.join(addon::FOLDER);
    let folder = format!("{out}/");
    let is_user = |path: &PathBuf| {
        let bytes = fs::read(path).unwrap_or_default();
        let text = String::from_utf8_lossy(&bytes);
        let mut names = text.split(&folder).skip(1);
        names.any(|rest| {
            !rest
                .split(['"', '\'', '\n'])
                .next()
                .unwrap_or(rest)
                .ends_with(".json")
        })
    };
    files_in(root)
        .filter(|path| has_extension(path, &TEXT_EXTENSIONS) && !path.starts_with(&own))
        .find(is_user)
}

fn files_in(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let walk = WalkDir::new(folder).min_depth(1).sort_by_file_name();
    let shown = walk
        .into_iter()
        .filter_entry(|entry| !files::is_hidden(entry));
    shown.flatten().map(DirEntry::into_path)
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    (extensions.iter()).any(|extension| path.extension() == Some(extension.as_ref()))
}
