//! The Godot add-on's tests, which `engines/godot/run.sh` runs. Mesa draws if there is no graphics card.

use std::env;
use std::path::PathBuf;

use anyhow::Result;
use xshell::{Shell, cmd};

use super::{Proof, engine_file, likeness};
use crate::{tools, workspace};

pub(super) fn run(shell: &Shell, proof: &Proof) -> Result<()> {
    tools::debian(shell, &["xauth", "xvfb"])?;
    let _root = shell.push_env("GODOT_ROOT", workspace::root().join("target/tools/godot"));
    let godot = godot(shell)?;
    shell
        .cmd(engine_file("godot/run.sh"))
        .args([&proof.orogen, &proof.project])
        .env("GODOT", godot)
        .run()?;
    likeness::check(proof, "godot")
}

/// The one that `GODOT` names, or a Godot 4 on the `PATH`, or else that of Debian unstable.
fn godot(shell: &Shell) -> Result<PathBuf> {
    if let Some(named) = env::var_os("GODOT") {
        return Ok(named.into());
    }
    let version = cmd!(shell, "godot --version").quiet().read();
    if version.is_ok_and(|version| version.starts_with("4.")) {
        return Ok("godot".into());
    }
    tools::debian(shell, &["debootstrap"])?;
    let script = engine_file("godot/debian_godot.sh");
    // The first run installs it.
    cmd!(shell, "{script} --version").run()?;
    Ok(script)
}
