//! The programs that Orogen is measured against, installed under `target/peers` on first use.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

const BENCH: &str = env!("CARGO_MANIFEST_DIR");

/// The environment that runs the tasks of `peers.py`.
pub(crate) struct Python {
    interpreter: PathBuf,
}

impl Python {
    pub(crate) fn install() -> Result<Self> {
        let shell = Shell::new()?;
        let environment = folder().join("python");
        if !environment.exists() {
            let system = if cfg!(windows) { "python" } else { "python3" };
            let create = cmd!(shell, "{system} -m venv {environment}");
            create.quiet().run()?;
        }
        let programs = if cfg!(windows) { "Scripts" } else { "bin" };
        let interpreter = environment.join(programs).join("python");
        cmd!(shell, "{interpreter} -m pip install --quiet")
            .arg("--disable-pip-version-check")
            .arg("--requirement")
            .arg(format!("{BENCH}/requirements.txt"))
            .quiet()
            .run()?;
        Ok(Self { interpreter })
    }

    pub(crate) fn command(&self, task: &str, paths: &[&Path]) -> Command {
        let mut command = Command::new(&self.interpreter);
        command.arg(format!("{BENCH}/peers.py"));
        command.arg(task).args(paths);
        command
    }

    /// Runs a task, and returns the number that it prints.
    pub(crate) fn figure(&self, task: &str, paths: &[&Path]) -> Result<f64> {
        let output = self.command(task, paths).output()?;
        let errors = String::from_utf8_lossy(&output.stderr);
        ensure!(output.status.success(), "{errors}");
        Ok(String::from_utf8(output.stdout)?.trim().parse()?)
    }
}

pub(crate) fn imaginu() -> Result<PathBuf> {
    let shell = Shell::new()?;
    let root = folder();
    cmd!(shell, "cargo install --quiet imaginu --version 0.4.0")
        .arg("--root")
        .arg(&root)
        .quiet()
        .run()?;
    Ok(root.join("bin/imaginu"))
}

fn folder() -> PathBuf {
    Path::new(BENCH).join("../target/peers")
}
