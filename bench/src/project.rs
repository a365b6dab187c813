//! A project in a temporary folder, built by the real binary.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;
use tempfile::TempDir;

/// The control grid of the mountain that several benchmarks refine.
pub(crate) const MOUNTAIN: &str = "seed: 7, size: (2048, 2048), control: Heights([
    [0, 20, 40, 30, 0], [30, 350, 420, 260, 20], [40, 480, 700, 380, 40], [20, 240, 450, 520, 30], [0, 30, 50, 20, 0]])";

pub(crate) struct Project<'a> {
    orogen: &'a Path,
    folder: TempDir,
}

impl<'a> Project<'a> {
    /// A project with one terrain, called `t`.
    pub(crate) fn new(orogen: &'a Path, recipe: &str) -> Result<Self> {
        let project = Self { orogen, folder: tempfile::tempdir()? };
        fs::create_dir(project.path("pipeline"))?;
        project.save("t", recipe)?;
        Ok(project)
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub(crate) fn save(&self, terrain: &str, recipe: &str) -> Result<()> {
        Ok(fs::write(self.path(&format!("pipeline/{terrain}.ron")), recipe)?)
    }

    pub(crate) fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(self.orogen);
        command.args(arguments).current_dir(&self.folder);
        command
    }
}
