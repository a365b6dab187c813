//! Orogen's files, judged by readers that share no code with it.

use std::path::Path;

use anyhow::Result;
use walkdir::WalkDir;
use xshell::{Shell, cmd};

use crate::{real, workspace};

const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };
/// The folder of reference recipes that use `extends`.
const AWAITED: &str = "team";

pub(crate) fn run(shell: &Shell, real_files: Option<&Path>) -> Result<()> {
    let orogen = workspace::binary(shell)?;
    install_readers(shell)?;
    check_pipeline(shell, &orogen, Path::new("pipeline"), &[])?;
    check_pipeline(shell, &orogen, Path::new("fixtures/recipes"), &[])?;
    if let Some(folder) = real_files {
        let folder = std::path::absolute(folder)?;
        real::check(shell, &orogen, &folder)?;
        let recipes = folder.join("../recipes");
        check_pipeline(shell, &orogen, &recipes, &supported_names(&recipes)?)?;
    } else {
        println!("No folder of real files was given, so the readers are not tried on them.");
    }
    cmd!(shell, "node conformance/random.js {orogen} 600").run()?;
    let screenshots = shell.create_dir("target/screenshots")?;
    cmd!(shell, "node conformance/live.js {orogen} {screenshots}").run()?;
    Ok(())
}

fn install_readers(shell: &Shell) -> Result<()> {
    let _inside = shell.push_dir("conformance");
    cmd!(shell, "{NPM} ci --no-audit --no-fund --ignore-scripts").run()?;
    Ok(())
}

/// The terrains in a folder of recipes, apart from those in [`AWAITED`].
fn supported_names(pipeline: &Path) -> Result<Vec<String>> {
    let mut names = Vec::new();
    for entry in WalkDir::new(pipeline).sort_by_file_name() {
        let path = entry?.into_path();
        let below = path.strip_prefix(pipeline)?;
        if below.extension() != Some("ron".as_ref()) {
            continue;
        }
        if below.starts_with(AWAITED) {
            println!(
                "{} is not built: recipes cannot extend others yet.",
                below.display()
            );
        } else {
            names.push(
                below
                    .with_extension("")
                    .to_string_lossy()
                    .replace('\\', "/"),
            );
        }
    }
    Ok(names)
}

/// Builds the terrains of these `names`, or all if there are none, and reads their files.
fn check_pipeline(shell: &Shell, orogen: &Path, pipeline: &Path, names: &[String]) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let out = scratch.path().join("out");
    cmd!(shell, "{orogen} build --pipeline {pipeline} --out {out}")
        .arg("--cache")
        .arg(scratch.path().join("cache"))
        .args(names)
        .run()?;
    cmd!(shell, "node conformance/assets.js {out}").run()?;
    Ok(())
}
