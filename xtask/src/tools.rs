//! Other people's programs, installed when a check needs them.

use std::path::PathBuf;

use anyhow::Result;
use xshell::{Shell, cmd};

pub(crate) fn debian(shell: &Shell, packages: &[&str]) -> Result<()> {
    if cmd!(shell, "dpkg --status {packages...}")
        .quiet()
        .ignore_stdout()
        .ignore_stderr()
        .run()
        .is_err()
    {
        cmd!(shell, "apt-get update --quiet").run()?;
        cmd!(
            shell,
            "apt-get install --yes --no-install-recommends {packages...}"
        )
        .env("DEBIAN_FRONTEND", "noninteractive")
        .run()?;
    }
    Ok(())
}

/// Returns the folder of the package's programs.
pub(crate) fn pypi(shell: &Shell, package: &str) -> Result<PathBuf> {
    let environment = crate::root().join("target/tools").join(package);
    cmd!(shell, "python3 -m venv {environment}").run()?;
    cmd!(
        shell,
        "{environment}/bin/pip install --quiet --disable-pip-version-check {package}"
    )
    .run()?;
    Ok(environment.join("bin"))
}
