//! The programs that Orogen is measured against, installed under `target/peers` on first use.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;
use xshell::{Shell, cmd};

const BENCH: &str = env!("CARGO_MANIFEST_DIR");

fn folder() -> PathBuf {
    Path::new(BENCH).join("../target/peers")
}

pub(crate) fn imaginu() -> Result<PathBuf> {
    let (shell, root) = (Shell::new()?, folder());
    cmd!(
        shell,
        "cargo install --quiet imaginu --version 0.4.0 --root {root}"
    )
    .quiet()
    .run()?;
    Ok(root.join("bin/imaginu"))
}

/// Returns a maker of commands that run one task of `peers.py`.
pub(crate) fn python() -> Result<impl Fn(&str, &[&Path]) -> Command> {
    let (shell, environment) = (Shell::new()?, folder().join("python"));
    let (system, python) = if cfg!(windows) {
        ("python", "Scripts/python")
    } else {
        ("python3", "bin/python")
    };
    let python = environment.join(python);
    if !environment.exists() {
        cmd!(shell, "{system} -m venv {environment}")
            .quiet()
            .run()?;
    }
    cmd!(shell, "{python} -m pip install --quiet --disable-pip-version-check --requirement {BENCH}/requirements.txt").quiet().run()?;
    Ok(move |task: &str, paths: &[&Path]| {
        let mut command = Command::new(&python);
        command
            .arg(format!("{BENCH}/peers.py"))
            .arg(task)
            .args(paths);
        command
    })
}

/// The number that a task prints.
pub(crate) fn figure(mut command: Command) -> Result<f64> {
    let output = command.output()?;
    anyhow::ensure!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    Ok(String::from_utf8(output.stdout)?.trim().parse()?)
}
