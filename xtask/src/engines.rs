//! Orogen's files in real engines, without a window. Each script compares them with their manifest.

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

pub(crate) fn run(shell: &Shell) -> Result<()> {
    crate::tools::debian(shell, &["blender", "godot3-server", "python3-numpy"])?;
    let (orogen, root, scratch) = (crate::binary(shell)?, crate::root(), tempfile::tempdir()?);
    let (engines, game) = (root.join("engines"), scratch.path());
    let _inside = shell.push_dir(game);
    shell.write_file(
        "pipeline/probe.ron",
        shell.read_file(engines.join("probe.ron"))?,
    )?;
    cmd!(shell, "{orogen} build").run()?;

    cmd!(
        shell,
        "blender --background --factory-startup --python-exit-code 1 --python {engines}/blender.py"
    )
    .run()?;

    shell
        .read_dir(engines.join("godot"))?
        .iter()
        .try_for_each(|file| shell.copy_file(file, game))?;
    // Exporting is the one way to have Godot 3 import and then quit.
    cmd!(
        shell,
        "godot3-server --path . --export-pack check check.pck"
    )
    .ignore_stdout()
    .ignore_stderr()
    .run()?;
    let said = cmd!(shell, "timeout 60 godot3-server --path . --script check.gd")
        .ignore_status()
        .read()?;
    println!("{said}");
    ensure!(
        said.contains("Godot agrees"),
        "Godot disagrees with the manifest"
    );

    cmd!(shell, "cargo run --locked --manifest-path {engines}/bevy/Cargo.toml --target-dir {root}/target/bevy -- {orogen}").run()?;
    Ok(())
}
