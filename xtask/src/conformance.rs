//! Orogen's files, judged by readers that share no code with it.

use std::path::{Path, PathBuf};

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::{real, tools, workspace};

/// They drive the live view's panels, its picture and its editor.
const BROWSER_TESTS: [&str; 3] = ["live.js", "seeing.js", "editing.js"];

pub(crate) fn run(
    shell: &Shell,
    orogen: Option<PathBuf>,
    real_files: Option<&Path>,
    seeds: u32,
) -> Result<()> {
    let orogen = workspace::given_or_built_binary(shell, orogen)?;
    tools::npm(shell, Path::new("conformance"))?;
    check_pipeline(shell, &orogen, Path::new("pipeline"), &[])?;
    check_pipeline(shell, &orogen, Path::new("fixtures/recipes"), &[])?;
    if let Some(folder) = real_files {
        let folder = std::path::absolute(folder)?;
        real::check(shell, &orogen, &folder)?;
        check_pipeline(shell, &orogen, &folder.join("../recipes"), &real::RECIPES)?;
    } else {
        println!("No folder of real files was given, so the readers are not tried on them.");
    }
    cmd!(shell, "node conformance/random.js {orogen} 600").run()?;
    let seeds = seeds.to_string();
    cmd!(shell, "node conformance/fitting.js {orogen} {seeds}").run()?;
    cmd!(shell, "node conformance/navmesh.js {orogen}").run()?;
    cmd!(shell, "node conformance/cover.js {orogen}").run()?;
    cmd!(shell, "node conformance/shading.js {orogen}").run()?;
    let screenshots = shell.create_dir("target/screenshots")?;
    for test in BROWSER_TESTS {
        cmd!(shell, "node conformance/{test} {orogen} {screenshots}").run()?;
    }
    Ok(())
}

/// Checks the terrains with these names, or without any, all of them.
fn check_pipeline(shell: &Shell, orogen: &Path, pipeline: &Path, names: &[&str]) -> Result<()> {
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
