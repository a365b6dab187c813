//! The Bevy plugin's tests and lints. It draws with Mesa if there is no graphics card.

use anyhow::Result;
use xshell::{Shell, cmd};

use super::{Proof, engine_file};
use crate::{tools, workspace};

pub(super) fn run(shell: &Shell, proof: &Proof) -> Result<()> {
    tools::debian(shell, &["libvulkan1", "mesa-vulkan-drivers"])?;
    let manifest = engine_file("bevy/Cargo.toml");
    let _target = shell.push_env("CARGO_TARGET_DIR", workspace::root().join("target/bevy"));
    cmd!(shell, "cargo test --locked --manifest-path {manifest}")
        .env("OROGEN", &proof.orogen)
        .run()?;
    cmd!(shell, "cargo clippy --locked --manifest-path {manifest}")
        .args(["--all-targets", "--", "-D", "warnings"])
        .run()?;
    Ok(())
}
