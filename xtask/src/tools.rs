//! Other people's programs, installed when a check needs them.

use std::path::{Path, PathBuf};

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::workspace;

const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };

pub(crate) fn debian(shell: &Shell, packages: &[&str]) -> Result<()> {
    if are_installed(shell, packages) {
        return Ok(());
    }
    cmd!(shell, "apt-get update --quiet").run()?;
    cmd!(shell, "apt-get install --yes --no-install-recommends")
        .args(packages)
        .env("DEBIAN_FRONTEND", "noninteractive")
        .run()?;
    Ok(())
}

fn are_installed(shell: &Shell, packages: &[&str]) -> bool {
    cmd!(shell, "dpkg --status {packages...}")
        .quiet()
        .ignore_stdout()
        .ignore_stderr()
        .run()
        .is_ok()
}

/// Installs what the lock file in `folder` lists.
pub(crate) fn npm(shell: &Shell, folder: &Path) -> Result<()> {
    let _inside = shell.push_dir(folder);
    cmd!(shell, "{NPM} ci --no-audit --no-fund --ignore-scripts").run()?;
    Ok(())
}

/// Returns the folder of the package's programs.
pub(crate) fn pypi(shell: &Shell, package: &str) -> Result<PathBuf> {
    let environment = workspace::root().join("target/tools").join(package);
    cmd!(shell, "python3 -m venv {environment}").run()?;
    let programs = environment.join("bin");
    cmd!(shell, "{programs}/pip install --quiet {package}")
        .arg("--disable-pip-version-check")
        .run()?;
    Ok(programs)
}

/// Returns the folder of the packages' programs. They are installed once for each `name`.
pub(crate) fn conda(shell: &Shell, name: &str, packages: &[String]) -> Result<PathBuf> {
    let environment = workspace::root().join("target/tools").join(name);
    let programs = environment.join("bin");
    if !shell.path_exists(&programs) {
        cmd!(shell, "micromamba create --yes --quiet")
            .args(["--override-channels", "--channel", "conda-forge"])
            .arg("--prefix")
            .arg(environment)
            .args(packages)
            .run()?;
    }
    Ok(programs)
}
