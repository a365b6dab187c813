//! A project in a temporary folder, built by the real binary.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;
use serde_json::Value;
use tempfile::TempDir;
use xshell::Shell;

use crate::measure::{Cost, process};

/// The control grid of the mountain that several benchmarks refine.
pub(crate) const MOUNTAIN: &str = "seed: 7, size: (2048, 2048), control: Heights([
    [0, 20, 40, 30, 0], [30, 350, 420, 260, 20], [40, 480, 700, 380, 40], [20, 240, 450, 520, 30], [0, 30, 50, 20, 0]])";

/// A world of 2^`levels` × 16 cells a side, two metres each, with more fields.
pub(crate) fn world(levels: u32, fields: &str) -> String {
    let size = 32 << levels;
    let shape = "control: Random(points: (17, 17), range: (0, 400)), displace: (amplitude: 25, falloff: Hurst(1))";
    format!("Grid(seed: 11, size: ({size}, {size}), {shape}, levels: {levels}, {fields})")
}

pub(crate) struct Project<'a> {
    orogen: &'a Path,
    folder: TempDir,
}

impl<'a> Project<'a> {
    /// A project with one terrain, called `t`.
    pub(crate) fn new(orogen: &'a Path, recipe: &str) -> Result<Self> {
        let project = Self {
            orogen,
            folder: tempfile::tempdir()?,
        };
        fs::create_dir(project.path("pipeline"))?;
        project.save("t", recipe)?;
        Ok(project)
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub(crate) fn save(&self, terrain: &str, recipe: &str) -> Result<()> {
        Ok(fs::write(
            self.path(&format!("pipeline/{terrain}.ron")),
            recipe,
        )?)
    }

    /// A first build, with neither assets nor a cache.
    pub(crate) fn build(&self, flags: &[&str]) -> Result<Cost> {
        self.empty("assets")?;
        self.empty(".orogen-cache")?;
        self.rebuild(flags)
    }

    pub(crate) fn rebuild(&self, flags: &[&str]) -> Result<Cost> {
        process(self.command(&[&["build"], flags].concat()))
    }

    /// The path of a folder that does not exist now.
    pub(crate) fn empty(&self, name: &str) -> Result<PathBuf> {
        Shell::new()?.remove_path(self.path(name))?;
        Ok(self.path(name))
    }

    pub(crate) fn manifest(&self) -> Result<Value> {
        Ok(serde_json::from_slice(&fs::read(
            self.path("assets/terrain/t/t.json"),
        )?)?)
    }

    pub(crate) fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(self.orogen);
        command.args(arguments).current_dir(&self.folder);
        command
    }
}
