//! The manual's pictures, drawn from the project's recipes and stored as small JPEG files.
//!
//! `docs/images/pictures.ron` lists them. Beside it a record holds what each was drawn from, so
//! that a test can tell when one no longer shows its recipe.

mod heights;
mod list;
mod panel;
mod record;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

use self::list::{Picture, View};
use self::panel::Panel;
use self::record::Record;
use crate::{tools, workspace};

/// Draws the pictures with these names, or without any, all of them.
pub(crate) fn run(shell: &Shell, orogen: Option<PathBuf>, names: &[String]) -> Result<()> {
    let pictures = list::read()?;
    let chosen = choose(&pictures, names)?;
    let orogen = workspace::given_or_built_binary(shell, orogen)?;
    let mut record = Record::read()?;
    record.keep_only(&pictures);
    let mut hashes = heights::Hashes::default();
    for picture in chosen {
        draw(shell, &orogen, picture)?;
        record.set(picture, &mut hashes)?;
        record.write()?;
    }
    Ok(())
}

fn choose<'a>(pictures: &'a [Picture], names: &[String]) -> Result<Vec<&'a Picture>> {
    for name in names {
        let is_listed = pictures.iter().any(|picture| picture.name == *name);
        ensure!(is_listed, "{} has no picture `{name}`", list::FILE);
    }
    let is_chosen = |picture: &&Picture| names.is_empty() || names.contains(&picture.name);
    Ok(pictures.iter().filter(is_chosen).collect())
}

fn draw(shell: &Shell, orogen: &Path, picture: &Picture) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let file = scratch.path().join("panel.png");
    let mut panels = Vec::new();
    for recipe in &picture.recipes {
        match &picture.view {
            View::Preview(flags) => preview(shell, orogen, recipe, flags, &file)?,
            View::Editor { select } => show_editor(shell, orogen, recipe, select, &file)?,
        }
        panels.push(Panel::read(&shell.read_binary_file(&file)?)?);
    }
    panel::save(&panels, &picture.path())
}

fn preview(shell: &Shell, orogen: &Path, recipe: &str, flags: &str, file: &Path) -> Result<()> {
    let flags = flags.split_whitespace();
    cmd!(shell, "{orogen} preview {recipe} {flags...} -o {file}")
        .ignore_stdout()
        .run()?;
    Ok(())
}

fn show_editor(shell: &Shell, orogen: &Path, recipe: &str, thing: &str, file: &Path) -> Result<()> {
    if !shell.path_exists("conformance/node_modules") {
        tools::npm(shell, Path::new("conformance"))?;
    }
    let script = "conformance/portrait.js";
    cmd!(shell, "node {script} {orogen} {recipe} {thing} {file}").run()?;
    Ok(())
}
