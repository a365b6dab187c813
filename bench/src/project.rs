//! A project in a temporary folder, built by the real binary.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;
use serde_json::Value;
use tempfile::TempDir;
use xshell::Shell;

use crate::measure::{Cost, process};

pub(crate) struct Project<'a> {
    orogen: &'a Path,
    folder: TempDir,
}

impl<'a> Project<'a> {
    /// A project with one terrain, called `t`.
    pub(crate) fn new(orogen: &'a Path, recipe: &str) -> Result<Self> {
        let folder = tempfile::tempdir()?;
        let project = Self { orogen, folder };
        fs::create_dir(project.path("pipeline"))?;
        project.save("t", recipe)?;
        Ok(project)
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// The path of one of the outputs of `t`.
    pub(crate) fn output(&self, name: &str) -> PathBuf {
        self.path("assets/terrain/t").join(name)
    }

    pub(crate) fn save(&self, terrain: &str, recipe: &str) -> Result<()> {
        let path = self.path(&format!("pipeline/{terrain}.ron"));
        Ok(fs::write(path, recipe)?)
    }

    /// A first build, with neither assets nor a cache.
    pub(crate) fn build(&self, flags: &[&str]) -> Result<Cost> {
        self.clean()?;
        self.rebuild(flags)
    }

    pub(crate) fn rebuild(&self, flags: &[&str]) -> Result<Cost> {
        let mut command = self.command(&["build"]);
        command.args(flags);
        process(command)
    }

    /// Removes the assets and the cache.
    pub(crate) fn clean(&self) -> Result<()> {
        self.empty("assets")?;
        self.empty(".orogen-cache")?;
        Ok(())
    }

    /// The path of a folder that does not exist now.
    pub(crate) fn empty(&self, name: &str) -> Result<PathBuf> {
        Shell::new()?.remove_path(self.path(name))?;
        Ok(self.path(name))
    }

    pub(crate) fn manifest(&self) -> Result<Value> {
        let bytes = fs::read(self.output("t.json"))?;
        Ok(serde_json::from_slice(&bytes)?)
    }

    pub(crate) fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(self.orogen);
        command.args(arguments).current_dir(&self.folder);
        command
    }
}
