//! Orogen's files in real engines, without a window. Each script compares them with their manifest.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

use crate::{tools, workspace};

pub(crate) fn run(shell: &Shell) -> Result<()> {
    tools::debian(shell, &["blender", "godot3-server", "python3-numpy"])?;
    let orogen = workspace::binary(shell)?;
    let game = tempfile::tempdir()?;
    let _inside = shell.push_dir(game.path());
    let probe = shell.read_file(engine_file("probe.ron"))?;
    shell.write_file("pipeline/probe.ron", probe)?;
    cmd!(shell, "{orogen} build").run()?;

    blender(shell)?;
    godot(shell)?;
    bevy(shell, &orogen)
}

fn blender(shell: &Shell) -> Result<()> {
    cmd!(shell, "blender --background --factory-startup")
        .args(["--python-exit-code", "1", "--python"])
        .arg(engine_file("blender.py"))
        .run()?;
    Ok(())
}

fn godot(shell: &Shell) -> Result<()> {
    for file in shell.read_dir(engine_file("godot"))? {
        shell.copy_file(file, shell.current_dir())?;
    }
    // Exporting is the one way to have Godot 3 import and then quit.
    cmd!(shell, "godot3-server --path .")
        .args(["--export-pack", "check", "check.pck"])
        .ignore_stdout()
        .ignore_stderr()
        .run()?;
    let said = cmd!(shell, "timeout 60 godot3-server --path . --script check.gd")
        .ignore_status()
        .read()?;
    println!("{said}");
    let agrees = said.contains("Godot agrees");
    ensure!(agrees, "Godot disagrees with the manifest");
    Ok(())
}

/// Tests and lints the plugin. One test draws, with Mesa if there is no graphics card.
fn bevy(shell: &Shell, orogen: &Path) -> Result<()> {
    tools::debian(shell, &["libvulkan1", "mesa-vulkan-drivers"])?;
    let manifest = engine_file("bevy/Cargo.toml");
    let _target = shell.push_env("CARGO_TARGET_DIR", workspace::root().join("target/bevy"));
    cmd!(shell, "cargo test --locked --manifest-path {manifest}")
        .env("OROGEN", orogen)
        .run()?;
    cmd!(shell, "cargo clippy --locked --manifest-path {manifest}")
        .args(["--all-targets", "--", "-D", "warnings"])
        .run()?;
    Ok(())
}

fn engine_file(name: &str) -> PathBuf {
    workspace::root().join("engines").join(name)
}
