//! Blender's own importer, on tiles that a script compares with their manifest.

use anyhow::Result;
use xshell::{Shell, cmd};

use super::{Proof, engine_file};
use crate::tools;

pub(super) fn run(shell: &Shell, proof: &Proof) -> Result<()> {
    tools::debian(shell, &["blender", "python3-numpy"])?;
    let game = tempfile::tempdir()?;
    let _inside = shell.push_dir(game.path());
    let probe = shell.read_file(engine_file("probe.ron"))?;
    shell.write_file("pipeline/probe.ron", probe)?;
    shell.cmd(&proof.orogen).arg("build").run()?;
    cmd!(shell, "blender --background --factory-startup")
        .args(["--python-exit-code", "1", "--python"])
        .arg(engine_file("blender.py"))
        .run()?;
    Ok(())
}
