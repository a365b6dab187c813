//! The Bevy plugin's tests, pictures and lints. It draws with Mesa if there is no graphics card.

use anyhow::Result;
use xshell::{Shell, cmd};

use super::{Proof, engine_file, likeness};
use crate::{tools, workspace};

pub(super) fn run(shell: &Shell, proof: &Proof) -> Result<()> {
    tools::debian(shell, &["libvulkan1", "mesa-vulkan-drivers"])?;
    let _inside = shell.push_dir(engine_file("bevy"));
    let _target = shell.push_env("CARGO_TARGET_DIR", workspace::root().join("target/bevy"));
    cmd!(shell, "cargo test --locked --all-features --tests")
        .args(["--", "--include-ignored"])
        .env("OROGEN", &proof.orogen)
        .env("PROOF", &proof.project)
        .env("PICTURES", proof.pictures("bevy"))
        .run()?;
    cmd!(shell, "cargo clippy --locked --all-features --all-targets")
        .args(["--", "-D", "warnings"])
        .run()?;
    likeness::check(proof, "bevy")
}
