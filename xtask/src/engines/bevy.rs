//! The Bevy plugin's tests, pictures and lints. It draws with Mesa if there is no graphics card.

use std::path::Path;

use anyhow::{Context, Result};
use xshell::{Cmd, Shell, cmd};

use super::{Proof, engine_file};
use crate::{tools, workspace};

const DRIVERS: &[&str] = &["libvulkan1", "mesa-vulkan-drivers"];

pub(super) fn run(shell: &Shell, proof: &Proof) -> Result<()> {
    tools::debian(shell, DRIVERS)?;
    cargo(shell, "test")
        .args(["--tests", "--", "--include-ignored"])
        .env("OROGEN", &proof.orogen)
        .env("PROOF", &proof.project)
        .env("PICTURES", proof.pictures("bevy"))
        .run()?;
    cargo(shell, "clippy")
        .args(["--all-targets", "--", "-D", "warnings"])
        .run()?;
    Ok(())
}

/// Builds `recipe` and draws it to a PNG `file`. `camera` is an eye and its aim, each as `X,Y,Z`.
pub(crate) fn draw(
    shell: &Shell,
    orogen: &Path,
    recipe: &str,
    camera: &str,
    file: &Path,
) -> Result<()> {
    tools::debian(shell, DRIVERS)?;
    let game = tempfile::tempdir()?;
    let recipe = workspace::root().join(recipe);
    let name = recipe.file_stem().context("a recipe has a name")?.display();
    shell.copy_file(&recipe, shell.create_dir(game.path().join("pipeline"))?)?;
    {
        let _inside = shell.push_dir(game.path());
        cmd!(shell, "{orogen} build --quiet").run()?;
    }
    cargo(shell, "run")
        .args(["--example", "picture", "--"])
        .arg(
            game.path()
                .join(format!("assets/terrain/{name}/{name}.json")),
        )
        .args(camera.split_whitespace())
        .arg(file)
        .run()?;
    Ok(())
}

/// All share one build of Bevy, since they have the same features.
fn cargo<'a>(shell: &'a Shell, subcommand: &str) -> Cmd<'a> {
    let manifest = engine_file("bevy/Cargo.toml");
    cmd!(shell, "cargo {subcommand} --locked --all-features")
        .arg("--manifest-path")
        .arg(manifest)
        .env("CARGO_TARGET_DIR", workspace::root().join("target/bevy"))
}
