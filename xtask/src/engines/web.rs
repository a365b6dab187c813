//! The npm package and the live view in Chromium, Firefox and WebKit, and the package's lints.

use anyhow::Result;
use xshell::{Shell, cmd};

use super::{Proof, engine_file, likeness};
use crate::tools;

const PACKAGES: [&str; 6] = [
    "chromium",
    "firefox-esr",
    "webkit2gtk-driver",
    "libgl1-mesa-dri",
    "xauth",
    "xvfb",
];

pub(super) fn run(shell: &Shell, proof: &Proof) -> Result<()> {
    tools::debian(shell, &PACKAGES)?;
    let package = engine_file("web");
    tools::npm(shell, &package)?;
    let _inside = shell.push_dir(package);
    let (orogen, project) = (&proof.orogen, &proof.project);
    let pictures = proof.pictures("web");
    cmd!(shell, "npm run lint").run()?;
    cmd!(shell, "xvfb-run --auto-servernum npm test")
        .args([orogen, project])
        .run()?;
    cmd!(shell, "node tools/pictures.js {project} {pictures}").run()?;
    likeness::check(proof, "web")
}
